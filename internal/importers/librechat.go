package importers

import (
	"cmp"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isLibreChat(record chat.Object) bool {
	return has(record, "messagesTree") || has(record, "conversationId", "messages") || anyHas(record.Get("messages"), "isCreatedByUser")
}

func convertLibreChat(record chat.Object, _ *input) (foreign conversations.Foreign, err error) {
	list := "messagesTree"
	if len(chat.ElementsOf(record.Get(list))) == 0 {
		list = "messages"
	}
	if !isLibreChat(record) {
		return foreign, faultf(`it has no "messages" list, which holds a conversation's messages`)
	}
	messages, err := listOfMessages(record, list)
	if err != nil {
		return foreign, err
	}
	var t tree
	// Without branches the export is the one path that was on the screen, whatever its parents say.
	onePath := string(record.Get("branches")) == "false"
	for _, fields := range messages {
		parent := firstOf(fields, "parentMessageId")
		if onePath || !has(fields, "parentMessageId") && !has(fields, "children") {
			parent = t.last()
		}
		addLibreChat(&t, fields, parent)
	}
	foreign = header("librechat", cmp.Or(idOf(record), t.name(record.Text("title"))), record.Text("title"))
	foreign.CreatedAt = timeOf(record.Get("createdAt"))
	err = t.into(&foreign, "")
	return foreign, err
}

// addLibreChat adds a message and those nested in it.
func addLibreChat(t *tree, fields chat.Object, parent string) {
	m := newMessage(firstOf(fields, "messageId"), chat.RoleUser, timeOf(fields.Get("createdAt")))
	if byUser := fields.Get("isCreatedByUser"); !isTrue(byUser) && (byUser != nil || !strings.EqualFold(fields.Text("sender"), "user")) {
		m.Body.Role, m.Body.Provider, m.Body.Model = chat.RoleAssistant, fields.Text("endpoint"), fields.Text("model")
	}
	for _, part := range objectsIn(fields.Get("content")) {
		kind := part.Text("type")
		inner := child(part, kind)
		switch kind {
		case "text":
			m.text(cmp.Or(part.Text(kind), inner.Text("value")))
		case "think":
			m.reasoning(cmp.Or(part.Text(kind), inner.Text("value")))
		case "tool_call":
			call := append(child(inner, "function"), inner...)
			m.call(call.Text("id"), call.Text("name"), chat.Quote(cmp.Or(asText(call.Get("args")), asText(call.Get("arguments")))))
			m.result(call.Text("id"), call.Text("name"), outputOf(call.Get("output")))
		case "image_file", "image_url":
			m.linked("image", inner.Text("filename"), firstOf(inner, "url", "filepath"))
		}
	}
	if m.texts == 0 {
		m.text(withoutThinking(m, fields.Text("text")))
	}
	for _, file := range objectsIn(fields.Get("files")) {
		m.linked(kindOfFile(file.Text("type")), file.Text("filename"), file.Text("filepath"))
	}
	t.add(m, parent)
	for _, below := range objectsIn(fields.Get("children")) {
		addLibreChat(t, below, m.ID)
	}
}

// withoutThinking moves the reasoning that opens an answer to a part of m.
func withoutThinking(m *message, text string) string {
	rest, opens := strings.CutPrefix(text, ":::thinking\n")
	thoughts, answer, closes := strings.Cut(rest, "\n:::")
	if !opens || !closes || m.Body.Role != chat.RoleAssistant {
		return text
	}
	m.reasoning(thoughts)
	return strings.TrimSpace(answer)
}
