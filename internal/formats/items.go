package formats

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// Item is an item of OpenAI's Conversations API. One that was written as an
// item is one message; a message that was written otherwise may be several.
type Item struct {
	ID   string
	JSON chat.JSON
}

// laterItem stands between a message's id and the number of any of its items but the first.
const laterItem = "~item"

// MessageOfItem returns the id of the message that a later item belongs to.
func MessageOfItem(id string) (messageID string, ok bool) {
	at := strings.LastIndex(id, laterItem)
	return id[:max(at, 0)], at > 0
}

// Items returns each message's items, in their full form.
func Items(messages []chat.Message) (items [][]Item, files *Files) {
	files, turns := &Files{marker: rand.Text()}, make([]*turn, len(messages))
	for i := range messages {
		turns[i] = parse(&messages[i], files)
	}
	pair(turns)
	for _, t := range turns {
		items = append(items, t.items())
	}
	return items, files
}

func (t *turn) items() []Item {
	kept, shapes := chat.ObjectOf(chat.ObjectOf(t.Extra).Get(itemField)), []chat.Object(nil)
	if parts := chat.ElementsOf(t.Parts); kept.Get("type") != nil && len(parts) == 1 && parts[0].Kind() == '{' {
		shapes = []chat.Object{wholeItem(chat.ObjectOf(t.restored(parts[0])))}
	} else {
		shapes = t.itemShapes()
		for _, member := range kept.Without("type") {
			shapes[0] = shapes[0].With(member.Name, member.Value)
		}
	}
	// The message's own id goes to what it says, if it says anything.
	main := max(0, slices.IndexFunc(shapes, func(shape chat.Object) bool { return shape.Text("type") == "message" }))
	items := make([]Item, len(shapes))
	for i, shape := range shapes {
		if items[i].ID = t.message.ID; i != main {
			items[i].ID += laterItem + strconv.Itoa(i)
		}
		if shape.Get("id") == nil {
			shape = append(object("id", ""), shape...)
		}
		items[i].JSON = shape.With("id", chat.Quote(items[i].ID)).JSON()
	}
	return items
}

func wholeItem(item chat.Object) chat.Object {
	if item.Text("type") == "reasoning" && chat.IsNull(item.Get("summary")) {
		return item.With("summary", chat.JSON("[]"))
	}
	return item
}

var itemStatuses = map[chat.Status]string{chat.StatusComplete: "completed", chat.StatusStreaming: "in_progress"}

// itemShapes returns at least one item.
func (t *turn) itemShapes() (shapes []chat.Object) {
	status := cmp.Or(itemStatuses[t.Status], "incomplete")
	var said []chat.JSON
	say := func() {
		shapes = append(shapes, object("type", "message", "status", status, "role", string(t.speaker()), "content", said))
		said = nil
	}
	for _, b := range t.blocks {
		if shape := t.itemOf(b, status); shape != nil {
			if len(said) > 0 {
				say()
			}
			shapes = append(shapes, shape)
		} else if part := t.itemPart(b); part != nil {
			said = append(said, part)
		}
	}
	if len(said)+len(shapes) == 0 {
		said = append(said, t.itemPart(&block{kind: text}))
	}
	if len(said) > 0 {
		say()
	}
	return shapes
}

// itemOf returns nothing for a block that belongs in a message's content.
func (t *turn) itemOf(b *block, status string) chat.Object {
	switch b.kind {
	case reasoning:
		return object("type", "reasoning", "summary", []chat.JSON{object("type", "summary_text", "text", b.text).JSON()})
	case call:
		return object("type", "function_call", "status", status, "call_id", b.callID, "name", b.name, "arguments", b.argumentsText())
	case result:
		output := chat.Quote(b.outputText())
		if t.Role == chat.RoleTool && len(t.Parts) > 0 && !slices.ContainsFunc(chat.ElementsOf(t.Parts), isForeignPart) {
			output = t.restored(t.Parts)
		}
		return object("type", "function_call_output", "status", status, "call_id", b.callID, "output", output)
	}
	return nil
}

func isForeignPart(part chat.JSON) bool {
	return !slices.Contains([]string{"input_text", "input_image", "input_file"}, chat.ObjectOf(part).Text("type"))
}

func (t *turn) itemPart(b *block) chat.JSON {
	name, answers := b.raw.Text("type"), t.Role == chat.RoleAssistant
	switch {
	case name == "refusal" && answers:
		return b.raw.JSON()
	case b.kind == text && answers:
		part := object("type", "output_text", "text", b.text)
		if name == "output_text" {
			part = b.raw
		}
		if chat.IsNull(part.Get("annotations")) {
			part = part.With("annotations", chat.JSON("[]"))
		}
		return part.JSON()
	case name == "input_text":
		return b.raw.JSON()
	case b.kind == text:
		return object("type", "input_text", "text", b.text).JSON()
	case answers && b.kind == file:
		return t.itemPart(&block{kind: text, text: b.mention()})
	case answers && strings.HasPrefix(name, "output_"):
		return t.restored(b.raw.JSON())
	case answers:
		return nil // The Agents SDK throws on any other part of an answer.
	case strings.HasPrefix(name, "input_"), b.kind == other && t.dialect == "" && name != "":
		return t.restored(b.raw.JSON())
	case b.kind == file:
		return t.itemFile(b)
	}
	return nil
}

func (t *turn) itemFile(b *block) chat.JSON {
	switch {
	case b.attachment == nil && b.url == "":
		return t.itemPart(&block{kind: text, text: b.mention()})
	case slices.Contains(imageTypes, b.mediaType):
		return object("type", "input_image", "image_url", t.urlOf(b), "detail", "auto").JSON()
	case b.attachment == nil:
		return object("type", "input_file", "file_url", b.url, "filename", optional(b.name)).JSON()
	}
	return object("type", "input_file", "file_data", t.urlOf(b), "filename", cmp.Or(b.name, "file")).JSON()
}
