package importers

import (
	"cmp"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

// OpenAI's JSONL and ShareGPT are lists of turns without ids or times.

func isOpenAI(record chat.Object) bool { return anyHas(record.Get("messages"), "role") }

func isShareGPT(record chat.Object) bool {
	turns := record.Get(shareGPTList(record))
	return anyHas(turns, "from", "value") || anyHas(turns, "role", "content")
}

func shareGPTList(record chat.Object) string {
	for _, name := range []string{"conversation", "items"} {
		if record.Get(name).Kind() == '[' && !has(record, "conversations") {
			return name
		}
	}
	return "conversations"
}

func convertOpenAI(record chat.Object, in *input) (conversations.Foreign, error) {
	return convertTurns("openai-jsonl", "messages", record, in)
}

func convertShareGPT(record chat.Object, in *input) (conversations.Foreign, error) {
	return convertTurns("sharegpt", shareGPTList(record), record, in)
}

func convertTurns(format, list string, record chat.Object, in *input) (foreign conversations.Foreign, err error) {
	turns, err := listOfMessages(record, list)
	if err != nil || !has(record, list) {
		return foreign, cmp.Or(err, faultf("it has no %q list, which holds a conversation's messages", list))
	}
	if system := record.Text("system"); system != "" {
		turns = append([]chat.Object{{member("role", "system"), member("content", system)}}, turns...)
	}
	var t tree
	for i, fields := range turns {
		m, err := datasetMessage(fields)
		if err != nil {
			return foreign, chat.Within(fmt.Sprintf("%s[%d]", list, i), err)
		}
		// Its id stands for all that led to it, so a message that recurs is another.
		m.ID = chat.DerivedID("msg", []byte(t.last()), m.draft().Body.Pack(), fmt.Append(nil, len(m.Files)))
		t.add(m, t.last())
	}
	id := idOf(record)
	if id == "" {
		id = chat.DerivedID("conv", []byte(t.last()), fmt.Append(nil, in.occurrence(t.last())))
	}
	foreign = header(format, id, record.Text("title"))
	err = t.into(&foreign, "")
	return foreign, err
}

func datasetMessage(fields chat.Object) (*message, error) {
	speaker := firstOf(fields, "role", "from")
	m := newMessage("", roleOf(speaker), 0)
	switch m.Body.Role {
	case "":
		if speaker == "" {
			return nil, chat.Invalid("role", "is missing")
		}
		m.Body.Role, m.Body.Author = chat.RoleUser, speaker
	case chat.RoleTool:
		m.Body.ToolName, m.Body.ToolCallID = fields.Text("name"), fields.Text("tool_call_id")
	default:
		m.Body.Author = fields.Text("name")
	}
	m.reasoning(firstOf(fields, "reasoning_content", "reasoning", "thinking"))
	content := fields.Get("content")
	if content == nil {
		content = fields.Get("value")
	}
	switch {
	case speaker == "function_call":
		writtenCall(m, asText(content))
	case content.Kind() == '[':
		for _, part := range chat.ElementsOf(content) {
			datasetPart(m, part)
		}
	default:
		m.text(asText(content))
	}
	for _, call := range objectsIn(fields.Get("tool_calls")) {
		call = append(child(call, "function"), call...)
		m.call(call.Text("id"), call.Text("name"), call.Get("arguments"))
	}
	if call := child(fields, "function_call"); call != nil {
		m.call("", call.Text("name"), call.Get("arguments"))
	}
	return m, nil
}

func datasetPart(m *message, part chat.JSON) {
	fields := chat.ObjectOf(part)
	text := cmp.Or(chat.StringOf(part), firstOf(fields, "text", "value", "thinking", "refusal"))
	switch kind := fields.Text("type"); kind {
	case "", "text", "input_text", "output_text", "refusal":
		m.text(text)
	case "reasoning", "thinking":
		m.reasoning(text)
	case "tool_call":
		writtenCall(m, cmp.Or(text, string(part)))
	case "image_url":
		m.linked("image", "", cmp.Or(fields.Text(kind), child(fields, kind).Text("url")))
	default:
		m.parts = append(m.parts, part)
	}
}

// writtenCall adds a call that is JSON in a string.
func writtenCall(m *message, text string) {
	if call := chat.ObjectOf(chat.JSON(text)); chat.JSON(text).IsValid() && has(call, "name") {
		m.call(call.Text("id"), call.Text("name"), call.Get("arguments"))
	} else {
		m.call("", "", chat.Quote(text))
	}
}
