package facts

import (
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/text"
)

// nearShare is how much of the longer of two near-duplicates the shorter must have.
const nearShare = 0.8

var (
	fillers = setOf(`a an the that just very really also quite do does s`)
	// reversers change what a sentence says, however few they are.
	reversers = setOf(`not no never t nor without except unless used was were formerly former ex only stopped until if longer`)
)

// Wording is a text's words in order, without case, endings, punctuation or fillers.
type Wording []string

// WordingOf returns a text's wording. Words that reverse it, and numbers, start with "!".
func WordingOf(content string) (w Wording) {
	for word := range text.Words(content) {
		switch {
		case reversers[word.Folded], strings.ContainsAny(word.Folded, "0123456789"):
			w = append(w, "!"+word.Folded)
		case !fillers[word.Folded]:
			w = append(w, word.Stem)
		}
	}
	return w
}

// Covers reports whether w says all that another says, in the same order, and little more.
func (w Wording) Covers(other Wording) bool {
	if len(other) == 0 || len(other) > len(w) || float64(len(other)) < nearShare*float64(len(w)) {
		return false
	}
	for _, word := range w {
		if len(other) > 0 && other[0] == word {
			other = other[1:]
		} else if word[0] == '!' {
			return false
		}
	}
	return len(other) == 0
}

// Mentions reports whether a text has some form of each of a description's telling words.
func Mentions(content, description string) bool {
	has, wanted := Topics(content), Topics(description)
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(stem string) bool {
		return !slices.ContainsFunc(text.Kin(stem), func(form string) bool { return slices.Contains(has, form) })
	})
}
