package formats

import (
	"cmp"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

// itemField is the member of a message's extra that keeps what an item of
// OpenAI's Conversations API has, and a message has no place for. If it has a
// type, the message's one part is the whole item.
const itemField = "openai_item"

// placeholderIDs are what the Agents SDKs give every item of a model that has no ids.
var placeholderIDs = []string{"FAKE_ID", "__fake_id__"}

// FromItem returns the message that stores an item, and the ids of the files that the item names.
func FromItem(value chat.JSON) (draft chat.MessageDraft, fileIDs []string, err error) {
	item := chat.ObjectOf(value)
	if item == nil {
		return draft, nil, chat.Errorf(chat.CodeInvalid, "must be an object")
	}
	if err := wantStrings(item, false, "id", "type"); err != nil {
		return draft, nil, err
	}
	prefix, rest := "item", object("type", item.Get("type"))
	switch b, name := &draft.Body, item.Text("type"); name {
	case "message", "":
		prefix, rest = "msg", item.Without("id", "type", "role", "content")
		b.Role = chat.Role(item.Text("role"))
		err = cmp.Or(checkItemRole(item), setContent(b, item, "content"))
	case "function_call":
		prefix, rest = "fc", item.Without("id", "type", "call_id", "name", "arguments")
		err = wantStrings(item, true, "call_id", "name")
		made := object("id", item.Text("call_id"), "name", item.Text("name"), "arguments", orNull(item.Get("arguments")))
		b.Role, b.ToolCalls = chat.RoleAssistant, chat.ArrayOf([]chat.JSON{made.JSON()})
	case "function_call_output":
		prefix, rest = "fco", item.Without("id", "type", "call_id", "output")
		b.Role, b.ToolCallID, b.ToolName = chat.RoleTool, item.Text("call_id"), item.Text("name")
		err = cmp.Or(wantStrings(item, true, "call_id"), chat.CheckLabel("call_id", b.ToolCallID), setContent(b, item, "output"))
	default:
		b.Role, b.Parts = chat.RoleAssistant, chat.ArrayOf([]chat.JSON{value})
		if name == "reasoning" {
			prefix = "rs"
		}
	}
	if draft.ID = item.Text("id"); draft.ID == "" || slices.Contains(placeholderIDs, draft.ID) {
		draft.ID = chat.NewID(prefix)
	}
	if rest.Text("status") == "completed" {
		rest = rest.Without("status")
	}
	if len(rest) > 0 {
		draft.Body.Extra = object(itemField, rest).JSON()
	}
	for _, part := range chat.ElementsOf(draft.Body.Parts) {
		if id := chat.ObjectOf(part).Text("file_id"); chat.CheckID("", id) == nil {
			fileIDs = append(fileIDs, id)
		}
	}
	return draft, fileIDs, err
}

func orNull(value chat.JSON) chat.JSON {
	if len(value) == 0 {
		return chat.JSON("null")
	}
	return value
}

func wantStrings(item chat.Object, required bool, names ...string) error {
	for _, name := range names {
		switch value := item.Get(name); {
		case !chat.IsNull(value) && value.Kind() != '"':
			return chat.Invalid(name, "must be a string")
		case required && chat.StringOf(value) == "":
			return chat.Invalid(name, "is missing; an item of the type %s needs it", item.Text("type"))
		}
	}
	return nil
}

func checkItemRole(item chat.Object) error {
	switch role := chat.Role(item.Text("role")); {
	case role == "":
		return chat.Invalid("role", "is missing; give a message its role, or another item its type")
	case role == chat.RoleTool || role.Check("") != nil:
		return chat.Invalid("role", "%q is not a role; use user, assistant, system or developer, and send a tool's result as a function_call_output", chat.Excerpt(string(role)))
	}
	return nil
}

func setContent(b *chat.Body, item chat.Object, name string) error {
	switch value := item.Get(name); {
	case value.Kind() == '"':
		b.Content = chat.StringOf(value)
	case value.Kind() == '[' && !slices.ContainsFunc(chat.ElementsOf(value), func(part chat.JSON) bool { return part.Kind() != '{' }):
		b.Parts = value
	default:
		return chat.Invalid(name, "must be a string, or an array of parts")
	}
	return nil
}
