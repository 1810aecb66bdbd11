package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// rebuildDocs, with stepBytes, bounds what a rebuild holds in memory.
const rebuildDocs = 8192

var errErased = errors.New("the user has been erased")

// rebuild is a user's new index, while it is staged out of queries' sight.
type rebuild struct {
	*Service
	scope chat.Scope
	user  repository.UserID
	// through is the last event of the snapshot that it is built from.
	through int64

	batch       []document
	size, total int
	staged      []int64
	renewed     chat.Time
}

// Rebuild replaces the user's index with one made from the rows, and counts
// its documents. It decodes nothing of the old index, which serves until the
// one commit that swaps them. The user may write meanwhile.
func (s *Service) Rebuild(ctx context.Context, scope chat.Scope) (docs int, err error) {
	r := &rebuild{Service: s, scope: scope, renewed: s.store.Now()}
	err = s.store.View(ctx, scope, func(tx *repository.Tx) error {
		r.user, r.through = tx.User(), tx.LastEvent()
		return eachDocument(ctx, tx, func(doc document) error { return r.add(ctx, doc) })
	})
	if err == nil {
		err = r.flush(ctx)
	}
	if err == nil {
		err = r.update(ctx, func(tx *repository.Tx) error { return r.swap(ctx, tx) })
	}
	if errors.Is(err, errErased) {
		return 0, nil // What was staged is purged with the user.
	}
	if err != nil {
		for _, id := range r.staged {
			err = errors.Join(err, s.abandon(ctx, scope, &built{Segment: repository.Segment{ID: id}}))
		}
		return 0, err
	}
	return r.total, s.Sweep(ctx, scope)
}

// update keeps an erased user's words from a new user of the same name.
func (r *rebuild) update(ctx context.Context, fn func(*repository.Tx) error) error {
	return r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		if tx.User() != r.user {
			return errErased
		}
		return fn(tx)
	})
}

func (r *rebuild) add(ctx context.Context, doc document) error {
	r.batch, r.size, r.total = append(r.batch, doc), r.size+len(doc.text), r.total+1
	if doc.message != nil {
		r.size += len(doc.message.Body)
	}
	if len(r.batch) < rebuildDocs && r.size < stepBytes {
		return nil
	}
	return r.flush(ctx)
}

// flush stages the batch as one segment.
func (r *rebuild) flush(ctx context.Context) error {
	slices.SortFunc(r.batch, func(a, b document) int { return cmp.Compare(a.ref, b.ref) })
	b := build(r.batch)
	if r.batch, r.size = nil, 0; b == nil {
		return nil
	}
	for pages := range slices.Chunk(b.pages, pagesPerCommit) {
		var id int64
		err := r.update(ctx, func(tx *repository.Tx) (err error) {
			id, err = b.write(ctx, tx, false, pages)
			return err
		})
		if err != nil {
			return errors.Join(err, r.abandon(ctx, r.scope, b))
		}
		b.ID, b.stored = id, b.stored+len(pages)
	}
	r.staged = append(r.staged, b.ID)
	return r.renew(ctx)
}

// renew keeps the sweeper from taking a long rebuild's segments for abandoned.
func (r *rebuild) renew(ctx context.Context) error {
	if !r.renewed.Add(buildLife / 4).Passed(r.store.Now()) {
		return nil
	}
	r.renewed = r.store.Now()
	return r.update(ctx, func(tx *repository.Tx) error {
		return r.saveStaged(ctx, tx, repository.Segment{DueAt: tx.Now().Add(buildLife)})
	})
}

func (r *rebuild) saveStaged(ctx context.Context, tx *repository.Tx, state repository.Segment) error {
	for _, state.ID = range r.staged {
		if err := checkStaged(ctx, tx, state.ID); err != nil {
			return err
		}
		if err := tx.SaveSegment(ctx, &state); err != nil {
			return err
		}
	}
	return nil
}

func (r *rebuild) swap(ctx context.Context, tx *repository.Tx) error {
	if err := tx.RetireSegments(ctx); err != nil {
		return err
	}
	if err := r.saveStaged(ctx, tx, repository.Segment{Live: true}); err != nil {
		return err
	}
	if err := tx.SaveTail(ctx, repository.Tail{}); err != nil {
		return err
	}
	cursor, err := tx.Cursor(ctx, chat.WorkerIndexer)
	if err != nil {
		return err
	}
	if err := tx.MoveCursor(ctx, chat.WorkerIndexer, cursor, r.through); err != nil {
		return err
	}
	return catchUp(ctx, tx)
}

// catchUp indexes what was written during a rebuild, which on SQLite is
// nothing. With the cursor at the last event, no step that an indexer planned
// on the old index can commit.
func catchUp(ctx context.Context, tx *repository.Tx) error {
	for {
		work, err := planStep(ctx, tx)
		if err != nil || work.from == work.to {
			return err
		}
		if err := work.commit(ctx, tx, build(work.flush)); err != nil {
			return err
		}
	}
}
