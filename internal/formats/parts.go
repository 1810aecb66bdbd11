package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

// The members of a text part that only one format has.
var (
	anthropicText = []string{"cache_control", "citations"}
	aiSDKText     = []string{"state", "providerMetadata", "providerOptions"}
)

// readPart adds a part's blocks.
func (t *turn) readPart(part chat.JSON) {
	p := chat.ObjectOf(part)
	b := &block{raw: p}
	switch name := p.Text("type"); name {
	case "", "text", "input_text", "output_text":
		if name != "" || part.Kind() == '"' {
			b.kind, b.text = text, cmp.Or(p.Text("text"), chat.StringOf(part))
		}
	case "refusal":
		b.kind, b.text, b.native = text, p.Text("refusal"), OpenAI
	case "reasoning":
		b.kind, b.text, b.native = reasoning, p.Text("text"), AISDK
		if p.Get("text") == nil && (p.Get("summary") != nil || p.Get("encrypted_content") != nil) {
			b.text, b.native = summaryOf(p), ""
		}
	case "thinking":
		b.kind, b.text, b.native = reasoning, p.Text("thinking"), Anthropic
	case "image_url", "input_audio", "input_image", "input_file", "image", "document", "file":
		t.readFile(b, name)
	case "tool_use":
		b.kind, b.native, b.callID, b.name, b.value = call, Anthropic, p.Text("id"), p.Text("name"), p.Get("input")
	case "tool_result":
		b.kind, b.callID, b.name, b.value = result, cmp.Or(p.Text("tool_use_id"), t.ToolCallID), t.ToolName, p.Get("content")
		if b.failed = string(p.Get("is_error")) == "true"; p.Text("tool_use_id") != "" {
			b.native = Anthropic
		}
	case "step-start", "source-url", "source-document":
		b.native = AISDK
	case "redacted_thinking", "server_tool_use", "mcp_tool_use", "search_result", "container_upload":
		b.native = Anthropic
	default:
		switch {
		case name == "dynamic-tool", strings.HasPrefix(name, "tool-"):
			t.readTool(p)
			return
		case strings.HasPrefix(name, "data-"):
			b.native = AISDK
		case strings.HasSuffix(name, "_tool_result"):
			b.native = Anthropic
		}
	}
	t.add(b)
}

// summaryOf returns what can be read of a reasoning item of OpenAI's.
func summaryOf(item chat.Object) string {
	var texts []string
	for _, part := range slices.Concat(chat.ElementsOf(item.Get("summary")), chat.ElementsOf(item.Get("content"))) {
		texts = append(texts, chat.ObjectOf(part).Text("text"))
	}
	return strings.Join(texts, "\n\n")
}

// readFile knows where each format keeps a file's address, type and name.
func (t *turn) readFile(b *block, name string) {
	p := b.raw
	inner := slices.Concat(chat.ObjectOf(p.Get(name)), chat.ObjectOf(p.Get("source")))
	all := slices.Concat(inner, p)
	first := func(names ...string) (found string) {
		for _, name := range names {
			found = cmp.Or(found, all.Text(name))
		}
		return found
	}
	b.kind, b.name, b.mediaType = file, first("filename", "title"), first("mediaType", "media_type", "mimeType")
	switch {
	case p.Get("source") != nil:
		b.native = Anthropic
	case inner != nil:
		b.native = OpenAI
	case name == "file" && p.Text("url") != "" && b.mediaType != "":
		b.native = AISDK
	}
	address := first("url", "data", "file_data", "image_url", "image", "file_url")
	id, stored := attachments.IDIn(address)
	if uploaded := p.Text("file_id"); address == "" && t.attachment(uploaded) != nil {
		id, stored = uploaded, true
	}
	switch {
	case inner.Text("type") == "text":
		b.kind, b.text = text, address
	case !stored:
		if b.url = address; strings.Contains(name, "image") {
			b.mediaType = cmp.Or(b.mediaType, "image/*")
		}
	case t.attachment(id) == nil:
		*b = block{kind: text, text: "[Attached: a file that has been deleted]"}
	default:
		b.attachment = t.attachment(id)
		b.mediaType, b.name = bareType(b.attachment.MIMEType), cmp.Or(b.name, b.attachment.Name)
	}
}

func bareType(mediaType string) string {
	bare, _, _ := strings.Cut(mediaType, ";")
	return bare
}

// readTool takes the AI SDK's parts for tools. A UIMessage has a call and its
// result in one part with a state; the SDK's model messages have them apart.
func (t *turn) readTool(p chat.Object) {
	name, state := p.Text("type"), p.Text("state")
	c := &block{kind: call, callID: p.Text("toolCallId"), name: cmp.Or(p.Text("toolName"), strings.TrimPrefix(name, "tool-")), value: p.Get("input")}
	r := &block{kind: result, native: AISDK, callID: c.callID, name: c.name, value: p.Get("output")}
	if state == "" && name == "tool-result" {
		if wrapped := chat.ObjectOf(r.value); wrapped.Get("value") != nil {
			r.value, r.failed = wrapped.Get("value"), strings.HasPrefix(wrapped.Text("type"), "error")
		}
		t.add(r)
		return
	}
	if c.callID != "" && slices.Contains(toolStates, state) {
		c.raw, c.native = p, AISDK
	}
	t.add(c)
	switch {
	case state == "output-error":
		r.value, r.failed = chat.Quote(p.Text("errorText")), true
	case state == "output-denied":
		r.value, r.failed = chat.Quote("The call was not approved."), true
	case state != "output-available" && chat.IsNull(r.value):
		return
	}
	t.add(r)
}

var toolStates = []string{"input-streaming", "input-available", "approval-requested", "approval-responded", "output-available", "output-error", "output-denied"}
