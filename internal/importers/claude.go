package importers

import (
	"cmp"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isClaude(record chat.Object) bool { return record.Get("chat_messages").Kind() == '[' }

func convertClaude(record chat.Object, _ *input) (foreign conversations.Foreign, err error) {
	if !isClaude(record) && !has(record, "uuid") {
		return foreign, faultf(`it has no "chat_messages" list, which holds a conversation's messages`)
	}
	messages, err := listOfMessages(record, "chat_messages")
	if err != nil {
		return foreign, err
	}
	var t tree
	for _, fields := range messages {
		t.add(claudeMessage(fields, record.Text("model")), cmp.Or(fields.Text("parent_message_uuid"), t.last()))
	}
	foreign = header("claude", cmp.Or(idOf(record), t.name(record.Text("name"))), record.Text("name"))
	foreign.CreatedAt, foreign.UpdatedAt, foreign.Pinned = timeOf(record.Get("created_at")), timeOf(record.Get("updated_at")), isTrue(record.Get("is_starred"))
	err = t.into(&foreign, record.Text("current_leaf_message_uuid"))
	return foreign, err
}

// unsupportedBlock is what the plain text has in place of a tool call.
const unsupportedBlock = "```\nThis block is not supported on your current device yet.\n```"

func claudeMessage(fields chat.Object, model string) *message {
	m := newMessage(firstOf(fields, "uuid"), chat.RoleUser, timeOf(fields.Get("created_at")))
	if roleOf(fields.Text("sender")) != chat.RoleUser {
		m.Body.Role, m.Body.Provider, m.Body.Model = chat.RoleAssistant, "anthropic", model
	}
	for _, block := range objectsIn(fields.Get("content")) {
		switch block.Text("type") {
		case "thinking":
			m.reasoning(block.Text("thinking"))
		case "tool_use":
			m.call(block.Text("id"), block.Text("name"), block.Get("input"))
		case "tool_result":
			m.result(block.Text("tool_use_id"), block.Text("name"), outputOf(block.Get("content")))
		default:
			m.text(block.Text("text"))
		}
	}
	// The plain text repeats the blocks, reasoning and all.
	if len(m.parts) == 0 {
		m.text(strings.ReplaceAll(cmp.Or(fields.Text("text"), fields.Text("content")), unsupportedBlock, ""))
	}
	named := map[string]bool{}
	for _, attachment := range objectsIn(fields.Get("attachments")) {
		named[attachment.Text("file_name")] = true
		m.extracted(attachment.Text("file_name"), attachment.Text("extracted_content"))
	}
	for _, file := range objectsIn(fields.Get("files")) {
		if name := file.Text("file_name"); !named[name] {
			m.file(chat.FileDraft{Name: name}, kindOfFile(file.Text("file_kind")))
		}
	}
	return m
}
