package importers

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isOpenWebUI(record chat.Object) bool {
	inner := child(record, "chat")
	return has(child(record, "history"), "messages") || has(inner, "history") || has(inner, "messages", "title")
}

func convertOpenWebUI(record chat.Object, _ *input) (foreign conversations.Foreign, err error) {
	inner := record
	if record.Get("chat").Kind() == '{' {
		inner = child(record, "chat")
	} else if !has(record, "history") {
		return foreign, faultf(`it has no "chat" or "history" object, which holds a conversation's messages`)
	}
	var t tree
	history := child(inner, "history")
	for _, node := range child(history, "messages") {
		fields := chat.ObjectOf(node.Value)
		t.add(openWebUIMessage(node.Name, fields), firstOf(fields, "parentId"))
	}
	if len(t.turns) == 0 {
		messages, err := listOfMessages(inner, "messages")
		if err != nil {
			return foreign, err
		}
		for _, fields := range messages {
			t.add(openWebUIMessage(firstOf(fields, "id"), fields), t.last())
		}
	}
	title := cmp.Or(record.Text("title"), inner.Text("title"))
	foreign = header("openwebui", cmp.Or(idOf(record), idOf(inner), t.name(title)), title)
	foreign.CreatedAt, foreign.UpdatedAt = cmp.Or(timeOf(record.Get("created_at")), timeOf(inner.Get("timestamp"))), timeOf(record.Get("updated_at"))
	foreign.Pinned, foreign.Archived = isTrue(record.Get("pinned")), isTrue(record.Get("archived"))
	err = t.into(&foreign, firstOf(history, "currentId"))
	return foreign, err
}

func openWebUIMessage(id string, fields chat.Object) *message {
	m := newMessage(id, roleOf(fields.Text("role")), timeOf(fields.Get("timestamp")))
	content := cmp.Or(fields.Text("content"), chat.TextOfParts(fields.Get("content")))
	switch m.Body.Role {
	case chat.RoleAssistant:
		m.Body.Model = fields.Text("model")
		spoken := readOutput(m, fields.Get("output"))
		// The content has the same reasoning and calls, in short, and any edit of the answer.
		asides := m
		if !m.isEmpty() {
			asides = &message{}
		}
		m.text(cmp.Or(withoutAsides(asides, content), spoken))
	case chat.RoleUser, chat.RoleTool:
		m.text(content)
	default:
		return m
	}
	for _, file := range objectsIn(fields.Get("files")) {
		if text := child(child(file, "file"), "data").Text("content"); text != "" {
			m.extracted(file.Text("name"), text)
		} else {
			m.linked(kindOfFile(file.Text("type")), file.Text("name"), file.Text("url"))
		}
	}
	return m
}

// readOutput adds the reasoning and the tool traffic among items in the form of OpenAI's Responses API, and returns their text.
func readOutput(m *message, items chat.JSON) string {
	var texts []string
	for _, item := range objectsIn(items) {
		switch item.Text("type") {
		case "reasoning":
			m.reasoning(chat.TextOfParts(item.Get("content")))
			for _, summary := range objectsIn(item.Get("summary")) {
				m.reasoning(summary.Text("text"))
			}
		case "function_call":
			m.call(item.Text("call_id"), item.Text("name"), item.Get("arguments"))
		case "function_call_output":
			m.result(item.Text("call_id"), "", outputOf(item.Get("output")))
		case "message":
			texts = append(texts, chat.TextOfParts(item.Get("content")))
		}
	}
	return strings.Join(texts, "\n")
}

var (
	// aside matches a block that the page folds away: its attributes, its type, and its text; or the text of a leading <think>.
	aside     = regexp.MustCompile(`(?s)<details((?:\s+\w+="[^"]*")*?\s+type="(reasoning|tool_calls|code_interpreter)"(?:\s+\w+="[^"]*")*)\s*>\s*(?:<summary>.*?</summary>)?(.*?)(?:</details>|$)|^\s*<think>(.*?)</think>`)
	attribute = regexp.MustCompile(`(\w+)="([^"]*)"`)
	quoteMark = regexp.MustCompile(`(?m)^> ?`)
)

// withoutAsides returns an answer as it was seen, and adds its asides to m.
func withoutAsides(m *message, content string) string {
	asides := aside.FindAllStringSubmatch(content, -1)
	for _, match := range asides {
		attributes, inside := map[string]string{}, strings.TrimSpace(html.UnescapeString(match[3]))
		for _, pair := range attribute.FindAllStringSubmatch(match[1], -1) {
			attributes[pair[1]] = html.UnescapeString(pair[2])
		}
		switch match[2] {
		case "tool_calls":
			m.call(attributes["id"], attributes["name"], chat.Quote(attributes["arguments"]))
			m.result(attributes["id"], attributes["name"], cmp.Or(attributes["result"], inside))
		case "code_interpreter":
			m.call("", match[2], chat.Object{member("code", inside)}.JSON())
			m.result("", match[2], attributes["output"])
		default:
			m.reasoning(quoteMark.ReplaceAllString(inside, "") + match[4])
		}
	}
	if asides == nil {
		return content
	}
	return strings.TrimSpace(aside.ReplaceAllString(content, ""))
}
