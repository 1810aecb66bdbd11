package chat

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// MaxIDBytes is the longest id, key or label.
const MaxIDBytes = 256

// DefaultNamespace is a conversation's namespace unless it names another.
const DefaultNamespace = "default"

// SharedUser owns the entries that every user of its tenant can recall.
const SharedUser = "_shared"

// idAlphabet sorts as its values do, so generated ids sort by age.
var idAlphabet = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// NewID returns a fresh id: the millisecond, then 52 random bits. Ids made
// close in time lie close in an index.
func NewID(prefix string) string {
	var raw [13]byte
	binary.BigEndian.PutUint64(raw[:], uint64(time.Now().UnixMilli())<<16)
	rand.Read(raw[6:])
	return prefix + "_" + idAlphabet.EncodeToString(raw[:])[:20]
}

// DerivedID returns an id that is the same whenever its parts are.
func DerivedID(prefix string, parts ...[]byte) string {
	return prefix + "_" + idAlphabet.EncodeToString(Digest(parts...)[:15])
}

// Digest hashes a sequence of parts; moving a boundary changes the result.
func Digest(parts ...[]byte) []byte {
	hash := sha256.New()
	var length [8]byte
	for _, part := range parts {
		binary.BigEndian.PutUint64(length[:], uint64(len(part)))
		hash.Write(length[:])
		hash.Write(part)
	}
	return hash.Sum(nil)
}

// CheckID accepts what may be an id or a key.
func CheckID(field, id string) error {
	switch id {
	case "":
		return Invalid(field, "is empty; give 1 to %d bytes of text", MaxIDBytes)
	case ".", "..":
		return Invalid(field, "%q cannot stand in a URL path; choose another", id)
	}
	return CheckLabel(field, id)
}

// CheckLabel accepts a short line of text, which may be empty.
func CheckLabel(field, label string) error {
	switch {
	case len(label) > MaxIDBytes:
		return Invalid(field, "has %d bytes; use at most %d", len(label), MaxIDBytes)
	case !utf8.ValidString(label):
		return Invalid(field, "is not valid UTF-8; encode it as UTF-8")
	case strings.ContainsFunc(label, unicode.IsControl):
		return Invalid(field, "%q holds a control character; remove it", Excerpt(label))
	}
	return nil
}

// CheckNamespace accepts labels joined by dots.
func CheckNamespace(field, namespace string) error {
	if err := CheckID(field, namespace); err != nil {
		return err
	}
	for label := range strings.SplitSeq(namespace, ".") {
		if label == "" {
			return Invalid(field, "%q has an empty label; write labels joined by single dots, as in work.notes", namespace)
		}
	}
	return nil
}

// InNamespace reports whether namespace is ancestor or lies below it.
func InNamespace(namespace, ancestor string) bool {
	rest, ok := strings.CutPrefix(namespace, ancestor)
	return ok && (rest == "" || rest[0] == '.')
}

// Truncate returns at most the first n characters of text.
func Truncate(text string, n int) string {
	for offset := range text {
		if n == 0 {
			return text[:offset]
		}
		n--
	}
	return text
}

// ID is an id or a label in a request, where a JSON integer stands for its digits.
type ID string

// UnmarshalJSON implements json.Unmarshaler.
func (id *ID) UnmarshalJSON(data []byte) error {
	switch value := JSON(data); {
	case value.Kind() == '"', IsNull(value):
		*id = ID(StringOf(value))
	case value.Kind() == '0' && !strings.ContainsAny(string(value), ".eE"):
		*id = ID(value)
	default:
		return Errorf(CodeInvalid, "must be a string or an integer")
	}
	return nil
}
