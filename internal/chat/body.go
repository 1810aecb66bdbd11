package chat

import (
	"bytes"
	"cmp"
	"slices"
)

// Body is what a caller says in a message. Its JSON fields are compact.
type Body struct {
	Role    Role
	Status  Status
	Content string
	Author  string
	// Attachments are ids, in order.
	Attachments []string
	Parts       JSON
	ToolCalls   JSON
	ToolCallID  string
	ToolName    string
	Provider    string
	Model       string
	Stats       JSON
	Metadata    JSON
	Feedback    JSON
	ExternalID  string
	ReplyTo     string
	Extra       JSON
}

// PackedBody is a Body as it is stored: one field a line, each as the JSON
// that a reply carries, and an empty line for a field that is not set. A reply
// is made by copying, and unused fields take no room. Content that is only the
// text of the parts is not stored a second time.
type PackedBody []byte

// The lines of a PackedBody. This order is stored: only append to it.
const (
	lineRole = iota
	lineStatus
	lineAuthor
	lineAttachments
	lineContent
	lineParts
	lineProvider
	lineModel
	lineStats
	lineMetadata
	lineToolCalls
	lineToolCallID
	lineToolName
	lineFeedback
	lineExternalID
	lineReplyTo
	lineExtra
	lineCount
)

type bodyLines [lineCount]JSON

// SetText replaces the body's content, and keeps its parts in step.
func (b *Body) SetText(text string) {
	if text != b.Content && len(b.Parts) > 0 {
		b.Parts = PartsWithText(b.Parts, text)
	}
	b.Content = text
}

// Pack returns the stored form of b.
func (b Body) Pack() PackedBody {
	lines := bodyLines{
		lineRole: textLine(string(b.Role)), lineAuthor: textLine(b.Author),
		lineParts: valueLine(b.Parts, "null"), lineToolCalls: valueLine(b.ToolCalls, "[]"),
		lineToolCallID: textLine(b.ToolCallID), lineToolName: textLine(b.ToolName),
		lineProvider: textLine(b.Provider), lineModel: textLine(b.Model),
		lineStats: valueLine(b.Stats, "{}"), lineMetadata: valueLine(b.Metadata, "{}"),
		lineFeedback: valueLine(b.Feedback, "null"), lineExtra: valueLine(b.Extra, "{}"),
		lineExternalID: textLine(b.ExternalID), lineReplyTo: textLine(b.ReplyTo),
	}
	if b.Status != StatusComplete {
		lines[lineStatus] = textLine(string(b.Status))
	}
	if b.Content != "" && b.Content != TextOfParts(b.Parts) {
		lines[lineContent] = Quote(b.Content)
	}
	if len(b.Attachments) > 0 {
		ids := make([]JSON, len(b.Attachments))
		for i, id := range b.Attachments {
			ids[i] = Quote(id)
		}
		lines[lineAttachments] = ArrayOf(ids)
	}
	size := lineCount
	for _, line := range lines {
		size += len(line)
	}
	packed := make([]byte, 0, size)
	for _, line := range lines {
		packed = append(append(packed, line...), '\n')
	}
	return bytes.TrimRight(packed, "\n")
}

func textLine(text string) JSON {
	if text == "" {
		return nil
	}
	return Quote(text)
}

func valueLine(value JSON, empty string) JSON {
	if IsNull(value) || string(value) == empty {
		return nil
	}
	if bytes.IndexByte(value, '\n') >= 0 {
		// In JSON a line break can only be white space.
		return bytes.ReplaceAll(value, []byte("\n"), nil)
	}
	return value
}

// split returns the lines up to and including last.
func (p PackedBody) split(last int) (lines bodyLines) {
	for i := 0; i <= last && len(p) > 0; i++ {
		lines[i], p, _ = bytes.Cut(p, []byte("\n"))
	}
	return lines
}

// line returns one line.
func (p PackedBody) line(number int) (line JSON) {
	for range number + 1 {
		line, p, _ = bytes.Cut(p, []byte("\n"))
	}
	return line
}

// Unpack returns the body. Its JSON fields share p's memory.
func (p PackedBody) Unpack() Body {
	lines := p.split(lineCount - 1)
	return Body{
		Role: p.Role(), Status: p.Status(), Content: lines.text(), Author: p.Author(), Attachments: p.Attachments(),
		Parts: lines[lineParts], ToolCalls: lines[lineToolCalls],
		ToolCallID: StringOf(lines[lineToolCallID]), ToolName: StringOf(lines[lineToolName]),
		Provider: StringOf(lines[lineProvider]), Model: StringOf(lines[lineModel]),
		Stats: lines[lineStats], Metadata: lines[lineMetadata], Feedback: lines[lineFeedback], Extra: lines[lineExtra],
		ExternalID: StringOf(lines[lineExternalID]), ReplyTo: StringOf(lines[lineReplyTo]),
	}
}

func (l *bodyLines) text() string {
	if len(l[lineContent]) == 0 {
		return TextOfParts(l[lineParts])
	}
	return StringOf(l[lineContent])
}

// Role returns the body's role.
func (p PackedBody) Role() Role { return Role(StringOf(p.line(lineRole))) }

// Status returns the body's status.
func (p PackedBody) Status() Status {
	return cmp.Or(Status(StringOf(p.line(lineStatus))), StatusComplete)
}

// IsStreaming is a test of Status that is cheap enough for every message of a page.
func (p PackedBody) IsStreaming() bool {
	return bytes.HasPrefix(p[bytes.IndexByte(p, '\n')+1:], []byte(`"`+StatusStreaming+`"`))
}

// Author returns who spoke.
func (p PackedBody) Author() string { return StringOf(p.line(lineAuthor)) }

// Text returns the body's content.
func (p PackedBody) Text() string {
	lines := p.split(lineParts)
	return lines.text()
}

// HasToolResult reports whether the body answers a tool call, in OpenAI's way or Anthropic's.
func (p PackedBody) HasToolResult() bool {
	isResult := func(part JSON) bool { return ObjectOf(part).Text("type") == "tool_result" }
	return p.Role() == RoleTool || slices.ContainsFunc(ElementsOf(p.line(lineParts)), isResult)
}

// Metadata returns the caller's metadata, if any.
func (p PackedBody) Metadata() JSON { return p.line(lineMetadata) }

// Attachments returns the ids of the body's attachments.
func (p PackedBody) Attachments() (ids []string) {
	for _, id := range ElementsOf(p.line(lineAttachments)) {
		ids = append(ids, StringOf(id))
	}
	return ids
}

// bodyMembers gives each line its name in a reply, and its value when unset.
// A lite reply leaves out the heavy ones.
var bodyMembers = []struct {
	line          int
	prefix, unset string
	heavy         bool
}{
	{lineRole, `,"role":`, "null", false},
	{lineAuthor, `,"author":`, "null", false},
	{lineContent, `,"content":`, `""`, false},
	{lineParts, `,"parts":`, "null", true},
	{lineToolCalls, `,"tool_calls":`, "[]", true},
	{lineToolCallID, `,"tool_call_id":`, "null", false},
	{lineToolName, `,"tool_name":`, "null", false},
	{lineProvider, `,"provider":`, "null", false},
	{lineModel, `,"model":`, "null", false},
	{lineStats, `,"stats":`, "null", true},
	{lineMetadata, `,"metadata":`, "{}", true},
	{lineFeedback, `,"feedback":`, "null", false},
	{lineStatus, `,"status":`, `"complete"`, false},
	{lineExternalID, `,"external_id":`, "null", false},
	{lineReplyTo, `,"reply_to":`, "null", false},
	{lineExtra, `,"extra":`, "{}", true},
}

// AppendMembers appends the body, less its attachments, to a JSON object that
// already has a member.
func (p PackedBody) AppendMembers(dst []byte, lite bool) []byte {
	lines := p.split(lineCount - 1)
	if len(lines[lineContent]) == 0 && len(lines[lineParts]) > 0 {
		lines[lineContent] = Quote(lines.text())
	}
	for i := range bodyMembers {
		member := &bodyMembers[i]
		if lite && member.heavy {
			continue
		}
		dst = append(dst, member.prefix...)
		if value := lines[member.line]; len(value) > 0 {
			dst = append(dst, value...)
		} else {
			dst = append(dst, member.unset...)
		}
	}
	return dst
}
