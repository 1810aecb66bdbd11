package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

var audioFormats = map[string]string{"audio/wav": "wav", "audio/x-wav": "wav", "audio/mpeg": "mp3"}

// imageTypes are those that both providers take. "image/*" is an address whose type is not known.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/*"}

func toOpenAI(turns []*turn) (messages []chat.JSON) {
	for _, t := range turns {
		if chat.ObjectOf(chat.ObjectOf(t.Extra).Get(itemField)).Get("type") != nil && len(t.blocks) == 1 && t.blocks[0].kind != text {
			continue // It holds an item that has no place in this format.
		}
		var own []chat.Object
		for i, s := range t.steps() {
			if said, isEmpty := t.openAIMessage(s.said); !isEmpty || (i == 0 && len(s.results) == 0) {
				own = append(own, said)
			}
			for _, r := range s.results {
				own = append(own, object("role", "tool", "tool_call_id", r.callID, "content", r.outputText()))
			}
		}
		if own[0] = t.withExtra(own[0], OpenAI); t.Author != "" && t.Role != chat.RoleTool && own[0].Get("name") == nil && plainName(t.Author) == t.Author {
			own[0] = own[0].With("name", chat.Quote(t.Author))
		}
		for _, message := range own {
			messages = append(messages, message.JSON())
		}
	}
	return messages
}

func (t *turn) openAIMessage(blocks []*block) (message chat.Object, isEmpty bool) {
	var parts, calls []chat.JSON
	for _, b := range blocks {
		if b.kind == call {
			calls = append(calls, b.openAICall())
		} else if part := t.openAIPart(b); part != nil {
			parts = append(parts, part)
		}
	}
	content := chat.ArrayOf(parts)
	onlyText := !slices.ContainsFunc(parts, func(part chat.JSON) bool { return chat.ObjectOf(part).Text("type") != "text" })
	switch {
	case len(parts) == 0 && len(calls) > 0:
		content = chat.JSON("null")
	case len(parts) == 0, onlyText && (len(t.Parts) == 0 || cmp.Or(t.dialect, OpenAI) != OpenAI):
		content = chat.Quote(chat.TextOfParts(content))
	}
	if message = object("role", string(t.speaker()), "content", content); len(calls) > 0 {
		message = message.With("tool_calls", chat.ArrayOf(calls))
	}
	return message, len(parts)+len(calls) == 0
}

// speaker is the role for what a turn says besides results.
func (t *turn) speaker() chat.Role {
	if t.Role == chat.RoleTool {
		return chat.RoleUser
	}
	return t.Role
}

func (b *block) openAICall() chat.JSON {
	arguments := b.argumentsText()
	made := object("id", b.callID, "type", "function", "function", object("name", plainName(b.name), "arguments", arguments))
	if b.native != OpenAI {
		return made.JSON()
	}
	if b.raw.Text("type") == "custom" {
		made = object("id", b.callID, "type", "custom", "custom", object("name", b.name, "input", arguments))
	}
	return append(made, b.raw.Without("id", "type", "name", "arguments")...).JSON()
}

func (t *turn) openAIPart(b *block) chat.JSON {
	switch {
	case t.isIn(b, OpenAI):
		return t.restored(b.raw.JSON())
	case b.kind == text:
		return b.textPart(slices.Concat(anthropicText, aiSDKText)...)
	case b.kind != file:
		return nil
	case t.Role != chat.RoleUser || (b.attachment == nil && b.url == ""):
	case slices.Contains(imageTypes, b.mediaType):
		return object("type", "image_url", "image_url", object("url", t.urlOf(b))).JSON()
	case b.attachment == nil:
	case audioFormats[b.mediaType] != "":
		return object("type", "input_audio", "input_audio", object("data", t.files.base64Of(b.attachment), "format", audioFormats[b.mediaType])).JSON()
	case strings.HasSuffix(b.mediaType, "/pdf"):
		return object("type", "file", "file", object("filename", cmp.Or(b.name, "file.pdf"), "file_data", t.urlOf(b))).JSON()
	}
	return chat.TextPart(b.mention())
}
