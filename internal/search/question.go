package search

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hansard-db/hansard/internal/text"
)

const (
	// maxConcepts bounds the cost of a long message that is used as a question.
	maxConcepts = 48
	// minPrefix is the shortest stem that longer words count towards.
	minPrefix = 4
	// kindredShare is what such a longer word counts, beside the word itself.
	kindredShare = 0.25
	// relatedShare is what a synonym or an example counts.
	relatedShare = 0.5
)

var (
	asksWhen     = regexp.MustCompile(`^(?:\S+ ){0,2}?(?:when|how long|(?:what|which) (?:year|month|day|date|time))\b`)
	asksForRecap = regexp.MustCompile(`\b(?:summar(?:y|i[sz]e)|sum up|recap|overview|rundown)\b`)
	// asksOfAssistant matches a question about what the assistant has said, and not a request such as "can you suggest".
	asksOfAssistant = regexp.MustCompile(`\b(?:(?:did|had|have) you\b|you(?:'ve| have| had)? (?:\w+ly )?(?:\w{2,}ed|said|told|gave|wrote|made|sent|taught)\b|` +
		`your (?:\w+ )?(?:advice|answer|suggestion|recommendation|explanation|idea|plan|tip|example)s?\b)`)
)

// framing holds the stems with which people ask about a chat, and which seldom stand in the answer.
var framing = strings.Fields("mention describ accord convers discuss like remind rememb chat summari summar recap overview rundown recent thing way across throughout") //nolint:misspell // They are stems.

// asking holds the first forms of the words with which people ask after a person.
var asking = strings.Fields("say tell know talk think write ask")

// question is what recall makes of a query.
type question struct {
	concepts []concept
	// speakers are the authors that it names, in order.
	speakers                                []string
	period                                  *period
	asksWhen, asksOfAssistant, asksForRecap bool

	// places gives the concept of each stem. It and openings are made when a text is first read.
	places   map[string]int
	openings text.Openings
}

// concept is one thing that a question is about: any of a word's forms, or two characters in a row.
type concept struct {
	stems []string
	// prefix, if set, is a stem that longer words may start with.
	prefix string
	// related are the stems, in order, of words that may stand for it.
	related []string
}

// weight says what an occurrence of an index term is worth to the concept.
func (c *concept) weight(term string) float32 {
	switch {
	case slices.Contains(c.stems, term):
		return 1
	case c.prefix != "" && strings.HasPrefix(term, c.prefix) && !strings.HasSuffix(term, spelled):
		return kindredShare
	}
	if _, found := slices.BinarySearch(c.related, term); found {
		return relatedShare
	}
	return 0
}

func (c *concept) ranges() (ranges []termRange) {
	for _, stem := range slices.Concat(c.stems, c.related) {
		if c.prefix == "" || !strings.HasPrefix(stem, c.prefix) {
			ranges = append(ranges, exactly(stem))
		}
	}
	if c.prefix != "" {
		ranges = append(ranges, startingWith(c.prefix))
	}
	return ranges
}

// readQuestion takes dates and the names of known authors out of a query, and keeps its other telling words.
func readQuestion(query string, authors []string, now time.Time) *question {
	folded := strings.ReplaceAll(text.FoldLine(query), "’", "'")
	q := &question{asksWhen: asksWhen.MatchString(folded), asksForRecap: asksForRecap.MatchString(folded), asksOfAssistant: asksOfAssistant.MatchString(folded)}
	q.period, folded = cutPeriod(folded, now)
	names, words := namesOf(authors), slices.Collect(text.Words(folded))
	var named []text.Word
	for i, word := range words {
		switch bearers := names[word.Folded]; {
		case bearers != nil:
			q.speakers, named = append(q.speakers, bearers...), append(named, word)
		case word.Joined:
			q.add(concept{stems: []string{words[i-1].Folded + word.Folded}})
			q.addWord(word)
		case !text.IsStopword(word.Folded) && !slices.Contains(framing, word.Stem):
			q.addWord(word)
		}
	}
	switch onlyAsks := !slices.ContainsFunc(q.concepts, func(c concept) bool { return !slices.Contains(asking, c.stems[0]) }); {
	case q.period != nil:
	case named != nil && onlyAsks:
		// "What did Ann say?" has nothing to go by but who spoke, and who is spoken of.
		q.concepts = nil
		for _, word := range named {
			q.addWord(word)
		}
		for _, speaker := range q.speakers {
			q.add(concept{stems: []string{authorFacet + speaker}})
		}
	case len(q.concepts) == 0:
		for _, word := range words {
			q.addWord(word)
		}
	}
	return q
}

// namesOf lists the authors by each word of their names. A number or a common word is not taken for a name.
func namesOf(authors []string) map[string][]string {
	names := map[string][]string{}
	for _, author := range authors {
		for word := range text.Words(author) {
			if !word.Single && !text.IsStopword(word.Folded) && strings.Trim(word.Folded, "0123456789") != "" {
				names[word.Folded] = append(names[word.Folded], author)
			}
		}
	}
	return names
}

func (q *question) addWord(word text.Word) {
	c := concept{stems: text.Kin(word.Stem), related: text.Related(word.Stem)}
	if !word.Single && len(word.Stem) >= minPrefix {
		c.prefix = word.Stem
	}
	q.add(c)
}

func (q *question) add(c concept) {
	if len(q.concepts) < maxConcepts && !slices.ContainsFunc(q.concepts, func(known concept) bool { return known.stems[0] == c.stems[0] }) {
		q.concepts = append(q.concepts, c)
	}
}

// placeStems lets a concept's own stem prevail over the same as another's relative.
func (q *question) placeStems() {
	q.places = map[string]int{}
	for i, c := range q.concepts {
		for _, stem := range c.related {
			q.places[stem] = i
		}
	}
	for i, c := range q.concepts {
		for _, stem := range c.stems {
			q.places[stem] = i
		}
	}
	for stem := range q.places {
		q.openings.Add(stem)
	}
}

// find returns where a text has the question's concepts, and whether two that follow each other in the question do so there.
// It stops at the first word past an offset.
func (q *question) find(content string, through int) (matches []match, together bool) {
	if q.places == nil {
		q.placeStems()
	}
	previous, counts := -2, make([]int, len(q.concepts))
	matters := func(start, end int) bool {
		return previous >= 0 || start > through || q.openings.Admit(content[start:end])
	}
	for word := range text.WordsIf(content, matters) {
		place, ok := q.places[word.Stem]
		switch {
		case word.Start > through:
			return matches, together
		case ok:
			together = together || place == previous+1
			if previous, counts[place] = place, counts[place]+1; counts[place] <= maxMatches {
				matches = append(matches, match{word.Start, word.End, place})
			}
		case !text.IsStopword(word.Folded):
			previous = -2
		}
	}
	return matches, together
}
