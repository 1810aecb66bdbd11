package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// Segment is the row of one immutable part of a user's search index. The
// search package gives its bytes their meaning.
type Segment struct {
	ID   int64
	Live bool
	// DueAt, if not zero, is when a live segment is to be rewritten without
	// its dead documents, or when one that is not live may be dropped.
	DueAt chat.Time `db:"due_at"`
	Docs  int64
	Words int64

	Dead      []byte
	Directory []byte
}

// PageID names a page of a segment.
type PageID int64

const pageBits = 20

// Page returns the id of the segment's nth page.
func (s *Segment) Page(n int) PageID { return PageID(s.ID<<pageBits | int64(n)) }

// Tail is the documents that the indexer has seen but not yet put in a segment.
type Tail struct {
	Size int64
	Refs []byte
}

// Tail returns the user's tail.
func (tx *Tx) Tail(ctx context.Context) (tail Tail, err error) {
	if err = tx.get(ctx, &tail, `SELECT size, refs FROM index_tails WHERE user_id = ?`, tx.user); isNoRows(err) {
		return tail, nil
	}
	return tail, err
}

// SaveTail replaces the user's tail.
func (tx *Tx) SaveTail(ctx context.Context, tail Tail) error {
	return tx.exec(ctx, `
		INSERT INTO index_tails (user_id, size, refs) VALUES (?, ?, ?)
		ON CONFLICT (user_id) DO UPDATE SET size = excluded.size, refs = excluded.refs`, tx.user, tail.Size, blob(tail.Refs))
}

const selectSegments = `SELECT id, live, due_at, docs, words, dead, directory FROM index_segments`

// Segments returns the user's live segments, oldest first.
func (tx *Tx) Segments(ctx context.Context) (segments []Segment, err error) {
	err = tx.all(ctx, &segments, selectSegments+` WHERE user_id = ? AND live ORDER BY id`, tx.user)
	return segments, err
}

// Segment returns a segment, live or not, and ErrOvertaken if it has been dropped.
func (tx *Tx) Segment(ctx context.Context, id int64) (segment Segment, err error) {
	if err = tx.get(ctx, &segment, selectSegments+` WHERE id = ? AND +user_id = ?`, id, tx.user); isNoRows(err) {
		return segment, ErrOvertaken
	}
	return segment, err
}

// SpentSegments returns the segments that were merged away, or whose writer gave up.
func (tx *Tx) SpentSegments(ctx context.Context) (segments []Segment, err error) {
	err = tx.all(ctx, &segments, selectSegments+` WHERE user_id = ? AND NOT live AND due_at <= ?`, tx.user, tx.now)
	return segments, err
}

// InsertSegment stores a segment without its pages, and sets its ID.
func (tx *Tx) InsertSegment(ctx context.Context, s *Segment) error {
	return tx.get(ctx, &s.ID, `INSERT INTO index_segments (user_id, live, due_at, docs, words, dead, directory) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, s.Live, s.DueAt, s.Docs, s.Words, blob(s.Dead), blob(s.Directory))
}

// SaveSegment stores the fields of a segment that can change: Live, DueAt and Dead.
func (tx *Tx) SaveSegment(ctx context.Context, s *Segment) error {
	return tx.exec(ctx, `UPDATE index_segments SET live = ?, due_at = ?, dead = ? WHERE id = ? AND +user_id = ?`, s.Live, s.DueAt, blob(s.Dead), s.ID, tx.user)
}

// InsertPages stores pages of a segment, numbered from the given one.
func (tx *Tx) InsertPages(ctx context.Context, from PageID, pages [][]byte) error {
	next := from - 1
	return insertRows(ctx, tx.querier, `INSERT INTO index_pages (id, user_id, data)`, pages, func(page []byte) []any {
		next++
		return []any{int64(next), tx.user, page}
	})
}

// Pages returns those of the pages that exist.
func (tx *Tx) Pages(ctx context.Context, ids []PageID) (map[PageID][]byte, error) {
	pages := make(map[PageID][]byte, len(ids))
	if len(ids) == 0 {
		return pages, nil
	}
	return pages, tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var id int64
		var data []byte
		err := rows.Scan(&id, &data)
		pages[PageID(id)] = data
		return true, err
	}, `SELECT id, data FROM index_pages WHERE id IN (?*) AND user_id = ?`, int64s(ids), tx.user)
}

// DropSegment destroys a segment that is not live, in steps of limit pages.
func (tx *Tx) DropSegment(ctx context.Context, s *Segment, limit int) (done bool, err error) {
	if len(s.Dead) > 0 {
		tx.noteResidue()
	}
	dropped, err := tx.affect(ctx, `DELETE FROM index_pages WHERE id IN (SELECT id FROM index_pages WHERE id BETWEEN ? AND ? AND user_id = ? LIMIT ?)`,
		s.Page(0), s.Page(1<<pageBits-1), tx.user, limit)
	if err != nil || dropped == int64(limit) {
		return false, err
	}
	return true, tx.exec(ctx, `DELETE FROM index_segments WHERE id = ? AND +user_id = ?`, s.ID, tx.user)
}

// strayPage is true of a page whose segment is missing.
const strayPage = `NOT EXISTS (SELECT 1 FROM index_segments s WHERE s.id = index_pages.id >> 20)`

// DropStrayPages destroys all users' pages that damage has left without a segment.
func (s *Store) DropStrayPages(ctx context.Context) error {
	return s.write(ctx, func(q querier) error { return q.exec(ctx, `DELETE FROM index_pages WHERE `+strayPage) })
}

// RetireSegments takes all the user's segments out of queries' sight, without reading them.
func (tx *Tx) RetireSegments(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE index_segments SET live = FALSE, due_at = 1 WHERE user_id = ? AND live`, tx.user)
}
