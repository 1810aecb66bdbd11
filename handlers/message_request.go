package handlers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

// placement names the fields that say where a message goes.
var placement = []string{"parent_id", "expect_leaf", "activate"}

// readDrafts reads one message, or {"messages": […]}. A batch's own parent_id
// and expect_leaf are those of its first message.
func readDrafts(body chat.Object, limits chat.Limits) (drafts []chat.MessageDraft, inBatch bool, err error) {
	list := body.Get("messages")
	if list == nil || body.Get("role") != nil {
		draft, err := readDraft(body)
		return []chat.MessageDraft{draft}, false, err
	}
	shared := body.Without("messages")
	if unknown := shared.Without("parent_id", "expect_leaf"); len(unknown) > 0 {
		return nil, true, chat.Invalid(excerpt(unknown[0].Name), "is not a field of a batch; give it on each message")
	}
	elements := chat.ElementsOf(list)
	if len(elements) == 0 {
		return nil, true, chat.Invalid("messages", "must be an array of at least one message")
	}
	if err := limits.CheckBatch("messages", len(elements)); err != nil {
		return nil, true, err
	}
	drafts = make([]chat.MessageDraft, len(elements))
	for i, element := range elements {
		if element.Kind() != '{' {
			err = errNotObject
		} else {
			drafts[i], err = readDraft(slices.Concat(shared, chat.ObjectOf(element)))
		}
		if shared = nil; err != nil {
			return nil, true, chat.Within(fmt.Sprintf("messages[%d]", i), err)
		}
	}
	return drafts, true, nil
}

func readDraft(members chat.Object) (chat.MessageDraft, error) {
	r, err := readMessage(members)
	if err != nil {
		return chat.MessageDraft{}, err
	}
	return r.whole()
}

// messageReader reads a message in Hansard's shape, OpenAI's, Anthropic's or
// the AI SDK's. Fields that it does not know are kept as extra.
type messageReader struct {
	draft chat.MessageDraft
	sent  map[string]bool
	extra chat.Object
}

func readMessage(members chat.Object) (*messageReader, error) {
	r := &messageReader{sent: make(map[string]bool, 8)}
	for _, member := range members {
		if err := r.read(member.Name, member.Value); err != nil {
			return r, chat.Within(member.Name, err)
		}
	}
	if content := members.Get("content"); content.Kind() == '[' {
		if r.draft.Body.Parts != nil {
			return r, chat.Invalid("content", "cannot be an array when parts is given too; send one of them")
		}
		r.draft.Body.Parts, r.sent["parts"], r.sent["content"] = content, true, false
	}
	if len(r.extra) > 0 {
		given := chat.ObjectOf(r.draft.Body.Extra)
		given = slices.DeleteFunc(given, func(m chat.Member) bool { return r.sent[m.Name] && r.extra.Get(m.Name) != nil })
		r.draft.Body.Extra, r.sent["extra"] = slices.Concat(given, r.extra).JSON(), true
	}
	// OpenAI's older shape names a tool's result after the function.
	if b := &r.draft.Body; b.Role == "function" {
		b.Role, b.ToolName = chat.RoleTool, cmp.Or(b.ToolName, members.Text("name"))
	}
	return r, nil
}

func (r *messageReader) read(name string, value chat.JSON) (err error) {
	r.sent[name] = true
	d, b := &r.draft, &r.draft.Body
	switch name {
	case "id":
		if err = readID(value, &d.ID); err == nil && d.ID == "" && !chat.IsNull(value) {
			err = chat.Errorf(chat.CodeInvalid, "is empty; leave it out to have one generated")
		}
	case "role":
		err = readString(value, (*string)(&b.Role))
	case "status":
		err = readString(value, (*string)(&b.Status))
	case "provider":
		err = readString(value, &b.Provider)
	case "model":
		err = readString(value, &b.Model)
	case "tool_name":
		err = readString(value, &b.ToolName)
	case "author":
		err = readID(value, &b.Author)
	case "tool_call_id":
		err = readID(value, &b.ToolCallID)
	case "external_id":
		err = readID(value, &b.ExternalID)
	case "reply_to":
		err = readID(value, &b.ReplyTo)
	case "content":
		err = readContent(value, &b.Content)
	case "parts":
		b.Parts, err = readParts(value)
	case "tool_calls":
		b.ToolCalls, err = readToolCalls(value)
	case "attachments":
		d.Files, err = readFiles(value)
	case "stats":
		b.Stats, err = readStats(value)
	case "metadata":
		b.Metadata, err = readObject(value)
	case "feedback":
		b.Feedback = value
	case "extra":
		b.Extra, err = readObject(value)
	case "created_at":
		err = d.CreatedAt.UnmarshalJSON(value)
	case "parent_id":
		d.Parent, err = readOptionalID(value)
	case "expect_leaf":
		d.ExpectLeaf, err = readOptionalID(value)
	case "activate":
		if d.Inactive = string(value) == "false"; !d.Inactive && string(value) != "true" && !chat.IsNull(value) {
			err = chat.Errorf(chat.CodeInvalid, "must be true or false")
		}
	case "conversation_id", "seq", "sibling_ids", "revision", "updated_at":
		// The server sets these; a message that was read can be sent back as it is.
	default:
		r.extra = append(r.extra, chat.Member{Name: name, Value: value})
	}
	return err
}

// whole returns the message as a complete one.
func (r *messageReader) whole() (chat.MessageDraft, error) {
	// An assistant's message may be empty for now, and a tool's result for good.
	role := r.draft.Body.Role
	saysNothing := !r.sent["content"] && !r.sent["parts"] && !r.sent["attachments"] && !r.sent["extra"]
	if saysNothing && (role == chat.RoleUser || role == chat.RoleSystem || role == chat.RoleDeveloper) {
		return r.draft, chat.Invalid("content", "is missing; give content, parts or attachments")
	}
	return r.draft, nil
}

// patch returns the message as a merge patch.
func (r *messageReader) patch() (chat.MessagePatch, error) {
	for _, name := range placement {
		if r.sent[name] {
			return chat.MessagePatch{}, chat.Invalid(name, "cannot be patched: a message stays where it is; add a new message, or set the conversation's leaf_id")
		}
	}
	return chat.MessagePatch{Body: r.draft.Body, Files: r.draft.Files, Sent: r.sent, CreatedAt: r.draft.CreatedAt}, nil
}
