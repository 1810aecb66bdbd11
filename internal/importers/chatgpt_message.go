package importers

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// messageKind says what a node of a ChatGPT export holds.
type messageKind int

const (
	// unseen is no message, an empty one, or context that the person never saw.
	unseen messageKind = iota
	spoken
	thinking
	toolCall
	toolResult
)

// readMessage returns a node's message without its place in the tree. For a
// tool call, ToolCalls is the one call without its id.
func readMessage(message chat.Object, files *archive) (draft chat.MessageDraft, kind messageKind) {
	author, content, metadata := chat.ObjectOf(message.Get("author")), chat.ObjectOf(message.Get("content")), chat.ObjectOf(message.Get("metadata"))
	role, contentType := chat.Role(cmp.Or(author.Text("role"), message.Text("role"))), content.Text("content_type")
	hidden := isTrue(metadata.Get("is_visually_hidden_from_conversation")) || isTrue(metadata.Get("is_user_system_message")) ||
		strings.HasSuffix(contentType, "_editable_context")
	if hidden || (role != chat.RoleUser && role != chat.RoleAssistant && role != chat.RoleTool) {
		return draft, unseen
	}
	r := contentReader{files: files, fromModel: role == chat.RoleAssistant, taken: map[string]bool{}}
	r.read(message.Get("content"), content, metadata)
	draft.Body.Role, draft.Files = role, r.drafts
	if role == chat.RoleAssistant {
		draft.Body.Provider, draft.Body.Model = "openai", metadata.Text("model_slug")
	}
	body, text := &draft.Body, strings.Join(r.texts, "\n")
	switch recipient := message.Text("recipient"); {
	case role == chat.RoleTool:
		body.ToolName = author.Text("name")
		body.Parts = chat.ArrayOf(append([]chat.JSON{toolResultPart(text, content)}, r.media...))
		return draft, toolResult
	case role == chat.RoleAssistant && recipient != "" && recipient != "all":
		body.ToolCalls = chat.Object{{Name: "name", Value: chat.Quote(recipient)}, {Name: "arguments", Value: chat.Quote(text)}}.JSON()
		return draft, toolCall
	case contentType == "thoughts" || contentType == "reasoning_recap":
		if body.Parts = reasoningParts(text, content); body.Parts == nil {
			return draft, unseen
		}
		return draft, thinking
	case strings.TrimSpace(text) == "" && len(r.media)+len(r.drafts) == 0:
		return draft, unseen
	}
	if body.Content = text; len(r.media) > 0 {
		body.Parts = chat.ArrayOf(append(r.media, partsOf(body)...))
	}
	return draft, spoken
}

// toolResultPart keeps a tool's output out of the content, which is what people saw.
func toolResultPart(text string, content chat.Object) chat.JSON {
	return typed("tool_result", chat.Member{Name: "content", Value: chat.Quote(text)},
		chat.Member{Name: "url", Value: content.Get("url")}, chat.Member{Name: "title", Value: content.Get("title")})
}

func reasoningParts(text string, content chat.Object) chat.JSON {
	texts := []string{text}
	for _, thought := range chat.ElementsOf(content.Get("thoughts")) {
		fields := chat.ObjectOf(thought)
		texts = append(texts, fields.Text("summary")+"\n\n"+fields.Text("content"))
	}
	var parts []chat.JSON
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, typed("reasoning", chat.Member{Name: "text", Value: chat.Quote(text)}))
		}
	}
	if parts == nil {
		return nil
	}
	return chat.ArrayOf(parts)
}

// contentReader gathers a message's text and files.
type contentReader struct {
	files     *archive
	fromModel bool

	texts  []string
	drafts []chat.FileDraft
	// media describes what the export refers to but does not hold.
	media []chat.JSON
	taken map[string]bool
}

func (r *contentReader) read(raw chat.JSON, content, metadata chat.Object) {
	// Uploads come first, for they know their names.
	for _, upload := range chat.ElementsOf(metadata.Get("attachments")) {
		fields := chat.ObjectOf(upload)
		r.addFile("file", fields.Text("id"), fields.Text("name"), fields)
	}
	for _, part := range chat.ElementsOf(content.Get("parts")) {
		r.readPart(part)
	}
	if len(r.texts) == 0 {
		r.addText(cmp.Or(content.Text("text"), content.Text("result"), content.Text("content"), chat.StringOf(raw)))
	}
}

func (r *contentReader) readPart(part chat.JSON) {
	fields := chat.ObjectOf(part)
	if nested := chat.ObjectOf(fields.Get("audio_asset_pointer")); nested != nil {
		fields = nested
	}
	switch contentType := fields.Text("content_type"); {
	case part.Kind() != '{':
		r.addText(scalar(part))
	case fields.Get("asset_pointer") != nil:
		kind, _, _ := strings.Cut(contentType, "_")
		r.addFile(cmp.Or(kind, "file"), fields.Text("asset_pointer"), "", fields)
	case fields.Get("text") != nil:
		r.addText(fields.Text("text"))
	default:
		r.media = append(r.media, typed("chatgpt_"+cmp.Or(contentType, "part"), fields.Without("type", "content_type")...))
	}
}

func (r *contentReader) addText(text string) {
	if r.fromModel {
		text = withoutCitations(text)
	}
	if text != "" {
		r.texts = append(r.texts, text)
	}
}

func (r *contentReader) addFile(kind, pointer, name string, fields chat.Object) {
	id := pointer[strings.LastIndexByte(pointer, '/')+1:]
	if r.taken[id] {
		return
	}
	r.taken[id] = true
	draft := r.files.asset(pointer)
	if draft.Open == nil {
		r.media = append(r.media, typed("missing_"+kind, fields.Without("type", "content_type", "metadata")...))
		return
	}
	draft.Name, draft.MIMEType = cmp.Or(name, draft.Name), cmp.Or(fields.Text("mime_type"), fields.Text("mimeType"))
	draft.Caption = chat.ObjectOf(chat.ObjectOf(fields.Get("metadata")).Get("dalle")).Text("prompt")
	r.drafts = append(r.drafts, draft)
}

var (
	// widget is U+E200, a type, arguments that each follow U+E202, and U+E201.
	widget = regexp.MustCompile("\ue200[^\ue200\ue201]*\ue201")
	// litter is the older citations, and any marks left without their partners.
	litter = regexp.MustCompile("(?:&#8203;``)?【(?:[^【】\n]*†[^【】\n]*|oaicite:\\d+)】(?:``&#8203;)?|[\ue200-\ue206]")
)

// withoutCitations removes the marks that ChatGPT draws as footnotes and
// cards, and keeps the words that it shows for a name or a link.
func withoutCitations(text string) string {
	if !strings.Contains(text, "\xee\x88") && !strings.Contains(text, "【") {
		return text
	}
	return litter.ReplaceAllString(widget.ReplaceAllStringFunc(text, shownFor), "")
}

func shownFor(mark string) string {
	fields := strings.Split(strings.Trim(mark, "\ue200\ue201"), "\ue202")
	switch {
	case len(fields) < 2:
	case strings.HasSuffix(fields[0], "entity"):
		if arguments := chat.ElementsOf(chat.JSON(fields[1])); len(arguments) > 1 {
			return chat.StringOf(arguments[1])
		}
	case fields[0] == "url", fields[0] == "link_title", fields[0] == "video":
		return fields[1]
	}
	return ""
}
