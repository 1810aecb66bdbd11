package search

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// The tail becomes a segment at this many documents, or bytes.
	flushDocs  = 64
	flushBytes = 64 << 10
	// rewriteDelay gathers a large segment's deletes into one rewrite.
	rewriteDelay = 10 * chat.Second
)

// backlog is a user's index as the indexer left it, and the events since.
type backlog struct {
	cursor   int64
	tail     []chat.Ref
	tailSize int64
	events   []chat.Event
}

func readBacklog(ctx context.Context, tx *repository.Tx) (b backlog, err error) {
	if b.cursor, err = tx.Cursor(ctx, chat.WorkerIndexer); err != nil {
		return b, err
	}
	tail, err := tx.Tail(ctx)
	if err != nil {
		return b, err
	}
	b.tailSize = tail.Size
	if b.tail, err = decodeSorted[chat.Ref](tail.Refs); err != nil || b.cursor == tx.LastEvent() {
		return b, err
	}
	b.events, err = tx.Events(ctx, b.cursor, stepEvents)
	return b, err
}

// step is one transaction's worth of indexing, worked out from a snapshot.
type step struct {
	from, to int64
	tail     repository.Tail
	flush    []document
	// killed lists, by segment, the documents that are dead from now on.
	killed map[int64][]int32
	more   bool
}

// Index handles one step of a user's events, and reports whether more wait.
// Any number of callers may race: one commits, and the others change nothing.
func (s *Service) Index(ctx context.Context, scope chat.Scope) (more bool, err error) {
	work, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (step, error) { return planStep(ctx, tx) })
	if err != nil || work.from == work.to {
		return false, err
	}
	var segment *built
	if len(work.flush) > 0 {
		segment = build(work.flush)
	}
	if err = s.stage(ctx, scope, segment); err == nil {
		err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return work.commit(ctx, tx, segment) })
	}
	if err != nil {
		err = errors.Join(err, s.abandon(ctx, scope, segment))
	} else if segment != nil || len(work.killed) > 0 {
		err = s.compact(ctx, scope)
	}
	if errors.Is(err, repository.ErrOvertaken) {
		return true, nil
	}
	return work.more, err
}

func planStep(ctx context.Context, tx *repository.Tx) (work step, err error) {
	b, err := readBacklog(ctx, tx)
	if err != nil || len(b.events) == 0 {
		return work, err
	}
	c := changesOf(b.tail, b.events, nil)
	work = step{from: b.cursor, to: c.through, more: c.through < tx.LastEvent()}
	if len(c.stale) > 0 {
		if work.killed, err = findStale(ctx, tx, &c); err != nil {
			return work, err
		}
	}
	if size := b.tailSize + c.size; len(c.fresh) < flushDocs && size < flushBytes {
		work.tail = repository.Tail{Size: size, Refs: encodeSorted(c.refs())}
	} else if len(c.fresh) > 0 {
		work.flush, err = load(ctx, tx.IgnoringExpiry(), c.refs())
	}
	return work, err
}

// findStale returns, by segment, the live documents that have changed or gone.
func findStale(ctx context.Context, tx *repository.Tx, c *changes) (map[int64][]int32, error) {
	segments, err := openSegments(ctx, tx)
	if err != nil {
		return nil, err
	}
	var set pageSet
	for _, s := range segments {
		for _, span := range c.stale {
			from, to := s.docPages(span)
			set.want(s, from, to)
		}
	}
	if err := set.fetch(ctx, tx); err != nil {
		return nil, err
	}
	killed := map[int64][]int32{}
	for _, s := range segments {
		for n, page := range set.get(s, 0, len(s.firstRefs)) {
			docs, err := decodeDocs(page)
			if err != nil {
				return nil, err
			}
			for i, doc := range docs {
				if number := int32(n*docsPerPage + i); c.isStale(doc.ref) && !s.isDead(number) {
					killed[s.ID] = append(killed[s.ID], number)
				}
			}
		}
	}
	return killed, nil
}

func (work *step) commit(ctx context.Context, tx *repository.Tx, segment *built) error {
	if err := tx.MoveCursor(ctx, chat.WorkerIndexer, work.from, work.to); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(work.killed)) {
		s, err := liveSegment(ctx, tx, id)
		if err != nil {
			return err
		}
		markDead(&s.Segment, append(s.dead, work.killed[id]...), tx.Now().Add(rewriteDelay))
		if err := tx.SaveSegment(ctx, &s.Segment); err != nil {
			return err
		}
	}
	if err := tx.SaveTail(ctx, work.tail); err != nil {
		return err
	}
	return segment.publish(ctx, tx)
}

// liveSegment returns ErrOvertaken for a segment that has been merged away.
func liveSegment(ctx context.Context, tx *repository.Tx, id int64) (*segment, error) {
	row, err := tx.Segment(ctx, id)
	if err != nil {
		return nil, err
	}
	if !row.Live {
		return nil, repository.ErrOvertaken
	}
	return openSegment(row)
}

// markDead sets a segment's dead documents, and when at the latest it is rewritten without them.
func markDead(row *repository.Segment, dead []int32, due chat.Time) {
	slices.Sort(dead)
	if row.Dead = encodeSorted(slices.Compact(dead)); len(dead) > 0 && row.DueAt == 0 {
		row.DueAt = due
	}
}
