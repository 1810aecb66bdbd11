package search

import (
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/repository"
)

// prefixShare is what a word that only starts with the prefix counts, beside the word itself.
const prefixShare = 0.5

// candidate is a document that has every term of a query.
type candidate struct {
	docInfo
	// frequencies has one for each of the query's clauses.
	frequencies []float32
	score       float64
}

// gatherer finds a query's candidates, and the statistics to rank them by.
type gatherer struct {
	clauses []clause
	// facets must be met too, but do not count towards the score.
	facets  []string
	sieve   *sieve
	changes *changes

	candidates []candidate
	// docs and words size the user's collection; holders counts the documents that meet each clause.
	docs, words int64
	holders     []int64
}

// occurrence is how often a clause occurs in a segment's nth document.
type occurrence struct {
	doc       int32
	frequency float32
}

// fromRows takes in documents that are in no segment.
func (g *gatherer) fromRows(docs []document) {
	places, last := make(map[string]int, len(g.clauses)), len(g.clauses)-1
	for i, c := range g.clauses {
		if c.prefix == "" {
			places[c.term] = i
		}
	}
	open, completions := g.clauses[last], map[string]float32{}
	for i := range docs {
		frequencies := make([]float32, len(g.clauses))
		clear(completions)
		words := eachTerm(docs[i].text, func(term string) {
			if place, ok := places[term]; ok {
				frequencies[place]++
			}
			if share := open.share(term); share > 0 {
				completions[term] += share
				frequencies[last] = max(frequencies[last], completions[term])
			}
		})
		g.docs, g.words = g.docs+1, g.words+int64(words)
		for place, frequency := range frequencies {
			if frequency > 0 {
				g.holders[place]++
			}
		}
		if info := infoOf(&docs[i], words); !slices.Contains(frequencies, 0) && g.sieve.admits(info) {
			g.candidates = append(g.candidates, candidate{docInfo: info, frequencies: frequencies})
		}
	}
}

// share says what an occurrence of a term is worth to a clause with a prefix.
func (c clause) share(term string) float32 {
	switch {
	case c.prefix == "":
		return 0
	case term == c.term:
		return 1
	case strings.HasPrefix(term, c.prefix):
		return prefixShare
	}
	return 0
}

func (c clause) ranges() []termRange {
	if c.prefix == "" {
		return []termRange{exactly(c.term)}
	}
	return []termRange{exactly(c.term), startingWith(c.prefix)}
}

// fromSegments takes in the segments' documents. It reads their term pages in
// one query, and the pages of the documents that matched in another.
func (g *gatherer) fromSegments(ctx context.Context, tx *repository.Tx, segments []*segment) error {
	all := slices.Clone(g.clauses)
	for _, facet := range g.facets {
		all = append(all, clause{term: facet})
	}
	var set pageSet
	for _, s := range segments {
		for _, c := range all {
			for _, r := range c.ranges() {
				from, to := s.termPages(r)
				set.want(s, from, to)
			}
		}
	}
	if err := set.fetch(ctx, tx); err != nil {
		return err
	}
	matched := make([][]numbered, len(segments))
	for i, s := range segments {
		var err error
		if matched[i], err = g.match(s, &set, all); err != nil {
			return err
		}
		for _, m := range matched[i] {
			set.want(s, m.page(), m.page()+1)
		}
	}
	if err := set.fetch(ctx, tx); err != nil {
		return err
	}
	for i, s := range segments {
		if err := g.identify(s, &set, matched[i]); err != nil {
			return err
		}
	}
	return nil
}

// numbered is a candidate that is known only by its number in a segment.
type numbered struct {
	doc         int32
	frequencies []float32
}

func (n numbered) page() int { return int(n.doc) / docsPerPage }

// match returns the live documents of a segment that meet every clause.
func (g *gatherer) match(s *segment, set *pageSet, clauses []clause) (matched []numbered, err error) {
	g.docs, g.words = g.docs+s.Docs, g.words+s.Words
	lists, rarest := make([][]occurrence, len(clauses)), 0
	for i, c := range clauses {
		if lists[i], err = occurrencesOf(c, s, set); err != nil {
			return nil, err
		}
		if i < len(g.holders) {
			g.holders[i] += int64(len(lists[i]))
		}
		if len(lists[i]) < len(lists[rarest]) {
			rarest = i
		}
	}
	frequencies := make([]float32, 0, len(clauses)*min(len(lists[rarest]), 1024))
	for _, o := range lists[rarest] {
		start := len(frequencies)
		for i := range lists {
			for len(lists[i]) > 0 && lists[i][0].doc < o.doc {
				lists[i] = lists[i][1:]
			}
			if len(lists[i]) == 0 || lists[i][0].doc != o.doc {
				break
			}
			frequencies = append(frequencies, lists[i][0].frequency)
		}
		if len(frequencies)-start < len(clauses) || s.isDead(o.doc) {
			frequencies = frequencies[:start]
			continue
		}
		matched = append(matched, numbered{o.doc, frequencies[start : start+len(g.clauses)]})
	}
	return matched, nil
}

func occurrencesOf(c clause, s *segment, set *pageSet) (found []occurrence, err error) {
	var best []float32
	if c.prefix != "" {
		best = make([]float32, s.Docs)
	}
	var postings []posting
	for _, r := range c.ranges() {
		from, to := s.termPages(r)
		terms := termReader{pages: set.get(s, from, to)}
		for terms.next() && string(terms.term) <= r.last {
			if string(terms.term) < r.first {
				continue
			}
			share := c.share(string(terms.term))
			postings = terms.appendPostings(postings[:0], s.Docs)
			for _, p := range postings {
				if best == nil {
					found = append(found, occurrence{p.doc, float32(p.count)})
				} else {
					best[p.doc] = max(best[p.doc], share*float32(p.count))
				}
			}
		}
		if terms.page.err != nil {
			return nil, terms.page.err
		}
	}
	for doc, frequency := range best {
		if frequency > 0 {
			found = append(found, occurrence{int32(doc), frequency})
		}
	}
	return found, nil
}

// identify makes candidates of a segment's matches that are current and pass the sieve.
func (g *gatherer) identify(s *segment, set *pageSet, matched []numbered) (err error) {
	var docs []docInfo
	decoded := -1
	for _, m := range matched {
		if m.page() != decoded {
			decoded = m.page()
			if docs, err = decodeDocs(set.get(s, decoded, decoded+1)[0]); err != nil {
				return err
			}
		}
		place := int(m.doc) % docsPerPage
		if place >= len(docs) {
			return errDamaged
		}
		if info := docs[place]; g.sieve.admits(info) && !g.changes.isStale(info.ref) {
			g.candidates = append(g.candidates, candidate{docInfo: info, frequencies: m.frequencies})
		}
	}
	return nil
}
