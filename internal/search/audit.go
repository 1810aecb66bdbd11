package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// audit compares a user's index with the rows.
type audit struct {
	tx   *repository.Tx
	seed maphash.Seed
	// indexed has, for each live document in a segment, the sum of its terms' hashes.
	indexed map[chat.Ref]uint64
	// fresh is the documents that queries read from their rows.
	fresh map[chat.Ref]struct{}

	missing, differing, repeated, left int
}

// Check reports what is wrong with the user's index, in one snapshot and without content.
func (s *Service) Check(ctx context.Context, scope chat.Scope, report func(problem string)) error {
	a := audit{seed: maphash.MakeSeed(), indexed: map[chat.Ref]uint64{}, fresh: map[chat.Ref]struct{}{}}
	err := s.store.View(ctx, scope, func(tx *repository.Tx) error {
		a.tx = tx
		return a.run(ctx)
	})
	if errors.Is(err, errDamaged) {
		report(err.Error())
		return nil
	}
	for _, found := range []struct {
		count int
		what  string
	}{{a.missing, "lacks documents"}, {a.differing, "has the wrong words for documents"}, {a.repeated, "repeats documents"}, {a.left, "holds deleted messages"}} {
		if err == nil && found.count > 0 {
			report(fmt.Sprintf("the search index %s (%d)", found.what, found.count))
		}
	}
	return err
}

func (a *audit) run(ctx context.Context) error {
	segments, err := openSegments(ctx, a.tx)
	if err != nil {
		return err
	}
	for _, s := range segments {
		if err := a.readSegment(ctx, s); err != nil {
			return fmt.Errorf("%w in segment %d", err, s.ID)
		}
	}
	if err := a.allowForBacklog(ctx); err != nil {
		return err
	}
	err = eachDocument(ctx, a.tx, func(doc document) error { a.compare(&doc); return nil })
	for ref := range a.indexed {
		// Entries and attachments can go out of sight before their event.
		if _, fresh := a.fresh[ref]; !fresh && ref.Kind() == chat.KindMessage {
			a.left++
		}
	}
	return err
}

func (a *audit) readSegment(ctx context.Context, s *segment) error {
	var set pageSet
	set.want(s, 0, s.pageCount())
	if err := set.fetch(ctx, a.tx); err != nil {
		return err
	}
	var docs []docInfo
	for n, page := range set.get(s, 0, len(s.firstRefs)) {
		infos, err := decodeDocs(page)
		if err != nil || len(infos) == 0 || infos[0].ref != s.firstRefs[n] || len(docs) != n*docsPerPage {
			return errDamaged
		}
		docs = append(docs, infos...)
	}
	if int64(len(docs)) != s.Docs || (len(s.dead) > 0 && (s.dead[0] < 0 || int(s.dead[len(s.dead)-1]) >= len(docs))) {
		return errDamaged
	}
	sums, err := a.sumTerms(s, set.get(s, len(s.firstRefs), s.pageCount()))
	if err != nil {
		return err
	}
	for i, doc := range docs {
		if s.isDead(int32(i)) {
			continue
		}
		if _, known := a.indexed[doc.ref]; known {
			a.repeated++
		}
		a.indexed[doc.ref] = sums[i]
	}
	return nil
}

func (a *audit) sumTerms(s *segment, pages [][]byte) ([]uint64, error) {
	sums := make([]uint64, s.Docs)
	var postings []posting
	for n := range pages {
		terms := termReader{pages: pages[n : n+1]}
		if !terms.next() || !bytes.Equal(terms.term, s.firstTerms[n]) {
			return nil, errDamaged
		}
		for more := true; more; more = terms.next() {
			hash := maphash.Bytes(a.seed, terms.term)
			postings = terms.appendPostings(postings[:0], s.Docs)
			for _, p := range postings {
				sums[p.doc] += hash * uint64(p.count)
			}
		}
		if terms.page.err != nil {
			return nil, errDamaged
		}
	}
	return sums, nil
}

// allowForBacklog takes in the tail, the open streams, and the events that the indexer has not handled.
func (a *audit) allowForBacklog(ctx context.Context) error {
	b, err := readBacklog(ctx, a.tx)
	if err != nil {
		return err
	}
	streaming, err := a.tx.OpenStreams(ctx, chat.Span{Last: math.MaxInt64})
	if err != nil {
		return err
	}
	for c := changesOf(b.tail, b.events, streaming); ; c = changesOf(nil, b.events, nil) {
		maps.Copy(a.fresh, c.fresh)
		maps.DeleteFunc(a.indexed, func(ref chat.Ref, _ uint64) bool { return c.isStale(ref) })
		if len(b.events) == 0 {
			return nil
		}
		if b.events, err = a.tx.Events(ctx, c.through, stepEvents); err != nil {
			return err
		}
	}
}

func (a *audit) compare(doc *document) {
	stored, indexed := a.indexed[doc.ref]
	delete(a.indexed, doc.ref)
	if _, fresh := a.fresh[doc.ref]; fresh {
		return
	}
	var sum uint64
	add := func(term string) { sum += maphash.String(a.seed, term) }
	eachTerm(doc.text, add)
	for _, facet := range doc.facets() {
		add(facet)
	}
	if !indexed {
		a.missing++
	} else if sum != stored {
		a.differing++
	}
}
