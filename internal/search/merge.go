package search

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	mergeFanIn = 4
	// Segments up to smallWeight are one tier, and each tier is four times the one before.
	smallWeight = 8 << 10
	// maxMergeWeight bounds the memory of a merge, and the cost of a rewrite.
	maxMergeWeight = 2 << 20
	// A segment up to cheapWeight is rewritten as soon as it has a dead document.
	cheapWeight = 64 << 10
)

// Sweep rewrites the user's segments that still hold deleted words, and drops spent ones.
func (s *Service) Sweep(ctx context.Context, scope chat.Scope) error {
	if err := s.compact(ctx, scope); err != nil && !errors.Is(err, repository.ErrOvertaken) {
		return err
	}
	return s.dropSpent(ctx, scope)
}

// compact merges and rewrites segments until none is due.
func (s *Service) compact(ctx context.Context, scope chat.Scope) error {
	for {
		sources, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]*segment, error) {
			segments, err := openSegments(ctx, tx)
			if err != nil {
				return nil, err
			}
			return nextMerge(segments, tx.Now()), nil
		})
		if err != nil || len(sources) == 0 {
			return err
		}
		if err := s.merge(ctx, scope, sources); err != nil {
			return err
		}
	}
}

// nextMerge picks four segments of one tier, or else one that is due for a rewrite.
func nextMerge(segments []*segment, now chat.Time) []*segment {
	tiers := map[int][]*segment{}
	for _, s := range slices.Backward(segments) {
		if s.weight() > maxMergeWeight {
			continue
		}
		tier := (bits.Len64(uint64(s.weight()/smallWeight)) + 1) / 2
		if tiers[tier] = append(tiers[tier], s); len(tiers[tier]) == mergeFanIn {
			return tiers[tier]
		}
	}
	for _, s := range segments {
		if len(s.dead) > 0 && (s.weight() <= cheapWeight || s.DueAt.Passed(now)) {
			return []*segment{s}
		}
	}
	return nil
}

// source is a segment that is being merged.
type source struct {
	*segment
	terms termReader
	// more is true while terms stands on a term.
	more bool
	// renumbered gives each document's number in the new segment, or -1.
	renumbered []int32
}

// merge replaces segments with one that has their live documents. The work is
// done outside any transaction, so no write waits for it.
func (s *Service) merge(ctx context.Context, scope chat.Scope, segments []*segment) error {
	sources, docs, err := s.readSources(ctx, scope, segments)
	if err != nil {
		return err
	}
	merged, err := mergeTerms(sources, docs)
	if err != nil {
		return err
	}
	if err = s.stage(ctx, scope, merged); err == nil {
		err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return swap(ctx, tx, sources, merged) })
	}
	if err != nil {
		return errors.Join(err, s.abandon(ctx, scope, merged))
	}
	if slices.ContainsFunc(segments, func(s *segment) bool { return !s.isSmall() }) {
		return s.dropSpent(ctx, scope)
	}
	return nil
}

// readSources loads segments, and numbers their live documents together in order of their refs.
func (s *Service) readSources(ctx context.Context, scope chat.Scope, segments []*segment) (sources []*source, docs []docInfo, err error) {
	type placed struct {
		docInfo
		number *int32
	}
	var live []placed
	for _, seg := range segments {
		pages, err := s.readPages(ctx, scope, seg)
		if err != nil {
			return nil, nil, err
		}
		src := &source{segment: seg, terms: termReader{pages: pages[len(seg.firstRefs):]}, renumbered: slices.Repeat([]int32{-1}, int(seg.Docs))}
		for n, page := range pages[:len(seg.firstRefs)] {
			infos, err := decodeDocs(page)
			if err != nil || int64(n*docsPerPage+len(infos)) > seg.Docs {
				return nil, nil, errDamaged
			}
			for i, info := range infos {
				if number := n*docsPerPage + i; !seg.isDead(int32(number)) {
					live = append(live, placed{info, &src.renumbered[number]})
				}
			}
		}
		sources = append(sources, src)
	}
	slices.SortFunc(live, func(a, b placed) int { return cmp.Compare(a.ref, b.ref) })
	for i, doc := range live {
		docs, *doc.number = append(docs, doc.docInfo), int32(i)
	}
	return sources, docs, nil
}

// readPages reads a whole segment in short transactions; its pages never change.
func (s *Service) readPages(ctx context.Context, scope chat.Scope, seg *segment) ([][]byte, error) {
	const pagesPerRead = 1024
	var set pageSet
	for from := 0; from < seg.pageCount(); from += pagesPerRead {
		set.want(seg, from, min(from+pagesPerRead, seg.pageCount()))
		err := s.store.View(ctx, scope, func(tx *repository.Tx) error {
			if _, err := liveSegment(ctx, tx, seg.ID); err != nil {
				return err
			}
			return set.fetch(ctx, tx)
		})
		if err != nil {
			return nil, err
		}
	}
	return set.get(seg, 0, seg.pageCount()), nil
}

func mergeTerms(sources []*source, docs []docInfo) (*built, error) {
	b := newBuilder(docs)
	for _, src := range sources {
		src.more = src.terms.next()
	}
	var term []byte
	var all, own, spare []posting
	for {
		var least *source
		for _, src := range sources {
			if src.more && (least == nil || bytes.Compare(src.terms.term, least.terms.term) < 0) {
				least = src
			}
		}
		if least == nil {
			break
		}
		term, all = append(term[:0], least.terms.term...), all[:0]
		for _, src := range sources {
			if own = src.take(term, own[:0]); len(own) > 0 {
				all, spare = interleave(spare[:0], all, own), all
			}
		}
		b.add(term, all)
	}
	for _, src := range sources {
		if src.terms.page.err != nil {
			return nil, src.terms.page.err
		}
	}
	return b.finish(), nil
}

// take returns the source's live postings of a term, renumbered, and moves past it.
func (src *source) take(term []byte, postings []posting) []posting {
	for ; src.more && bytes.Equal(src.terms.term, term); src.more = src.terms.next() {
		postings = src.terms.appendPostings(postings, src.Docs)
	}
	live := postings[:0]
	for _, p := range postings {
		if p.doc = src.renumbered[p.doc]; p.doc >= 0 {
			live = append(live, p)
		}
	}
	return live
}

func interleave(dst, a, b []posting) []posting {
	for len(a) > 0 && len(b) > 0 {
		if a[0].doc < b[0].doc {
			dst, a = append(dst, a[0]), a[1:]
		} else {
			dst, b = append(dst, b[0]), b[1:]
		}
	}
	return append(append(dst, a...), b...)
}

// swap puts the merged segment in its sources' place. Documents that died
// during the merge are dead in it too.
func swap(ctx context.Context, tx *repository.Tx, sources []*source, merged *built) error {
	var dead []int32
	for _, src := range sources {
		current, err := liveSegment(ctx, tx, src.ID)
		if err != nil {
			return err
		}
		for _, doc := range current.dead {
			if number := src.renumbered[doc]; number >= 0 {
				dead = append(dead, number)
			}
		}
		if err := retire(ctx, tx, current); err != nil {
			return err
		}
	}
	if merged != nil {
		markDead(&merged.Segment, dead, tx.Now().Add(rewriteDelay))
	}
	return merged.publish(ctx, tx)
}
