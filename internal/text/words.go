// Package text splits text of any script into the words by which it is searched.
//
// The search index stores what this package yields. A change to it needs a
// migration that has every index rebuilt.
package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Word is one unit of text: a run of letters and digits, one character of a
// script that is written without spaces, or a symbol such as an emoji.
type Word struct {
	// Folded is the word without case or accents, and Stem is that without an English ending.
	Folded, Stem string
	// Start and End are the word's byte offsets in the text.
	Start, End int
	// Single is true for a character or a symbol, which is never a prefix.
	Single bool
	// Joined is true for a character that directly follows another.
	Joined bool
}

type class uint8

const (
	separator class = iota
	letter
	// character is of a script in which spaces do not mark the words.
	character
	symbol
	// mark belongs to whatever stands before it.
	mark
)

// unspaced includes Korean, which joins particles to its words.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func isAlphanumeric(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		if isAlphanumeric(byte(r)) {
			return letter
		}
		return separator
	case r == '\u200b', r == utf8.RuneError, r == 'ʼ':
		return separator
	case unicode.IsMark(r), unicode.Is(unicode.Cf, r), r == 'ﾞ', r == 'ﾟ', 0x1160 <= r && r <= 0x11ff:
		// The last three are halves of a kana or of a Korean syllable.
		return mark
	case unicode.IsLetter(r):
		if r == 'ー' || r == 'ｰ' || (r >= 0x0e00 && unicode.In(r, unspaced...)) {
			return character
		}
		return letter
	case unicode.IsNumber(r):
		return letter
	case unicode.Is(unicode.So, r) && (r < 0x2500 || r > 0x259f): // Box drawing is layout.
		return symbol
	}
	return separator
}

// Words yields the words of text in order. All punctuation separates, so that
// "example" finds example.com and "case" finds snake_case.
func Words(text string) iter.Seq[Word] { return WordsIf(text, nil) }

// WordsIf is Words without the runs of letters that wanted refuses by their offsets, which spares folding them.
func WordsIf(text string, wanted func(start, end int) bool) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		characterEnd := -1
		for start := 0; start < len(text); {
			kind, end := scan(text, start)
			if kind != separator && kind != mark && (wanted == nil || kind != letter || wanted(start, end)) {
				forms := formsOf(text[start:end])
				word := Word{Folded: forms.folded, Stem: forms.stem, Start: start, End: end, Single: kind != letter}
				if kind == character {
					word.Joined, characterEnd = start == characterEnd, end
				}
				if word.Folded != "" && !yield(word) {
					return
				}
			}
			start = end
		}
	}
}

// scan returns the class of the unit that starts at an offset, and its end.
func scan(text string, start int) (kind class, end int) {
	if text[start] < utf8.RuneSelf {
		for end = start; end < len(text) && isAlphanumeric(text[end]); {
			end++
		}
		if end == start {
			return separator, start + 1
		} else if end == len(text) || text[end] < utf8.RuneSelf {
			return letter, end
		}
	}
	r, size := utf8.DecodeRuneInString(text[start:])
	kind, end = classOf(r), start+size
	for kind != separator && end < len(text) {
		r, size = utf8.DecodeRuneInString(text[end:])
		if next := classOf(r); next != mark && (next != letter || kind != letter) {
			break
		}
		end += size
	}
	return kind, end
}
