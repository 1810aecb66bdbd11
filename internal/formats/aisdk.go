package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

var uiRoles = map[chat.Role]chat.Role{chat.RoleDeveloper: chat.RoleSystem, chat.RoleTool: chat.RoleAssistant}

// toAISDK gives UIMessages. A result is shown in its call's part, so a message that holds only results is left out.
func toAISDK(turns []*turn) (messages []chat.JSON) {
	for _, t := range turns {
		var parts []chat.JSON
		for _, b := range t.blocks {
			if part := t.uiPart(b); part != nil {
				parts = append(parts, part)
			}
		}
		if len(parts) == 0 && slices.ContainsFunc(t.blocks, func(b *block) bool { return b.kind == result }) {
			continue
		}
		if len(parts) == 0 {
			parts = append(parts, chat.TextPart(""))
		}
		message := object("id", t.message.ID, "role", string(cmp.Or(uiRoles[t.Role], t.Role)), "parts", parts, "metadata", t.Metadata)
		messages = append(messages, t.withExtra(message, AISDK).JSON())
	}
	return messages
}

func (t *turn) uiPart(b *block) chat.JSON {
	switch b.kind {
	case text:
		return tidy(chat.ObjectOf(b.textPart(anthropicText...))).JSON()
	case reasoning:
		if b.native == AISDK {
			return tidy(b.raw.With("text", chat.Quote(b.text))).JSON()
		}
		return object("type", "reasoning", "text", b.text).JSON()
	case file:
		return t.uiFile(b)
	case call:
		return t.uiTool(b)
	case result:
		if b.mate == nil {
			return t.uiTool(&block{callID: b.callID, name: cmp.Or(b.name, "unknown"), mate: b})
		}
	case other:
		if b.native == AISDK && isWhole(b.raw) {
			return t.restored(tidy(b.raw).JSON())
		}
	}
	return nil
}

func (t *turn) uiFile(b *block) chat.JSON {
	switch {
	case b.native == AISDK && b.raw.Text("mediaType") != "":
		return t.restored(tidy(b.raw).JSON())
	case b.attachment == nil && b.url == "":
		return chat.TextPart(b.mention())
	}
	return object("type", "file", "mediaType", cmp.Or(b.mediaType, "application/octet-stream"), "filename", optional(b.name), "url", t.urlOf(b)).JSON()
}

func (t *turn) uiTool(c *block) chat.JSON {
	part := object("type", "tool-"+c.name, "toolCallId", c.callID, "state", "input-available", "input", c.input())
	if c.native == AISDK {
		if part = tidy(c.raw); part.Get("input") == nil && part.Text("state") != "input-streaming" && part.Text("state") != "output-error" {
			part = part.With("input", c.input())
		}
	}
	switch r, state := c.mate, part.Text("state"); {
	case r == nil, state == "output-denied":
		part = part.Without("output", "errorText")
	case r.failed:
		part = part.Without("output").With("state", chat.Quote("output-error")).With("errorText", chat.Quote(r.outputText()))
	case len(r.value) == 0:
		part = part.Without("errorText").With("state", chat.Quote("output-available")).With("output", chat.JSON("null"))
	default:
		part = part.Without("errorText").With("state", chat.Quote("output-available")).With("output", r.from.restored(r.value))
	}
	return t.restored(part.JSON())
}

// tidy drops what databases add to a part and the SDK refuses: null for a member that is merely optional.
func tidy(part chat.Object) chat.Object {
	isText := part.Text("type") == "text" || part.Text("type") == "reasoning"
	return slices.DeleteFunc(slices.Clone(part), func(m chat.Member) bool {
		if isText && m.Name == "state" {
			return string(m.Value) != `"streaming"` && string(m.Value) != `"done"`
		}
		return chat.IsNull(m.Value) && m.Name != "input" && m.Name != "output" && m.Name != "data"
	})
}

// isWhole reports whether a source or data part has the members that the SDK requires.
func isWhole(part chat.Object) bool {
	name := part.Text("type")
	required := map[string][]string{"source-url": {"sourceId", "url"}, "source-document": {"sourceId", "mediaType", "title"}}[name]
	return !slices.ContainsFunc(required, func(member string) bool { return part.Get(member).Kind() != '"' }) &&
		(!strings.HasPrefix(name, "data-") || part.Get("data") != nil)
}
