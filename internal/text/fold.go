package text

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxWordBytes is as much of a word as counts; it holds a SHA-256 in hex.
const maxWordBytes = 64

// plainLetters maps the letters whose stroke or ligature Unicode does not decompose.
var plainLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th")

// Fold returns text without case, accents or differences of width. Marks that
// are a script's vowels, as in Hindi and Thai, stay.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	decomposed := norm.NFKD.String(cases.Fold().String(norm.NFKD.String(text)))
	return norm.NFC.String(plainLetters.Replace(strings.Map(dropAccent, decomposed)))
}

func dropAccent(r rune) rune {
	isAccent := 0x0300 <= r && r <= 0x036f
	isPointing := 0x0591 <= r && r <= 0x06ff && (unicode.Is(unicode.Mn, r) || r == 'ـ') // Hebrew and Arabic
	if isAccent || isPointing || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return r
}

// FoldLine is Fold with each run of spaces and control characters made one space.
func FoldLine(text string) string {
	return strings.Join(strings.FieldsFunc(Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

type forms struct{ word, folded, stem string }

// memo holds the forms of recent words, one for each hash: most words recur,
// and stemming is the slow part of indexing.
var (
	memo     [1 << 16]atomic.Pointer[forms]
	memoSeed = maphash.MakeSeed()
)

func formsOf(word string) *forms {
	word = clip(word, 4*maxWordBytes)
	slot := &memo[maphash.String(memoSeed, word)%uint64(len(memo))]
	if known := slot.Load(); known != nil && known.word == word {
		return known
	}
	found := &forms{word: strings.Clone(word)} // The memo must not pin the whole text.
	found.folded = clip(Fold(found.word), maxWordBytes)
	if found.stem = found.folded; len(found.folded) > 2 && isASCII(found.folded) {
		env := snowballstem.NewEnv(found.folded)
		english.Stem(env)
		found.stem = env.Current()
	}
	slot.Store(found)
	return found
}

// clip cuts text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
