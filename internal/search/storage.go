package search

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// pagesPerCommit keeps a large segment from holding up other writes.
	pagesPerCommit = 128
	// buildLife is how long a segment may take to be written before it counts as abandoned.
	buildLife = 10 * chat.Minute
)

// built is a segment that is not yet live.
type built struct {
	repository.Segment
	// pages is those that have not been stored, and stored counts the others.
	pages  [][]byte
	stored int
}

// stage stores all but the last commit's worth of a segment's pages, out of queries' sight.
func (s *Service) stage(ctx context.Context, scope chat.Scope, b *built) error {
	for b != nil && len(b.pages) > pagesPerCommit {
		var id int64
		err := s.store.Update(ctx, scope, func(tx *repository.Tx) (err error) {
			id, err = b.write(ctx, tx, false, b.pages[:pagesPerCommit])
			return err
		})
		if err != nil {
			return err
		}
		b.ID, b.pages, b.stored = id, b.pages[pagesPerCommit:], b.stored+pagesPerCommit
	}
	return nil
}

// publish stores the rest of a staged segment and makes it live. Nil stores nothing.
func (b *built) publish(ctx context.Context, tx *repository.Tx) error {
	if b == nil {
		return nil
	}
	_, err := b.write(ctx, tx, true, b.pages)
	return err
}

// write leaves b as it is, for the transaction may yet fail.
func (b *built) write(ctx context.Context, tx *repository.Tx, live bool, pages [][]byte) (id int64, err error) {
	row := b.Segment
	if row.Live = live; !live {
		row.DueAt = tx.Now().Add(buildLife)
	}
	if row.ID == 0 {
		err = tx.InsertSegment(ctx, &row)
	} else if err = checkStaged(ctx, tx, row.ID); err == nil {
		err = tx.SaveSegment(ctx, &row)
	}
	if err != nil {
		return 0, err
	}
	return row.ID, tx.InsertPages(ctx, row.Page(b.stored), pages)
}

// checkStaged fails if the sweeper may have begun to drop a staged segment.
func checkStaged(ctx context.Context, tx *repository.Tx, id int64) error {
	staged, err := tx.Segment(ctx, id)
	if err == nil && staged.DueAt.Passed(tx.Now()) {
		return repository.ErrOvertaken
	}
	return err
}

// abandon drops what was staged of a segment that will not be published.
func (s *Service) abandon(ctx context.Context, scope chat.Scope, b *built) error {
	if b == nil || b.ID == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		// A commit whose answer was lost may have published it after all.
		row, err := tx.Segment(ctx, b.ID)
		if err != nil || row.Live {
			return true, err
		}
		return tx.DropSegment(ctx, &row, pagesPerCommit)
	})
}

// isSmall reports whether a merge's sources of this size can all be dropped in one commit.
func (s *segment) isSmall() bool { return s.pageCount() < pagesPerCommit/mergeFanIn }

// retire takes a segment out of queries' sight, and destroys it if it is small.
func retire(ctx context.Context, tx *repository.Tx, s *segment) error {
	s.Live, s.DueAt = false, 1
	if s.isSmall() {
		_, err := tx.DropSegment(ctx, &s.Segment, pagesPerCommit)
		return err
	}
	return tx.SaveSegment(ctx, &s.Segment)
}

// dropSpent destroys the segments that were merged away or abandoned.
func (s *Service) dropSpent(ctx context.Context, scope chat.Scope) error {
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		spent, err := tx.SpentSegments(ctx)
		if err != nil || len(spent) == 0 {
			return true, err
		}
		done, err := tx.DropSegment(ctx, &spent[0], pagesPerCommit)
		return done && len(spent) == 1, err
	})
}

func openSegments(ctx context.Context, tx *repository.Tx) ([]*segment, error) {
	rows, err := tx.Segments(ctx)
	segments := make([]*segment, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		segments[i], err = openSegment(rows[i])
	}
	return segments, err
}

// pageSet reads the pages that are wanted of several segments in one query.
type pageSet struct {
	wanted []repository.PageID
	pages  map[repository.PageID][]byte
}

func (p *pageSet) want(s *segment, from, to int) {
	if p.pages == nil {
		p.pages = map[repository.PageID][]byte{}
	}
	for n := from; n < to; n++ {
		if _, known := p.pages[s.Page(n)]; !known {
			p.pages[s.Page(n)], p.wanted = nil, append(p.wanted, s.Page(n))
		}
	}
}

// fetch reads the wanted pages, which must be of segments that are live in tx.
func (p *pageSet) fetch(ctx context.Context, tx *repository.Tx) error {
	found, err := tx.Pages(ctx, p.wanted)
	if err == nil && len(found) < len(p.wanted) {
		err = errDamaged
	}
	for id, page := range found {
		p.pages[id] = page
	}
	p.wanted = nil
	return err
}

func (p *pageSet) get(s *segment, from, to int) (pages [][]byte) {
	for n := from; n < to; n++ {
		pages = append(pages, p.pages[s.Page(n)])
	}
	return pages
}
