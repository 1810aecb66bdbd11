package facts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	maxSlugBytes = 100
	// slugWords is how many words of its content name an entry that has no title.
	slugWords = 8
)

// families lists, after each family's name, the kinds and words that point to it.
var families = [][]string{
	{"bug", "bugfix", "fix", "fixed", "hotfix", "incident", "regression", "crash", "panic", "error"},
	{"architecture", "design", "adr", "refactor", "schema"},
	{"decision", "decided", "chose", "tradeoff"},
	{"pattern", "convention", "guideline", "procedure"},
	{"config", "configuration", "setup", "infra", "infrastructure", "ci", "environment"},
	{"discovery", "discovered", "found", "investigation", "root_cause"},
	{"learning", "learned", "learn", "lesson", "insight"},
	{"session", "session_summary", "episode"},
}

func familyOf(words ...string) string {
	for _, family := range families {
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(family, word) }) {
			return family[0]
		}
	}
	return ""
}

func slugParts(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(strings.ReplaceAll(Redact(text), Redacted, " "))), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
}

// TopicKey returns "family/slug", the same for the same topic. The kind decides the family, or else the words do.
func TopicKey(kind, title, content string) string {
	words, body := slugParts(title), slugParts(chat.Truncate(content, 1000))
	family := cmp.Or(familyOf(strings.ToLower(strings.TrimSpace(kind))), familyOf(words...), familyOf(body...), "topic")
	if len(words) == 0 {
		words = body[:min(len(body), slugWords)]
	}
	if len(words) > 1 && words[0] == family {
		words = words[1:]
	}
	slug := strings.Join(words, "-")
	if len(slug) > maxSlugBytes {
		slug = strings.TrimRight(strings.ToValidUTF8(slug[:maxSlugBytes], ""), "-")
	}
	return family + "/" + cmp.Or(slug, "general")
}
