package attachments

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// scheme starts the string that stands in a message's parts for a file's bytes.
const scheme = "attachment:"

// mediaParts are the types of part whose purpose is to carry a file. In them,
// base64 that does not decode is the caller's mistake; elsewhere it is text.
var mediaParts = []string{"image_url", "image", "file", "document", "input_image", "input_file", "input_audio"}

// verbatim names the members that hold what a person or a model wrote.
var verbatim = []string{"text", "thinking", "input", "arguments", "args"}

// MayHoldInline is false for parts in which MoveInline would find nothing.
func MayHoldInline(parts chat.JSON) bool {
	return bytes.Contains(parts, []byte("base64")) || bytes.Contains(parts, []byte(`data"`)) || bytes.Contains(parts, []byte(`"image`))
}

// MoveInline receives the base64 in a message's parts, and returns the parts
// with "attachment:ID" in its place.
func (st *Staging) MoveInline(conversationID string, parts chat.JSON) (chat.JSON, error) {
	if !MayHoldInline(parts) {
		return parts, nil
	}
	elements := chat.ElementsOf(parts)
	for i, part := range elements {
		mover := inlineMover{staging: st, conversationID: conversationID, strict: slices.Contains(mediaParts, chat.ObjectOf(part).Text("type"))}
		moved, err := mover.value(part)
		if err != nil {
			return nil, chat.Within(fmt.Sprintf("parts[%d]", i), err)
		}
		elements[i] = moved
	}
	return chat.ArrayOf(elements), nil
}

type inlineMover struct {
	staging        *Staging
	conversationID string
	strict         bool
}

func (m inlineMover) value(value chat.JSON) (_ chat.JSON, err error) {
	switch value.Kind() {
	case '[':
		elements := chat.ElementsOf(value)
		for i := range elements {
			if elements[i], err = m.value(elements[i]); err != nil {
				return nil, err
			}
		}
		return chat.ArrayOf(elements), nil
	case '{':
		return m.object(chat.ObjectOf(value))
	}
	return value, nil
}

func (m inlineMover) object(object chat.Object) (_ chat.JSON, err error) {
	for i, member := range object {
		switch {
		case slices.Contains(verbatim, member.Name):
		case member.Value.Kind() == '"':
			object[i].Value, err = m.text(object, member)
		default:
			object[i].Value, err = m.value(member.Value)
		}
		if err != nil {
			return nil, chat.Within(member.Name, err)
		}
	}
	return object.JSON(), nil
}

// text moves a string if it is a data URL, or bare base64 beside its media type.
func (m inlineMover) text(object chat.Object, member chat.Member) (chat.JSON, error) {
	mayBeBare := member.Name == "data" || member.Name == "image" || member.Name == "file_data" || (member.Name == "result" && isGenerated(object))
	if !mayBeBare && !bytes.HasPrefix(member.Value, []byte(`"data:`)) {
		return member.Value, nil
	}
	prefix, mediaType, encoded := SplitDataURL(chat.StringOf(member.Value))
	if prefix == "" {
		var bare bool
		// A colon is never in base64, and always in a URL or an "attachment:ID".
		if mediaType, bare = bareBase64Type(object, member.Name); !mayBeBare || !bare || encoded == "" || strings.Contains(encoded, ":") {
			return member.Value, nil
		}
	}
	open, err := FromBase64(encoded)
	if err != nil {
		if m.strict {
			return nil, err
		}
		return member.Value, nil
	}
	name := cmp.Or(object.Text("filename"), object.Text("name"))
	caption := cmp.Or(object.Text("revised_prompt"), object.Text("prompt"), object.Text("caption"), object.Text("alt"))
	id, err := m.staging.add(m.conversationID, chat.FileDraft{Name: name, Caption: chat.Truncate(caption, chat.MaxTitleBytes), MIMEType: mediaType, Open: open}, prefix)
	return chat.Quote(scheme + id), err
}

// isGenerated reports whether a part is an image that OpenAI's Responses API made.
func isGenerated(part chat.Object) bool { return part.Text("type") == "image_generation_call" }

// bareBase64Type reports whether an object says that a member of it is base64, and of what.
func bareBase64Type(object chat.Object, member string) (mediaType string, bare bool) {
	mediaType = cmp.Or(object.Text("media_type"), object.Text("mediaType"), object.Text("mimeType"), object.Text("mime_type"))
	switch kind := object.Text("type"); {
	case kind == "text", strings.HasPrefix(kind, "data-"):
		// Anthropic's plain text documents, and the AI SDK's custom data.
		return "", false
	case kind == "base64", member == "file_data", member == "image" && kind == "image", isGenerated(object):
		return mediaType, true
	case mediaType == "" && kind == "" && len(object) == 2 && object.Text("format") != "":
		return "audio/" + object.Text("format"), true
	}
	return mediaType, mediaType != ""
}

// SplitDataURL splits "data:TYPE;base64,DATA". Other text comes back whole, as encoded.
func SplitDataURL(text string) (prefix, mediaType, encoded string) {
	head, rest, _ := strings.Cut(text, ",")
	if !strings.HasPrefix(head, "data:") || !strings.HasSuffix(head, ";base64") || len(head) == len(text) || len(head) > 2*chat.MaxIDBytes {
		return "", "", text
	}
	return head + ",", strings.TrimSuffix(strings.TrimPrefix(head, "data:"), ";base64"), rest
}

// FromBase64 decodes either alphabet, padded or not, for chat.FileDraft.Open.
func FromBase64(encoded string) (func() (io.ReadCloser, error), error) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(encoded, "-_") {
		encoding = base64.RawURLEncoding
	}
	data, err := encoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if err != nil {
		return nil, chat.Errorf(chat.CodeInvalid, "is not valid base64 (%v)", err)
	}
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }, nil
}

// Referenced returns the ids that parts name as "attachment:ID", in order.
func Referenced(parts chat.JSON) (ids []string) {
	Substitute(parts, func(_, id string) chat.JSON { ids = append(ids, id); return nil })
	return ids
}

// Substitute returns a value with each "attachment:ID" in it replaced, unless
// replace returns nothing. replace is also given the name of the member.
func Substitute(value chat.JSON, replace func(member, id string) chat.JSON) chat.JSON {
	if !bytes.Contains(value, []byte(`"`+scheme)) {
		return value
	}
	if elements := chat.ElementsOf(value); elements != nil {
		for i := range elements {
			elements[i] = Substitute(elements[i], replace)
		}
		return chat.ArrayOf(elements)
	}
	members := chat.ObjectOf(value)
	for i, member := range members {
		if slices.Contains(verbatim, member.Name) {
			continue
		}
		if id, ok := IDIn(chat.StringOf(member.Value)); !ok {
			members[i].Value = Substitute(member.Value, replace)
		} else if replacement := replace(member.Name, id); replacement != nil {
			members[i].Value = replacement
		}
	}
	if members == nil {
		return value
	}
	return members.JSON()
}

// IDIn returns the id in "attachment:ID".
func IDIn(reference string) (id string, ok bool) {
	id, ok = strings.CutPrefix(reference, scheme)
	return id, ok && chat.CheckID("", id) == nil
}
