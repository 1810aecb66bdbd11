package importers

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

// message gathers what one message of an export holds. Only what people saw becomes its content.
type message struct {
	chat.MessageDraft
	parts, calls []chat.JSON
	// texts counts the parts that are text.
	texts int
}

func newMessage(id string, role chat.Role, at chat.Time) *message {
	return &message{MessageDraft: chat.MessageDraft{ID: id, Body: chat.Body{Role: role}, CreatedAt: at}}
}

func typed(kind string, members ...chat.Member) chat.JSON {
	return append(chat.Object{{Name: "type", Value: chat.Quote(kind)}}, members...).JSON()
}

func (m *message) part(kind string, members ...chat.Member) {
	m.parts = append(m.parts, typed(kind, members...))
}

func (m *message) text(text string) {
	switch {
	case strings.TrimSpace(text) == "":
	case m.Body.Role == chat.RoleTool:
		m.result("", "", text)
	default:
		m.parts, m.texts = append(m.parts, chat.TextPart(text)), m.texts+1
	}
}

func (m *message) reasoning(text string) {
	if text = strings.TrimSpace(text); text != "" {
		m.part("reasoning", member("text", text))
	}
}

// call adds a tool call. Its arguments are JSON, or a string that holds them.
func (m *message) call(id, name string, arguments chat.JSON) {
	id = cmp.Or(id, fmt.Sprint("call_", len(m.calls)+1))
	m.calls = append(m.calls, chat.Object{member("id", id), member("name", cmp.Or(name, "tool")), member("arguments", cmp.Or(asText(arguments), "{}"))}.JSON())
}

// result adds the output of a tool.
func (m *message) result(callID, name, output string) {
	if output != "" {
		m.part("tool_result", member("tool_call_id", callID), member("name", name), member("content", output))
	}
}

// asText returns a string's text, and any other value as it is written.
func asText(value chat.JSON) string {
	if value.Kind() == '"' || chat.IsNull(value) {
		return chat.StringOf(value)
	}
	return string(value)
}

// outputOf returns the text of a tool's output, which may be in parts.
func outputOf(value chat.JSON) string { return cmp.Or(chat.TextOfParts(value), asText(value)) }

// file adds an attachment if the export holds it, and otherwise a part that describes it.
func (m *message) file(draft chat.FileDraft, kind string, details ...chat.Member) {
	if draft.Open != nil {
		m.Files = append(m.Files, draft)
		return
	}
	m.part("missing_"+kind, append(chat.Object{member("name", draft.Name)}, details...)...)
}

// linked adds a file that is given by a URL, which is never fetched.
func (m *message) linked(kind, name, url string) {
	draft := chat.FileDraft{Name: name}
	if prefix, mediaType, encoded := attachments.SplitDataURL(url); prefix != "" {
		draft.MIMEType, url = mediaType, ""
		draft.Open, _ = attachments.FromBase64(encoded) // What does not decode is missing.
	}
	m.file(draft, kind, member("url", chat.Truncate(url, 2000)))
}

// extracted adds a file of which the export has only the text.
func (m *message) extracted(name, content string) {
	draft := chat.FileDraft{Name: name}
	if content != "" {
		draft.MIMEType, draft.Open = "text/plain", func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	}
	m.file(draft, "file")
}

// about sets the message's metadata, leaving out what is empty.
func (m *message) about(members ...chat.Member) { m.Body.Metadata = chat.Object(members).JSON() }

func (m *message) isEmpty() bool { return len(m.parts)+len(m.calls)+len(m.Files) == 0 }

func (m *message) draft() chat.MessageDraft {
	draft := m.MessageDraft
	if parts := chat.ArrayOf(m.parts); m.texts == len(m.parts) {
		draft.Body.Content = chat.TextOfParts(parts)
	} else {
		draft.Body.Parts = parts
	}
	if len(m.calls) > 0 {
		draft.Body.ToolCalls = chat.ArrayOf(m.calls)
	}
	for i := range draft.Files {
		draft.Files[i].Name = chat.Truncate(draft.Files[i].Name, chat.MaxTitleBytes/4)
	}
	b := &draft.Body
	for _, name := range []*string{&b.Author, &b.Model, &b.Provider, &b.ToolName, &b.ToolCallID, &b.ExternalID, &b.ReplyTo} {
		*name = label(*name)
	}
	draft.ID = usableID("msg", draft.ID)
	return draft
}

// roleOf reads the names that products have for roles. It is empty for another word.
func roleOf(name string) chat.Role {
	switch strings.ToLower(name) {
	case "user", "human":
		return chat.RoleUser
	case "assistant", "gpt", "chatgpt", "bot", "model", "ai", "bing", "bard", "function_call":
		return chat.RoleAssistant
	case "tool", "function", "observation", "ipython", "function_response", "tool_response":
		return chat.RoleTool
	case "system":
		return chat.RoleSystem
	case "developer":
		return chat.RoleDeveloper
	}
	return ""
}

// kindOfFile returns image, audio, video or file, for a media type or a word that starts like one.
func kindOfFile(mediaType string) string {
	for _, kind := range []string{"image", "audio", "video"} {
		if strings.HasPrefix(mediaType, kind) {
			return kind
		}
	}
	return "file"
}
