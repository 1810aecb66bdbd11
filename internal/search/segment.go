package search

import (
	"slices"
	"sort"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// A segment is numbered pages: its documents in order of their refs, then its
// terms in order with their postings. docs/storage.md gives the bytes.
const (
	segmentFormat = 1
	docsPerPage   = 512
	// termPageBytes lets a page and its row fit one 4 KB page of SQLite.
	termPageBytes = 3990
)

// docInfo is what ranking and filtering need to know of a document.
type docInfo struct {
	ref     chat.Ref
	seconds int64
	words   int32
	// asks says that it ends on a question.
	asks bool
}

func infoOf(d *document, words int) docInfo {
	const ending = 200
	asks := strings.ContainsAny(d.text[max(0, len(d.text)-ending):], "?？؟")
	return docInfo{ref: d.ref, words: int32(words), seconds: secondsOf(d.time), asks: asks}
}

func secondsOf(t chat.Time) int64 { return int64(t) / int64(chat.Second) }

// posting says how often a term occurs in the segment's nth document.
type posting struct{ doc, count int32 }

// segment is a stored segment with its directory decoded.
type segment struct {
	repository.Segment
	// firstRefs and firstTerms say what each page starts with.
	firstRefs  []chat.Ref
	firstTerms [][]byte
	// dead is the documents that have changed or gone since it was written, in order.
	dead []int32
}

func openSegment(row repository.Segment) (s *segment, err error) {
	s = &segment{Segment: row}
	d := decoder{data: row.Directory}
	if d.uint() != segmentFormat {
		return nil, errDamaged
	}
	if s.firstRefs, err = decodeSorted[chat.Ref](d.bytes()); err != nil {
		return nil, err
	}
	for d.more() {
		s.firstTerms = append(s.firstTerms, d.bytes())
	}
	if d.err != nil {
		return nil, d.err
	}
	s.dead, err = decodeSorted[int32](row.Dead)
	return s, err
}

func (s *segment) pageCount() int { return len(s.firstRefs) + len(s.firstTerms) }

func (s *segment) isDead(doc int32) bool {
	_, dead := slices.BinarySearch(s.dead, doc)
	return dead
}

// weight is what it costs to merge the segment, less its dead documents.
func (s *segment) weight() int64 {
	return (s.Words + s.Docs) * (s.Docs - int64(len(s.dead))) / max(s.Docs, 1)
}

// docPages returns the numbers [from, to) of the pages that may hold refs in a span.
func (s *segment) docPages(span chat.Span) (from, to int) {
	from = sort.Search(len(s.firstRefs), func(i int) bool { return s.firstRefs[i] > span.First })
	to = sort.Search(len(s.firstRefs), func(i int) bool { return s.firstRefs[i] > span.Last })
	return max(from-1, 0), to
}

// termPages returns the numbers [from, to) of the pages that may hold terms in a range.
func (s *segment) termPages(r termRange) (from, to int) {
	// A term's postings can run on from the end of the page before.
	from = sort.Search(len(s.firstTerms), func(i int) bool { return string(s.firstTerms[i]) >= r.first })
	to = sort.Search(len(s.firstTerms), func(i int) bool { return string(s.firstTerms[i]) > r.last })
	return len(s.firstRefs) + max(from-1, 0), len(s.firstRefs) + to
}

// termRange is the terms from first to last, both included.
type termRange struct{ first, last string }

func exactly(term string) termRange { return termRange{term, term} }

func startingWith(prefix string) termRange { return termRange{prefix, prefix + "\xff"} }

func decodeDocs(page []byte) ([]docInfo, error) {
	return appendDocs(make([]docInfo, 0, min(len(page)/3, docsPerPage)), page)
}

func appendDocs(docs []docInfo, page []byte) ([]docInfo, error) {
	d, doc := decoder{data: page}, docInfo{}
	for d.more() {
		ref, size := doc.ref+chat.Ref(d.int()), d.uint()
		doc = docInfo{ref: ref, words: int32(size >> 1), asks: size&1 == 1, seconds: doc.seconds + d.int()}
		docs = append(docs, doc)
	}
	return docs, d.err
}

// termReader steps through the terms of consecutive pages. A term that spans
// pages comes once for each.
type termReader struct {
	pages    [][]byte
	page     decoder
	term     []byte
	postings []byte
}

func (r *termReader) next() bool {
	for !r.page.more() {
		if len(r.pages) == 0 || r.page.err != nil {
			return false
		}
		r.page, r.pages, r.term = decoder{data: r.pages[0]}, r.pages[1:], r.term[:0]
	}
	shared := r.page.uint()
	if shared > uint64(len(r.term)) {
		r.page.fail()
		return false
	}
	r.term = append(r.term[:shared], r.page.bytes()...)
	r.postings = r.page.bytes()
	return r.page.err == nil
}

// appendPostings decodes the current term's postings, which must be of a segment of docs documents.
func (r *termReader) appendPostings(dst []posting, docs int64) []posting {
	d, doc := decoder{data: r.postings}, uint64(0)
	for d.more() {
		head, count := d.uint(), uint64(1)
		if head&1 == 0 {
			count = d.uint()
		}
		if doc += head >> 1; doc >= uint64(docs) || d.err != nil {
			r.page.fail()
			break
		}
		dst = append(dst, posting{int32(doc), int32(count)})
	}
	return dst
}
