package search

import (
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/text"
)

// query is what the search box asks for: every word, the last as a prefix,
// and quoted words in a row. No text is a syntax error.
type query struct {
	// clauses are the distinct terms that a document must have.
	clauses []clause
	// phrases are stems that must stand in a row. The index holds no
	// positions, so they are checked against each hit's text.
	phrases [][]string
	// words are the stems that must occur anywhere, besides the phrases and the prefix.
	words []string
	// last is the word that may be unfinished; its Folded is empty if there is none.
	last text.Word
}

// clause is a term or, with a prefix, that term or any that starts with the prefix.
type clause struct{ term, prefix string }

var quotationMarks = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "＂", `"`)

func parseQuery(typed string) *query {
	q := &query{}
	pieces := strings.Split(quotationMarks.Replace(typed), `"`)
	for i, piece := range pieces {
		words := slices.Collect(text.Words(piece))
		// A quotation mark that is never closed is only punctuation.
		if quoted := i%2 == 1 && i < len(pieces)-1; quoted {
			q.require(words)
			continue
		}
		isEnd := !slices.ContainsFunc(pieces[i+1:], hasWords)
		if last := len(words) - 1; isEnd && last >= 0 && !words[last].Single {
			q.last, words = words[last], words[:last]
		}
		q.requireLoose(words)
	}
	if q.last.Folded != "" {
		q.clauses = append(q.clauses, clause{term: q.last.Stem, prefix: q.last.Folded})
	}
	return q
}

func hasWords(piece string) bool {
	for range text.Words(piece) {
		return true
	}
	return false
}

// requireLoose takes words in any order, but characters that were typed without a space as a phrase.
func (q *query) requireLoose(words []text.Word) {
	for len(words) > 0 {
		length := 1
		for length < len(words) && words[length].Joined {
			length++
		}
		q.require(words[:length])
		words = words[length:]
	}
}

// require takes words that must stand in a row.
func (q *query) require(words []text.Word) {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = word.Stem
		switch {
		case word.Joined:
			q.addTerm(words[i-1].Folded + word.Folded)
		case i+1 == len(words) || !words[i+1].Joined:
			q.addTerm(word.Stem)
		}
	}
	switch {
	case len(stems) == 1 && !slices.Contains(q.words, stems[0]):
		q.words = append(q.words, stems[0])
	case len(stems) > 1 && !slices.ContainsFunc(q.phrases, func(p []string) bool { return slices.Equal(p, stems) }):
		q.phrases = append(q.phrases, stems)
	}
}

func (q *query) addTerm(term string) {
	if c := (clause{term: term}); !slices.Contains(q.clauses, c) {
		q.clauses = append(q.clauses, c)
	}
}

// match is a stretch of a text that meets one of a query's needs.
type match struct{ start, end, need int }

// maxMatches is how many matches of one need are kept to choose a snippet from.
const maxMatches = 50

// find returns where a text matches the query, in order of their ends, or nil
// unless it meets every need.
func (q *query) find(content string) []match {
	needs := make(map[string]int, len(q.words))
	for need, stem := range q.words {
		needs[stem] = need
	}
	counts := make([]int, len(q.words)+len(q.phrases), len(q.words)+len(q.phrases)+1)
	lastNeed, reach := len(counts), 0
	if q.last.Folded != "" {
		counts = append(counts, 0)
	}
	for _, phrase := range q.phrases {
		reach = max(reach, len(phrase))
	}
	var matches []match
	found := func(start, end, need int) {
		if counts[need]++; counts[need] <= maxMatches {
			matches = append(matches, match{start, end, need})
		}
	}
	var recent []text.Word
	for word := range text.Words(content) {
		if need, ok := needs[word.Stem]; ok {
			found(word.Start, word.End, need)
		}
		if q.completes(word) {
			found(word.Start, word.End, lastNeed)
		}
		if len(recent) > 2*reach {
			recent = recent[:copy(recent, recent[len(recent)-reach:])]
		}
		recent = append(recent, word)
		for i, phrase := range q.phrases {
			if from := len(recent) - len(phrase); from >= 0 && slices.EqualFunc(recent[from:], phrase, hasStem) {
				found(recent[from].Start, word.End, len(q.words)+i)
			}
		}
	}
	if slices.Contains(counts, 0) {
		return nil
	}
	return matches
}

func hasStem(word text.Word, stem string) bool { return word.Stem == stem }

// completes reports whether a word is what the query's last word may be the start of.
func (q *query) completes(word text.Word) bool {
	prefix := q.last.Folded
	return prefix != "" && (word.Stem == q.last.Stem || strings.HasPrefix(word.Folded, prefix) || strings.HasPrefix(word.Stem, prefix))
}
