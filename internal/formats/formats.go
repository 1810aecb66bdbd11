// Package formats gives messages in OpenAI's, Anthropic's or the AI SDK's
// shape, whichever they were written in. A part that is in the wanted shape
// already passes through; any other is rebuilt from what all three share, or
// left out if the shape has no place for it.
package formats

import (
	"bytes"
	"crypto/rand"
	"iter"
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

// Format is a shape of messages.
type Format string

// The formats.
const (
	OpenAI    Format = "openai"
	Anthropic Format = "anthropic"
	AISDK     Format = "ai-sdk"
)

// History is messages in one format.
type History struct {
	Messages []chat.JSON
	// System is the system messages' text, for Anthropic, which takes it apart from the rest.
	System string
	Files  *Files
}

// Convert takes messages that have their attachments listed, oldest first.
func Convert(messages []chat.Message, format Format) History {
	files, turns := &Files{marker: rand.Text()}, make([]*turn, len(messages))
	for i := range messages {
		turns[i] = parse(&messages[i], files)
	}
	if format != AISDK {
		turns = joinCalls(turns)
	}
	pair(turns)
	h := render(turns, format)
	h.Files = files
	return h
}

func render(turns []*turn, format Format) (h History) {
	switch format {
	case OpenAI:
		h.Messages = toOpenAI(turns)
	case Anthropic:
		h.Messages, h.System = toAnthropic(turns)
	case AISDK:
		h.Messages = toAISDK(turns)
	}
	return h
}

// Files stands in for the base64 in a history, so that its files are never all in memory.
type Files struct {
	marker string
	list   []chat.Attachment
}

func (f *Files) base64Of(a *chat.Attachment) string {
	f.list = append(f.list, *a)
	return f.marker + strconv.Itoa(len(f.list)-1) + f.marker
}

// Pieces splits JSON that holds the history. Each piece is followed by the base64 of its attachment, if it has one.
func (f *Files) Pieces(encoded []byte) iter.Seq2[[]byte, *chat.Attachment] {
	return func(yield func([]byte, *chat.Attachment) bool) {
		pieces := bytes.Split(encoded, []byte(f.marker))
		for ; len(pieces) > 2; pieces = pieces[2:] {
			place, _ := strconv.Atoi(string(pieces[1]))
			if !yield(pieces[0], &f.list[place]) {
				return
			}
		}
		yield(pieces[0], nil)
	}
}

// object builds JSON from names and values in turn. A value is text, JSON or a
// list of JSON; absent JSON leaves its member out.
func object(pairs ...any) chat.Object {
	members := make(chat.Object, 0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		member := chat.Member{Name: pairs[i].(string)}
		switch value := pairs[i+1].(type) {
		case string:
			member.Value = chat.Quote(value)
		case chat.Object:
			member.Value = value.JSON()
		case []chat.JSON:
			member.Value = chat.ArrayOf(value)
		default:
			member.Value = value.(chat.JSON)
		}
		members = append(members, member)
	}
	return members
}

func optional(text string) chat.JSON {
	if text == "" {
		return nil
	}
	return chat.Quote(text)
}
