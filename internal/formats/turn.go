package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

type kind uint8

const (
	other kind = iota
	text
	reasoning
	file
	call
	result
)

// block is one thing that a message holds, in terms that every format shares.
type block struct {
	kind kind
	// raw is the part as it was written, and native the format that it is in, if it can only be in one.
	raw    chat.Object
	native Format

	text string
	// A file has an attachment or a URL, unless only its vendor can find it.
	attachment           *chat.Attachment
	url, mediaType, name string

	// A call and its result share callID, and point at each other. value is the input, or the output.
	callID string
	value  chat.JSON
	failed bool
	mate   *block
	// from is the turn that has its files.
	from *turn
}

// turn is a message as blocks.
type turn struct {
	chat.Body
	message *chat.Message
	blocks  []*block
	// dialect is the format that its parts show it to have been written in, if they do.
	dialect Format
	files   *Files
}

func parse(m *chat.Message, files *Files) *turn {
	t := &turn{Body: m.Body.Unpack(), message: m, files: files}
	if t.Content != "" && chat.TextOfParts(t.Parts) == "" {
		t.add(&block{kind: text, text: t.Content})
	}
	for _, part := range chat.ElementsOf(t.Parts) {
		t.readPart(part)
	}
	inParts := attachments.Referenced(t.Parts)
	for i := range m.Attachments {
		if a := &m.Attachments[i]; !slices.Contains(inParts, a.ID) && !slices.ContainsFunc(t.blocks, func(b *block) bool { return b.attachment == a }) {
			t.add(&block{kind: file, attachment: a, mediaType: a.MIMEType, name: a.Name})
		}
	}
	for _, element := range chat.ElementsOf(t.ToolCalls) {
		fields := chat.ObjectOf(element)
		if id := fields.Text("id"); id == "" || !slices.ContainsFunc(t.blocks, func(b *block) bool { return b.kind == call && b.callID == id }) {
			t.add(&block{kind: call, raw: fields, native: OpenAI, callID: id, name: fields.Text("name"), value: fields.Get("arguments")})
		}
	}
	if t.Role == chat.RoleTool && !slices.ContainsFunc(t.blocks, func(b *block) bool { return b.kind == result }) {
		output := chat.Quote(t.Content)
		hasFile := slices.ContainsFunc(t.blocks, func(b *block) bool { return b.kind == file && b.raw != nil })
		if len(t.Parts) > 0 && (t.Content == "" || (hasFile && t.Content == chat.TextOfParts(t.Parts))) {
			output = t.Parts
		}
		t.blocks = []*block{{kind: result, callID: t.ToolCallID, name: t.ToolName, value: output, from: t}}
	}
	return t
}

func (t *turn) add(b *block) {
	t.blocks, t.dialect, b.from = append(t.blocks, b), cmp.Or(t.dialect, b.native), t
}

// pair links each result to its call: by id or, without one, to the oldest call that is unanswered.
func pair(turns []*turn) {
	var open []*block
	for _, t := range turns {
		for i, b := range t.blocks {
			if b.kind == call {
				open = append(open, b)
			}
			if at := slices.IndexFunc(open, b.answers); at >= 0 {
				b.mate, open[at].mate, b.callID = open[at], b, open[at].callID
				open = slices.Delete(open, at, at+1)
			}
			if b.callID == "" && (b.kind == call || b.kind == result) {
				b.callID = fmt.Sprintf("call_%d_%d", t.message.Ref.Seq(), i)
			}
		}
	}
}

func (b *block) answers(c *block) bool {
	return b.kind == result && (b.callID == c.callID || (b.callID == "" && (b.name == "" || b.name == c.name)))
}

// joinCalls makes one turn of the assistant's consecutive messages from the
// first whose call is answered only after the last: providers want results to
// follow their calls at once.
func joinCalls(turns []*turn) (joined []*turn) {
	for len(turns) > 0 {
		run, answered := 0, map[string]bool{}
		for run < len(turns) && turns[run].Role == chat.RoleAssistant {
			run++
		}
		for i := run; run > 1 && i < len(turns) && turns[i].Role == chat.RoleTool; i++ {
			answered[turns[i].ToolCallID] = true
		}
		waits := func(b *block) bool { return b.kind == call && b.callID != "" && answered[b.callID] }
		run = max(run, 1)
		first := slices.IndexFunc(turns[:run], func(t *turn) bool { return slices.ContainsFunc(t.blocks, waits) })
		if first < 0 {
			first = run - 1
		}
		for _, later := range turns[first+1 : run] {
			turns[first].absorb(later)
		}
		joined, turns = append(joined, turns[:first+1]...), turns[run:]
	}
	return joined
}

func (t *turn) absorb(later *turn) {
	message := *t.message
	message.Attachments = slices.Concat(message.Attachments, later.message.Attachments)
	t.message, t.blocks = &message, append(t.blocks, later.blocks...)
}

// A step is what a speaker says at once, and the results of the calls in it.
type step struct{ said, results []*block }

// steps splits a turn where it goes on after a result, as the AI SDK's messages do.
func (t *turn) steps() []step {
	steps := []step{{}}
	for _, b := range t.blocks {
		last := &steps[len(steps)-1]
		switch {
		case b.kind == result:
			last.results = append(last.results, b)
		case len(last.results) > 0 && b.kind != call:
			steps = append(steps, step{said: []*block{b}})
		default:
			last.said = append(last.said, b)
		}
	}
	return steps
}

// isIn reports whether a block can pass through to a format. A part of no known kind goes with its message.
func (t *turn) isIn(b *block, format Format) bool {
	return b.raw != nil && (b.native == format || (b.kind == other && b.native == "" && t.dialect == format))
}

// restored returns JSON with its files' bytes put back.
func (t *turn) restored(value chat.JSON) chat.JSON {
	return attachments.Substitute(value, func(member, id string) chat.JSON {
		switch a := t.attachment(id); {
		case a == nil:
			return nil
		case a.InlinePrefix == "" && (member == "url" || member == "image_url"):
			return chat.Quote(t.dataURL(a))
		default:
			return chat.Quote(a.InlinePrefix + t.files.base64Of(a))
		}
	})
}

func (t *turn) attachment(id string) *chat.Attachment {
	if i := slices.IndexFunc(t.message.Attachments, func(a chat.Attachment) bool { return a.ID == id }); i >= 0 {
		return &t.message.Attachments[i]
	}
	return nil
}

func (t *turn) dataURL(a *chat.Attachment) string {
	return "data:" + bareType(a.MIMEType) + ";base64," + t.files.base64Of(a)
}

func (t *turn) urlOf(b *block) string {
	if b.attachment != nil {
		return t.dataURL(b.attachment)
	}
	return b.url
}

// textPart keeps the members of a text part that are not another format's.
func (b *block) textPart(foreign ...string) chat.JSON {
	if b.raw.Text("type") != "text" {
		return chat.TextPart(b.text)
	}
	return b.raw.Without(foreign...).With("text", chat.Quote(b.text)).JSON()
}

// mention stands for a file that a format cannot carry.
func (b *block) mention() string {
	return fmt.Sprintf("[Attached: %s]", cmp.Or(b.name, b.url, b.mediaType, "a file"))
}

// input returns a call's input as JSON, even if it was written as text.
func (b *block) input() chat.JSON {
	if inner := chat.JSON(chat.StringOf(b.value)); inner.IsValid() && inner.Compact() == nil {
		return inner
	}
	if chat.IsNull(b.value) || string(b.value) == `""` {
		return chat.JSON("{}")
	}
	return b.value
}

// argumentsText returns a call's input as a JSON string.
func (b *block) argumentsText() chat.JSON {
	if b.value.Kind() == '"' {
		return b.value
	}
	return chat.Quote(string(b.input()))
}

// outputText returns a result as text, in which its files are only mentioned.
func (b *block) outputText() string {
	if b.native == AISDK {
		return chat.ScalarText(b.value)
	}
	inner, lines := &turn{message: b.from.message}, []string(nil)
	for _, part := range chat.ElementsOf(b.value) {
		inner.readPart(part)
	}
	for _, said := range inner.blocks {
		if said.kind == file {
			lines = append(lines, said.mention())
		} else if said.kind == text && said.text != "" {
			lines = append(lines, said.text)
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), chat.ScalarText(b.value))
}

// Outline returns a message's text with that of its results, and the tools that it calls, whatever its shape.
func Outline(m *chat.Message) (content string, tools []string) {
	var lines []string
	for _, b := range parse(m, nil).blocks {
		switch b.kind {
		case text:
			lines = append(lines, b.text)
		case result:
			lines = append(lines, b.outputText())
		case call:
			tools = append(tools, b.name)
		}
	}
	return strings.Join(lines, "\n"), tools
}

var notInNames = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// plainName makes a name or an id one that providers accept.
func plainName(name string) string { return notInNames.ReplaceAllString(name, "_") }

// foreignFields lists, for each provider, the fields of the other's messages, which it would refuse.
var foreignFields = map[Format][]string{
	OpenAI:    {"type", "stop_reason", "stop_sequence", "usage", "container"},
	Anthropic: {"name", "refusal", "annotations", "audio", "function_call", "reasoning_content"},
}

// withExtra puts back the fields of the request that Hansard did not know.
func (t *turn) withExtra(message chat.Object, format Format) chat.Object {
	for _, member := range chat.ObjectOf(t.Extra).Without(foreignFields[format]...).Without(itemField) {
		if message.Get(member.Name) == nil {
			message = append(message, member)
		}
	}
	return message
}
