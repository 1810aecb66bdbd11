package facts

import (
	"math"
	"strings"

	"github.com/hansard-db/hansard/internal/text"
)

const (
	baseImportance = 0.4
	// A text gains up to lengthImportance, which it has at fullWords.
	lengthImportance, fullWords = 0.1, 40
	importanceBytes             = 4 << 10
)

var importanceCues = []struct {
	worth float64
	words map[string]bool
}{
	{0.25, setOf(`remember important critical crucial essential urgent allergic allergy`)},
	{0.2, setOf(`decided decision agreed chose chosen settled`)},
	{0.2, setOf(`deadline deadlines due expires`)},
	{0.1, setOf(`always never must prefer prefers favorite favourite birthday`)},
}

var importanceCueOf = func() map[string]int {
	cueOf := map[string]int{}
	for i, cue := range importanceCues {
		for word := range cue.words {
			cueOf[word] = i
		}
	}
	return cueOf
}()

// Importance is from 0.4 to 1, by a text's cues and its length.
func Importance(content string) float64 {
	importance, words, met := baseImportance, 0, 0
	for word := range text.Words(strings.ToValidUTF8(content[:min(len(content), importanceBytes)], "")) {
		words++
		if i, ok := importanceCueOf[word.Folded]; ok && met&(1<<i) == 0 {
			importance, met = importance+importanceCues[i].worth, met|1<<i
		}
	}
	return math.Round(100*min(1, importance+lengthImportance*float64(min(words, fullWords))/fullWords)) / 100
}
