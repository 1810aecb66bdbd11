package formats

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// uiChunkTypes are the types of the AI SDK's UI message chunks, besides "data-…".
var uiChunkTypes = strings.Fields(`start finish abort error message-metadata start-step finish-step file source-url source-document
	text-start text-delta text-end reasoning-start reasoning-delta reasoning-end tool-input-start tool-input-delta tool-input-available
	tool-input-error tool-approval-request tool-output-available tool-output-error tool-output-denied`)

// UIStream turns a message's chunks into the AI SDK's. Data that is one of the
// SDK's own chunks passes through, and text that no such chunk carries is wrapped.
type UIStream struct {
	// sent and digest are of the text so far, which is not kept.
	sent                        int
	digest                      maphash.Hash
	textOpen, relaysText, ended bool
}

const uiTextID = "hansard-text"

// UIStart returns the SDK's chunk that opens a message.
func UIStart(messageID string) chat.JSON {
	return object("type", "start", "messageId", messageID).JSON()
}

// CatchUp returns what the message's whole text adds to that which was sent. The protocol cannot take text back.
func (s *UIStream) CatchUp(whole string) []chat.JSON {
	if s.relaysText || len(whole) <= s.sent || maphash.String(s.digest.Seed(), whole[:s.sent]) != s.digest.Sum64() {
		return nil
	}
	return s.text(whole[s.sent:])
}

// Chunk returns the SDK's chunks for one of the message's.
func (s *UIStream) Chunk(chunk chat.Chunk) (chunks []chat.JSON) {
	kind := chat.ObjectOf(chunk.Data).Text("type")
	if kind == "text-delta" {
		s.relaysText = true
		return []chat.JSON{chunk.Data}
	}
	chunks = s.text(chunk.Text)
	switch {
	case slices.Contains(uiChunkTypes, kind):
		s.ended = s.ended || kind == "finish" || kind == "abort"
		return slices.Concat(chunks, s.closeText(), []chat.JSON{chunk.Data})
	case strings.HasPrefix(kind, "data-"):
		return append(chunks, chunk.Data)
	case len(chunk.Data) > 0:
		return append(chunks, object("type", "data-chunk", "data", chunk.Data, "transient", chat.JSON("true")).JSON())
	}
	return chunks
}

// End returns the chunks that close a message, with whatever text its finish added.
func (s *UIStream) End(m *chat.Message) (chunks []chat.JSON) {
	chunks = s.CatchUp(m.Body.Text())
	chunks = append(chunks, s.closeText()...)
	switch status := m.Body.Status(); {
	case s.ended:
		return chunks
	case status == chat.StatusCancelled:
		return append(chunks, object("type", "abort").JSON())
	case status == chat.StatusInterrupted:
		return append(chunks, UIError("The answer was interrupted."))
	}
	return append(chunks, object("type", "finish").JSON())
}

// UIError returns the SDK's chunk for a failure.
func UIError(message string) chat.JSON { return object("type", "error", "errorText", message).JSON() }

func (s *UIStream) text(delta string) (chunks []chat.JSON) {
	if delta == "" {
		return nil
	}
	if !s.textOpen {
		chunks = append(chunks, object("type", "text-start", "id", uiTextID).JSON())
	}
	_, _ = s.digest.WriteString(delta)
	s.textOpen, s.sent = true, s.sent+len(delta)
	return append(chunks, object("type", "text-delta", "id", uiTextID, "delta", delta).JSON())
}

func (s *UIStream) closeText() []chat.JSON {
	if !s.textOpen {
		return nil
	}
	s.textOpen = false
	return []chat.JSON{object("type", "text-end", "id", uiTextID).JSON()}
}
