package mirror

import (
	"encoding/hex"
	"regexp"
	"strings"
	"unicode"

	"github.com/hansard-db/hansard/internal/chat"
)

var (
	plainName = regexp.MustCompile(`^[a-z0-9_](?:[a-z0-9_.-]{0,98}[a-z0-9_])?$`)
	// deviceName matches what Windows takes for a device.
	deviceName = regexp.MustCompile(`^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)`)
)

// fileName makes one step of a path of an id. An id that is not a plain name
// becomes a likeness of it and a hash, so that no two meet, even where case is ignored.
func fileName(id string) string {
	if plainName.MatchString(id) && !deviceName.MatchString(id) {
		return id
	}
	words := strings.FieldsFunc(strings.ToLower(chat.Truncate(id, 40)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words, "-") + "~" + hex.EncodeToString(chat.Digest([]byte(id))[:8])
}
