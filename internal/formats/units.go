package formats

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

// Unit is messages that go into a prompt together or not at all: one message, with the results of its calls.
type Unit struct {
	Messages []chat.JSON
	// System is set instead of Messages for a system message in Anthropic's format.
	System string
	// Opens says that the user speaks in it, and so a turn begins.
	Opens bool
	// First is its first message.
	First chat.Ref
}

// Units gives a stretch of a branch in a form that a model's provider accepts.
// Calls and results that lack each other are left out, and so are messages
// that say nothing. Where several people speak, each message names its speaker.
func Units(messages []chat.Message, format Format) ([]Unit, *Files) {
	files, speakers := &Files{marker: rand.Text()}, map[string]bool{}
	turns := make([]*turn, len(messages))
	for i := range messages {
		if turns[i] = parse(&messages[i], files); turns[i].Role == chat.RoleUser && turns[i].Author != "" {
			speakers[turns[i].Author] = true
		}
	}
	var units []Unit
	callIDs := map[string]bool{}
	for turns = joinCalls(turns); len(turns) > 0; {
		group := slices.Clone(turns[:unitLength(turns)])
		turns = turns[len(group):]
		if group[0].Role == chat.RoleAssistant {
			pair(group) // Anyone else's calls stay unpaired, and are left out.
		}
		group = slices.DeleteFunc(group, func(t *turn) bool { return !t.fitForModel(len(speakers) > 1) })
		if len(group) > 0 {
			for _, t := range group {
				t.makeCallsUnique(callIDs)
			}
			h := render(group, format)
			units = append(units, Unit{Messages: h.Messages, System: h.System, Opens: group[0].Role == chat.RoleUser, First: group[0].message.Ref})
		}
	}
	// Anthropic wants the user to speak first, so a greeting is left out.
	if opener := slices.IndexFunc(units, func(u Unit) bool { return u.Opens }); format == Anthropic && opener > 0 {
		units = append(slices.DeleteFunc(slices.Clone(units[:opener]), func(u Unit) bool { return u.System == "" }), units[opener:]...)
	}
	return units, files
}

// makeCallsUnique renames a call, with its result, whose id was seen before: some models count from call_0 at each step.
func (t *turn) makeCallsUnique(seen map[string]bool) {
	for i, b := range t.blocks {
		if b.kind != call {
			continue
		}
		for seen[plainName(b.callID)] {
			id := fmt.Sprintf("%s_%d_%d", chat.Truncate(b.callID, 20), t.message.Ref.Seq(), i+len(seen))
			b.rename(id)
			b.mate.rename(id)
		}
		seen[plainName(b.callID)] = true
	}
}

func (b *block) rename(callID string) {
	b.callID = callID
	for _, member := range []string{"id", "tool_use_id", "toolCallId"} {
		if b.raw.Get(member) != nil {
			b.raw = b.raw.With(member, chat.Quote(callID))
		}
	}
}

// unitLength counts an assistant's message and the messages of results that directly follow it.
func unitLength(turns []*turn) (n int) {
	isResult := func(b *block) bool { return b.kind == result }
	for n = 1; turns[0].Role == chat.RoleAssistant && n < len(turns); n++ {
		if t := turns[n]; t.Role == chat.RoleAssistant || !slices.ContainsFunc(t.blocks, isResult) {
			break
		} else if slices.ContainsFunc(t.blocks, func(b *block) bool { return !isResult(b) }) {
			return n + 1 // No result may come after the user has spoken again.
		}
	}
	return n
}

// fitForModel takes out of a turn what a provider would refuse, or a budget cannot count, and reports whether anything is said.
func (t *turn) fitForModel(nameSpeaker bool) bool {
	t.Extra, t.Metadata = nil, nil
	t.blocks = slices.DeleteFunc(t.blocks, func(b *block) bool {
		return (b.kind == text && strings.TrimSpace(b.text) == "") || ((b.kind == call || b.kind == result) && b.mate == nil)
	})
	for _, b := range t.blocks {
		if b.kind == file && !slices.Contains(imageTypes, b.mediaType) {
			*b = block{kind: text, text: b.mention()}
		} else if id, ok := attachments.IDIn(b.raw.Text("result")); ok && b.kind == other && t.attachment(id) != nil {
			*b = block{kind: text, text: "[Generated an image: " + t.attachment(id).Caption + "]"}
		}
	}
	// Anthropic refuses a last message of the assistant's that ends in white space.
	if last := len(t.blocks) - 1; t.Role == chat.RoleAssistant && last >= 0 && t.blocks[last].kind == text {
		t.blocks[last].text = strings.TrimRightFunc(t.blocks[last].text, unicode.IsSpace)
	}
	says := slices.ContainsFunc(t.blocks, func(b *block) bool { return b.kind != other && b.kind != reasoning })
	if says && nameSpeaker && t.Role == chat.RoleUser && t.Author != "" {
		t.nameSpeaker()
	}
	return says
}

func (t *turn) nameSpeaker() {
	label := t.Author + ":"
	if i := slices.IndexFunc(t.blocks, func(b *block) bool { return b.kind == text }); i >= 0 {
		*t.blocks[i] = block{kind: text, text: label + " " + t.blocks[i].text}
	} else {
		t.blocks = append(t.blocks, &block{kind: text, text: label})
	}
}

// Note returns text of Hansard's own as a unit. Instructions are for the
// system. Data that changes with each prompt must come late for caches to hit,
// and there Anthropic takes only the user's messages.
func Note(id, content string, format Format, isData bool) Unit {
	switch {
	case format == AISDK:
		return Unit{Messages: []chat.JSON{object("id", id, "role", "system", "parts", []chat.JSON{chat.TextPart(content)}).JSON()}}
	case format == OpenAI:
		return Unit{Messages: []chat.JSON{object("role", "system", "content", content).JSON()}}
	case isData:
		return Unit{Messages: []chat.JSON{object("role", "user", "content", content).JSON()}}
	}
	return Unit{System: content}
}

// Holds reports whether a string of a history stands for a file's bytes.
func (f *Files) Holds(text string) bool { return strings.HasSuffix(text, f.marker) }

// CountIn counts the files whose bytes stand in some JSON.
func (f *Files) CountIn(value chat.JSON) int { return strings.Count(string(value), f.marker) / 2 }
