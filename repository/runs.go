package repository

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
)

// Run is a stretch of a conversation in which each message was added under the
// one before. It lasts until the next run starts. Deleting messages leaves
// runs as they are.
type Run struct {
	First  chat.Ref
	Parent chat.Ref
	// ActiveSeq is where the active branch leaves the run: 0 if the run is not
	// on it, and chat.MaxSeq if the run holds the leaf.
	ActiveSeq int64
}

const selectRuns = `SELECT id, parent_seq, active_seq FROM runs WHERE id BETWEEN ? AND ? AND user_id = ?`

func scanRun(rows *sql.Rows) (r Run, err error) {
	var parent int64
	err = rows.Scan((*int64)(&r.First), &parent, &r.ActiveSeq)
	r.Parent = r.First.At(parent)
	return r, err
}

// RunOf returns the run that a message is, or was, in.
func (tx *Tx) RunOf(ctx context.Context, message chat.Ref) (Run, error) {
	found, err := collect(ctx, tx.querier, scanRun, selectRuns+` ORDER BY id DESC LIMIT 1`, message.At(0), message, tx.user)
	return first(found, err, func() error { return fmt.Errorf("message %d is in no run", message) })
}

// RunsAfter returns the runs that start after a message, oldest first.
func (tx *Tx) RunsAfter(ctx context.Context, message chat.Ref) ([]Run, error) {
	return collect(ctx, tx.querier, scanRun, selectRuns+` ORDER BY id`, message+1, message.Whole().Last, tx.user)
}

// ActiveSpans returns up to limit stretches of the active branch that start in a span.
func (tx *Tx) ActiveSpans(ctx context.Context, span chat.Span, newestFirst bool, limit int) ([]chat.Span, error) {
	query := `SELECT id, active_seq FROM runs INDEXED BY runs_active WHERE id BETWEEN ? AND ? AND active_seq > 0 AND user_id = ? ORDER BY id`
	if newestFirst {
		query += ` DESC`
	}
	return collect(ctx, tx.querier, func(rows *sql.Rows) (s chat.Span, err error) {
		var last int64
		err = rows.Scan((*int64)(&s.First), &last)
		s.Last = s.First.At(last)
		return s, err
	}, query+` LIMIT ?`, int64(span.First), int64(span.Last), tx.user, limit)
}

// InsertRun starts a run.
func (tx *Tx) InsertRun(ctx context.Context, r Run) error {
	return tx.exec(ctx, `INSERT INTO runs (id, user_id, parent_seq, active_seq) VALUES (?, ?, ?, ?)`, r.First, tx.user, r.Parent.Seq(), r.ActiveSeq)
}

// DeactivateRuns takes the runs that start after a ref off the active branch.
func (tx *Tx) DeactivateRuns(ctx context.Context, after chat.Ref) error {
	return tx.exec(ctx, `UPDATE runs INDEXED BY runs_active SET active_seq = 0 WHERE id BETWEEN ? AND ? AND active_seq > 0 AND user_id = ?`, after+1, after.Whole().Last, tx.user)
}

// ActivateRun puts a span, which starts where a run does, on the active branch.
func (tx *Tx) ActivateRun(ctx context.Context, span chat.Span) error {
	return tx.exec(ctx, `UPDATE runs SET active_seq = ? WHERE id = ? AND user_id = ?`, span.Last.Seq(), span.First, tx.user)
}
