package main

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

var plainStopwords = strings.Fields(`a an and are as at be been by can could did do does for from had has have he her his how i if in is it its me my
	of on or s she should that the their them they this to was we were what when where which who why will with would you your`)

// bm25 is the plain baseline for recall: any word, with stems and stopwords.
type bm25 struct {
	turns   []turn
	counts  []map[string]float64
	lengths []float64
	mean    float64
	holders map[string]float64
}

func stemsOf(text string) map[string]float64 {
	counts := map[string]float64{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !slices.Contains(plainStopwords, word) {
			env := snowballstem.NewEnv(word)
			english.Stem(env)
			counts[env.Current()]++
		}
	}
	return counts
}

func newBM25(turns []turn) *bm25 {
	index := &bm25{turns: turns, holders: map[string]float64{}}
	for _, t := range turns {
		counts, length := stemsOf(t.Content), 0.0
		for stem, count := range counts {
			index.holders[stem]++
			length += count
		}
		index.counts, index.lengths, index.mean = append(index.counts, counts), append(index.lengths, length), index.mean+length/float64(len(turns))
	}
	return index
}

// top returns the ids of the best turns.
func (index *bm25) top(query string, limit int) (ids []string) {
	const k1, b = 1.2, 0.75
	scores, order := make([]float64, len(index.turns)), make([]int, len(index.turns))
	for stem := range stemsOf(query) {
		idf := math.Log(1 + (float64(len(index.turns))-index.holders[stem]+0.5)/(index.holders[stem]+0.5))
		for i, counts := range index.counts {
			scores[i], order[i] = scores[i]+idf*counts[stem]/(counts[stem]+k1*(1-b+b*index.lengths[i]/index.mean)), i
		}
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(scores[y], scores[x]) })
	for _, i := range order[:min(limit, len(order))] {
		ids = append(ids, index.turns[i].ID)
	}
	return ids
}
