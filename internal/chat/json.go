package chat

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON is a caller's value, kept as valid, compact text so that its key order
// and its digits survive. Empty means absent.
type JSON = jsontext.Value

// IsNull reports whether a value is absent or null.
func IsNull(value JSON) bool { return len(value) == 0 || string(value) == "null" }

// OrEmptyObject returns {} for an absent value.
func OrEmptyObject(value JSON) JSON {
	if IsNull(value) {
		return JSON("{}")
	}
	return value
}

// AppendString appends text as a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendString(dst []byte, text string) []byte {
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}

// Quote returns text as a JSON string.
func Quote(text string) JSON { return AppendString(make([]byte, 0, len(text)+8), text) }

// StringOf returns the text of a JSON string, and "" for any other value.
func StringOf(value JSON) string {
	if value.Kind() != '"' {
		return ""
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(value)), value)
	return string(text)
}

// ScalarText returns a string's text, and any other value as it is written.
func ScalarText(value JSON) string {
	if value.Kind() == '"' {
		return StringOf(value)
	}
	return string(value)
}

// Member is one name and value of a JSON object.
type Member struct {
	Name  string
	Value JSON
}

// Object is a JSON object in its caller's order.
type Object []Member

// ObjectOf splits an object into members, which share its memory. Any other
// value has none.
func ObjectOf(value JSON) Object {
	if value.Kind() != '{' {
		return nil
	}
	children := childrenOf(value)
	object := make(Object, 0, len(children)/2)
	for i := 0; i+1 < len(children); i += 2 {
		object = append(object, Member{StringOf(children[i]), children[i+1]})
	}
	return object
}

// ElementsOf splits an array into elements, which share its memory. Any other
// value has none.
func ElementsOf(value JSON) []JSON {
	if value.Kind() != '[' {
		return nil
	}
	return childrenOf(value)
}

func newLenientDecoder(value JSON) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func childrenOf(container JSON) (children []JSON) {
	decoder := newLenientDecoder(container)
	if _, err := decoder.ReadToken(); err != nil {
		return nil
	}
	for kind := decoder.PeekKind(); kind != '}' && kind != ']'; kind = decoder.PeekKind() {
		child, err := decoder.ReadValue()
		if err != nil {
			break
		}
		end := int(decoder.InputOffset())
		children = append(children, container[end-len(child):end:end])
	}
	return children
}

// ArrayOf joins elements into an array.
func ArrayOf(elements []JSON) JSON {
	array := JSON{'['}
	for i, element := range elements {
		if i > 0 {
			array = append(array, ',')
		}
		array = append(array, element...)
	}
	return append(array, ']')
}

// Get returns a member's value, or nothing.
func (o Object) Get(name string) JSON {
	for _, member := range o {
		if member.Name == name {
			return member.Value
		}
	}
	return nil
}

// Text returns a member's text if it is a string, else "".
func (o Object) Text(name string) string { return StringOf(o.Get(name)) }

// With returns the object with a member set, in place if it was there.
func (o Object) With(name string, value JSON) Object {
	for i := range o {
		if o[i].Name == name {
			changed := slices.Clone(o)
			changed[i].Value = value
			return changed
		}
	}
	return append(slices.Clip(o), Member{name, value})
}

// Without returns the object less the named members.
func (o Object) Without(names ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return slices.Contains(names, m.Name) })
}

// JSON joins the members. Those without a value are left out.
func (o Object) JSON() JSON {
	object := JSON{'{'}
	for _, member := range o {
		if len(member.Value) == 0 {
			continue
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		object = append(append(AppendString(object, member.Name), ':'), member.Value...)
	}
	return append(object, '}')
}

// MergePatch applies a JSON merge patch (RFC 7396). Members that stay keep
// their place and their digits; new ones follow in the patch's order.
func MergePatch(target, patch JSON) JSON {
	if patch.Kind() != '{' {
		return patch
	}
	merged := ObjectOf(target)
	places := make(map[string]int, len(merged))
	for i, member := range merged {
		places[member.Name] = i
	}
	for _, change := range ObjectOf(patch) {
		place, present := places[change.Name]
		if !present {
			place = len(merged)
			merged = append(merged, Member{Name: change.Name})
		}
		if IsNull(change.Value) {
			merged[place].Value = nil
		} else {
			merged[place].Value = MergePatch(merged[place].Value, change.Value)
		}
	}
	return merged.JSON()
}

// HasMembers reports whether an object has each named top-level member with
// the given text; numbers and booleans match as they are written.
func HasMembers(object JSON, wanted map[string]string) bool {
	if len(wanted) == 0 {
		return true
	}
	members := ObjectOf(object)
	for name, text := range wanted {
		if value := members.Get(name); value == nil || ScalarText(value) != text {
			return false
		}
	}
	return true
}

// Optional is a request field that tells absent from null from a value.
type Optional[T any] struct {
	Value T
	// Set is true when the field was sent, even as null.
	Set  bool
	Null bool
}

// Some returns an Optional that holds value.
func Some[T any](value T) Optional[T] { return Optional[T]{Value: value, Set: true} }

// Given reports whether the field was sent with a value.
func (o Optional[T]) Given() bool { return o.Set && !o.Null }

// Patch applies the field to target: absent leaves it, and null resets it to
// fallback.
func (o Optional[T]) Patch(target *T, fallback T) {
	switch {
	case o.Null:
		*target = fallback
	case o.Set:
		*target = o.Value
	}
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (o *Optional[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	o.Set = true
	if o.Null = decoder.PeekKind() == 'n'; o.Null {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, &o.Value)
}

// PatchObject applies a merge patch to a stored object such as metadata. An
// object left without members is absent.
func PatchObject(target JSON, patch Optional[JSON]) JSON {
	if !patch.Set {
		return target
	}
	if merged := MergePatch(target, patch.Value); len(merged) > len("{}") && !patch.Null {
		return merged
	}
	return nil
}

// CheckObject accepts an object of at most limit bytes, or nothing.
func CheckObject(field string, value JSON, limit int64) error {
	if !IsNull(value) && value.Kind() != '{' {
		return Invalid(field, "must be a JSON object")
	}
	return CheckSize(field, len(value), limit)
}

// Nullable is text that is null in JSON when it is empty.
type Nullable string

// MarshalJSON implements json.Marshaler.
func (n Nullable) MarshalJSON() ([]byte, error) { return n.AppendJSON(nil), nil }

// AppendJSON appends the text as a JSON string, or null.
func (n Nullable) AppendJSON(dst []byte) []byte {
	if n == "" {
		return append(dst, "null"...)
	}
	return AppendString(dst, string(n))
}
