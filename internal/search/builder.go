package search

import (
	"bytes"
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

// build indexes documents that are in order of their refs.
func build(docs []document) *built {
	type list struct {
		term     string
		postings []posting
	}
	lists, places, infos := []list{}, map[string]int{}, make([]docInfo, len(docs))
	for i := range docs {
		count := func(term string) {
			place, known := places[term]
			if !known {
				place = len(lists)
				places[term], lists = place, append(lists, list{term: term})
			}
			if l := &lists[place]; known && l.postings[len(l.postings)-1].doc == int32(i) {
				l.postings[len(l.postings)-1].count++
			} else {
				l.postings = append(l.postings, posting{int32(i), 1})
			}
		}
		infos[i] = infoOf(&docs[i], eachTerm(docs[i].text, count))
		for _, facet := range docs[i].facets() {
			count(facet)
		}
	}
	slices.SortFunc(lists, func(a, b list) int { return strings.Compare(a.term, b.term) })
	b := newBuilder(infos)
	for _, l := range lists {
		b.add([]byte(l.term), l.postings)
	}
	return b.finish()
}
