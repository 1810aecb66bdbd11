package formats

import (
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// anthropicMessage is a message that may yet gain blocks.
type anthropicMessage struct {
	role   chat.Role
	blocks []chat.JSON
	from   *turn
	// onlyResults lets the next results join it: all that answer one message must be in one.
	onlyResults bool
}

func toAnthropic(turns []*turn) (messages []chat.JSON, system string) {
	var instructions []string
	var made []*anthropicMessage
	for _, t := range turns {
		if t.Role == chat.RoleSystem || t.Role == chat.RoleDeveloper {
			instructions = append(instructions, t.Content)
		} else {
			made = t.appendAnthropic(made)
		}
	}
	for i, m := range made {
		content := chat.ArrayOf(m.blocks)
		if t := m.from; len(t.Parts) == 0 && len(t.blocks) == 1 && t.blocks[0].kind == text {
			content = chat.Quote(t.blocks[0].text)
		}
		message := object("role", string(m.role), "content", content)
		if isFirst := i == 0 || made[i-1].from != m.from; isFirst && m.from.Role != chat.RoleTool {
			message = m.from.withExtra(message, Anthropic)
		}
		messages = append(messages, message.JSON())
	}
	return messages, strings.Join(instructions, "\n\n")
}

// appendAnthropic leaves out a message that says nothing, which Anthropic refuses.
func (t *turn) appendAnthropic(made []*anthropicMessage) []*anthropicMessage {
	add := func(role chat.Role, b *block) {
		part, isResult := t.anthropicBlock(b), b.kind == result
		if part == nil {
			return
		}
		if n := len(made) - 1; n < 0 || made[n].role != role || (made[n].from != t && (!made[n].onlyResults || !isResult)) {
			made = append(made, &anthropicMessage{role: role, from: t, onlyResults: true})
		}
		last := made[len(made)-1]
		last.blocks, last.from, last.onlyResults = append(last.blocks, part), t, last.onlyResults && isResult
	}
	for _, s := range t.steps() {
		for _, b := range s.said {
			add(t.speaker(), b)
		}
		for _, b := range s.results {
			add(chat.RoleUser, b)
		}
	}
	return made
}

func (t *turn) anthropicBlock(b *block) chat.JSON {
	switch {
	case t.isIn(b, Anthropic):
		return t.restored(b.raw.JSON())
	case b.kind == text && b.text != "":
		return b.textPart(aiSDKText...)
	case b.kind == call:
		input := b.input()
		if input.Kind() != '{' {
			input = object("input", input).JSON()
		}
		return object("type", "tool_use", "id", plainName(b.callID), "name", plainName(b.name), "input", input).JSON()
	case b.kind == result:
		made := object("type", "tool_result", "tool_use_id", plainName(b.callID), "content", b.outputText())
		if b.failed {
			made = made.With("is_error", chat.JSON("true"))
		}
		return made.JSON()
	case b.kind == file:
		return t.anthropicFile(b)
	}
	return nil // Reasoning from elsewhere has no signature, without which Anthropic refuses it.
}

func (t *turn) anthropicFile(b *block) chat.JSON {
	kind := "image"
	if b.mediaType == "application/pdf" {
		kind = "document"
	}
	switch carried := t.Role == chat.RoleUser && (kind == "document" || slices.Contains(imageTypes, b.mediaType)); {
	case carried && b.attachment != nil:
		return object("type", kind, "source", object("type", "base64", "media_type", b.mediaType, "data", t.files.base64Of(b.attachment))).JSON()
	case carried && b.url != "":
		return object("type", kind, "source", object("type", "url", "url", b.url)).JSON()
	}
	return chat.TextPart(b.mention())
}
