package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// builder writes a segment: its documents at once, then its terms in order.
type builder struct {
	row       repository.Segment
	pages     [][]byte
	page      []byte
	last      []byte
	postings  []byte
	directory []byte
}

func newBuilder(docs []docInfo) *builder {
	b := &builder{row: repository.Segment{Docs: int64(len(docs))}}
	var firstRefs []chat.Ref
	for chunk := range slices.Chunk(docs, docsPerPage) {
		var page []byte
		var previous docInfo
		for _, doc := range chunk {
			page = binary.AppendVarint(page, int64(doc.ref-previous.ref))
			size := uint64(doc.words) << 1
			if doc.asks {
				size++
			}
			page = binary.AppendUvarint(page, size)
			page = binary.AppendVarint(page, doc.seconds-previous.seconds)
			previous, b.row.Words = doc, b.row.Words+int64(doc.words)
		}
		b.pages, firstRefs = append(b.pages, page), append(firstRefs, chunk[0].ref)
	}
	b.directory = appendBytes([]byte{segmentFormat}, encodeSorted(firstRefs))
	return b
}

// add writes a term's postings, across as many pages as they need.
func (b *builder) add(term []byte, postings []posting) {
	const overhead = 16 // The three lengths of an entry, and one posting.
	for len(postings) > 0 {
		if len(b.page)+len(term)+overhead > termPageBytes {
			b.endPage()
		}
		if len(b.page) == 0 {
			b.directory = appendBytes(b.directory, term)
		}
		postings = b.encodePostings(postings, termPageBytes-len(b.page)-len(term)-overhead)
		shared := 0
		for shared < min(len(term), len(b.last)) && term[shared] == b.last[shared] {
			shared++
		}
		b.page = binary.AppendUvarint(b.page, uint64(shared))
		b.page = appendBytes(appendBytes(b.page, term[shared:]), b.postings)
		b.last = append(b.last[:0], term...)
	}
}

// encodePostings fills about room bytes, with at least one posting, and returns the rest.
func (b *builder) encodePostings(postings []posting, room int) []posting {
	b.postings = b.postings[:0]
	for previous := int32(0); len(postings) > 0 && len(b.postings) <= room; postings = postings[1:] {
		p := postings[0]
		head := uint64(p.doc-previous) << 1
		if previous = p.doc; p.count == 1 {
			b.postings = binary.AppendUvarint(b.postings, head|1)
		} else {
			b.postings = binary.AppendUvarint(binary.AppendUvarint(b.postings, head), uint64(p.count))
		}
	}
	return postings
}

func (b *builder) endPage() {
	if len(b.page) > 0 {
		b.pages, b.page, b.last = append(b.pages, bytes.Clone(b.page)), b.page[:0], b.last[:0]
	}
}

// finish returns the segment, or nil if it has no documents.
func (b *builder) finish() *built {
	if b.row.Docs == 0 {
		return nil
	}
	b.endPage()
	b.row.Directory = b.directory
	return &built{Segment: b.row, pages: b.pages}
}

// termList is one term of a segment that is being built.
type termList struct {
	term string
	// opening is the term's first bytes, which settle most comparisons.
	opening uint64
	// last is its latest posting in the inversion, and count how many it has.
	last, count int32
}

// inversion gathers postings in one slice, each linked to its term's previous one, and so allocates little.
type inversion struct {
	lists    []termList
	places   map[string]int32
	postings []linkedPosting
}

type linkedPosting struct {
	posting
	previous int32
}

func (v *inversion) count(term string, doc int32) {
	place, known := v.places[term]
	if !known {
		var opening [8]byte
		copy(opening[:], term)
		place = int32(len(v.lists))
		v.places[term], v.lists = place, append(v.lists, termList{term: term, opening: binary.BigEndian.Uint64(opening[:])})
	}
	if l := &v.lists[place]; known && v.postings[l.last].doc == doc {
		v.postings[l.last].count++
	} else {
		v.postings = append(v.postings, linkedPosting{posting{doc, 1}, l.last})
		l.last, l.count = int32(len(v.postings)-1), l.count+1
	}
}

// build indexes documents that are in order of their refs.
func build(docs []document) *built {
	size := 0
	for i := range docs {
		size += len(docs[i].text)
	}
	terms := min(size/12, 1<<13)
	v := inversion{make([]termList, 0, terms), make(map[string]int32, terms), make([]linkedPosting, 0, min(size/5, 1<<18))}
	infos := make([]docInfo, len(docs))
	for i := range docs {
		count := func(term string) { v.count(term, int32(i)) }
		infos[i] = infoOf(&docs[i], eachTerm(docs[i].text, count))
		for _, facet := range docs[i].facets() {
			count(facet)
		}
	}
	slices.SortFunc(v.lists, func(a, b termList) int {
		if a.opening != b.opening {
			return cmp.Compare(a.opening, b.opening)
		}
		return strings.Compare(a.term, b.term)
	})
	b := newBuilder(infos)
	var term []byte
	var postings []posting
	for _, l := range v.lists {
		postings = slices.Grow(postings[:0], int(l.count))[:l.count]
		for i, at := l.count-1, l.last; i >= 0; i, at = i-1, v.postings[at].previous {
			postings[i] = v.postings[at].posting
		}
		term = append(term[:0], l.term...)
		b.add(term, postings)
	}
	return b.finish()
}
