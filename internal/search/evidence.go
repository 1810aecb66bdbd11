package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/repository"
)

// evidence is a document that has some of a question's concepts, or lies in its period.
type evidence struct {
	docInfo
	// counts has one for each concept. It is nil if the document has none.
	counts []float32
}

// dossier is all that a user's index holds on a question.
type dossier struct {
	*question
	// found is in order of refs, so a conversation's messages lie in their own order.
	found []evidence
	// docs and words size the user's collection; holders counts the documents that have each concept.
	docs, words int64
	holders     []float64
	// rows holds the documents' counts, one after another, in chunks that never move.
	rows     [][]float32
	rowCount int32
}

// row numbers a document's counts from 1. Most documents have none, and this is smaller than a slice.
type row int32

const rowsPerChunk = 256

// shelf is a user's index at one snapshot: its segments, and the documents that are in none.
type shelf struct {
	changes  *changes
	fresh    []document
	segments []*segment
	pages    pageSet
}

func openShelf(ctx context.Context, tx *repository.Tx, c *changes) (s *shelf, err error) {
	s = &shelf{changes: c}
	if s.fresh, err = load(ctx, tx, c.refs()); err == nil {
		s.segments, err = openSegments(ctx, tx)
	}
	return s, err
}

func (s *shelf) fetchTerms(ctx context.Context, tx *repository.Tx, ranges []termRange) error {
	for _, segment := range s.segments {
		for _, r := range ranges {
			from, to := segment.termPages(r)
			s.pages.want(segment, from, to)
		}
	}
	return s.pages.fetch(ctx, tx)
}

// eachIn visits a segment's terms in a range that has been fetched.
func (s *shelf) eachIn(segment *segment, r termRange, visit func(*termReader)) error {
	from, to := segment.termPages(r)
	terms := termReader{pages: s.pages.get(segment, from, to)}
	for terms.next() && string(terms.term) <= r.last {
		if string(terms.term) >= r.first {
			visit(&terms)
		}
	}
	return terms.page.err
}

// authors lists everyone who has spoken in the user's messages, or is the subject of an entry.
func (s *shelf) authors(ctx context.Context, tx *repository.Tx) (authors []string, err error) {
	for i := range s.fresh {
		if m := s.fresh[i].message; m != nil {
			authors = append(authors, m.Body.Author())
		} else if e := s.fresh[i].entry; e != nil {
			authors = append(authors, e.Subject)
		}
	}
	facets := startingWith(authorFacet)
	err = s.fetchTerms(ctx, tx, []termRange{facets})
	for i := 0; err == nil && i < len(s.segments); i++ {
		err = s.eachIn(s.segments[i], facets, func(terms *termReader) {
			authors = append(authors, strings.TrimPrefix(string(terms.term), authorFacet))
		})
	}
	slices.Sort(authors)
	return slices.Compact(authors), err
}

func (s *shelf) compile(ctx context.Context, tx *repository.Tx, q *question) (*dossier, error) {
	d := &dossier{question: q, holders: make([]float64, len(q.concepts))}
	d.takeFresh(s.fresh)
	var ranges []termRange
	for i := range q.concepts {
		ranges = append(ranges, q.concepts[i].ranges()...)
	}
	err := s.fetchTerms(ctx, tx, ranges)
	counts := make([][]row, len(s.segments))
	for i := 0; err == nil && i < len(s.segments); i++ {
		counts[i], err = s.count(s.segments[i], d)
	}
	if err == nil {
		err = s.pages.fetch(ctx, tx)
	}
	// The newest segments are the smallest, so merging from there moves the least.
	for i := len(s.segments) - 1; err == nil && i >= 0; i-- {
		merged := d.found
		d.found = make([]evidence, 0, len(merged)+d.matches(counts[i]))
		err = s.identify(s.segments[i], counts[i], d)
		d.found = mergeByRef(d.found, merged)
	}
	return d, err
}

func (d *dossier) matches(counts []row) (n int) {
	for _, own := range counts {
		if own != 0 {
			n++
		}
	}
	return n
}

// mergeByRef adds b to a. Both are in order.
func mergeByRef(a, b []evidence) []evidence {
	i, j := len(a)-1, len(b)-1
	a = append(a, b...)
	for k := len(a) - 1; j >= 0; k-- {
		if i >= 0 && a[i].ref > b[j].ref {
			a[k], i = a[i], i-1
		} else {
			a[k], j = b[j], j-1
		}
	}
	return a
}

func (d *dossier) takeFresh(docs []document) {
	for i := range docs {
		var counts row
		count := func(term string) {
			for c := range d.concepts {
				if weight := d.concepts[c].weight(term); weight > 0 {
					d.note(&counts, c, weight)
				}
			}
		}
		words := eachTerm(docs[i].text, count)
		for _, facet := range docs[i].facets() {
			count(facet)
		}
		d.docs, d.words = d.docs+1, d.words+int64(words)
		d.take(evidence{infoOf(&docs[i], words), d.countsAt(counts)})
	}
}

func (d *dossier) note(at *row, concept int, amount float32) {
	if *at == 0 {
		if d.rowCount%rowsPerChunk == 0 {
			d.rows = append(d.rows, make([]float32, rowsPerChunk*len(d.concepts)))
		}
		d.rowCount++
		*at = row(d.rowCount)
	}
	d.countsAt(*at)[concept] += amount
}

func (d *dossier) countsAt(at row) []float32 {
	if at == 0 {
		return nil
	}
	size := len(d.concepts)
	return d.rows[(at-1)/rowsPerChunk][int(at-1)%rowsPerChunk*size:][:size:size]
}

func (d *dossier) take(e evidence) {
	if e.counts == nil && d.period.fit(e.seconds) == 0 {
		return
	}
	d.found = append(d.found, e)
	for c, count := range e.counts {
		d.holders[c] += float64(min(count, 1))
	}
}

// count returns the counts of a segment's documents by their numbers, and asks for the pages that say which they are.
func (s *shelf) count(segment *segment, d *dossier) (counts []row, err error) {
	d.docs, d.words = d.docs+segment.Docs, d.words+segment.Words
	counts = make([]row, segment.Docs)
	var postings []posting
	for c := range d.concepts {
		for _, r := range d.concepts[c].ranges() {
			err = cmp.Or(err, s.eachIn(segment, r, func(terms *termReader) {
				if weight := d.concepts[c].weight(string(terms.term)); weight > 0 {
					postings = terms.appendPostings(postings[:0], segment.Docs)
					for _, p := range postings {
						d.note(&counts[p.doc], c, weight*float32(p.count))
					}
				}
			}))
		}
	}
	for n, page := range slices.Collect(slices.Chunk(counts, docsPerPage)) {
		if d.needs(page) {
			s.pages.want(segment, n, n+1)
		}
	}
	return counts, err
}

func (d *dossier) needs(page []row) bool {
	return d.period != nil || slices.ContainsFunc(page, func(at row) bool { return at != 0 })
}

func (s *shelf) identify(segment *segment, counts []row, d *dossier) (err error) {
	var docs []docInfo
	for n, page := range slices.Collect(slices.Chunk(counts, docsPerPage)) {
		if !d.needs(page) {
			continue
		}
		docs, err = appendDocs(docs[:0], s.pages.get(segment, n, n+1)[0])
		if err != nil || len(docs) != len(page) {
			return errDamaged
		}
		for i, doc := range docs {
			if (page[i] != 0 || d.period != nil) && !segment.isDead(int32(n*docsPerPage+i)) && !s.changes.isStale(doc.ref) {
				d.take(evidence{doc, d.countsAt(page[i])})
			}
		}
	}
	return nil
}
