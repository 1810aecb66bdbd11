package repository

import (
	"context"
	"database/sql"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

// Schedule is where a namespace stands with consolidation.
type Schedule struct {
	Namespace string
	// DueAt is when its gates are next looked at, or 0 while nothing is new.
	DueAt  chat.Time `db:"due_at"`
	LastAt chat.Time `db:"last_at"`
	// LeasedUntil and Run name the run that is under way.
	LeasedUntil chat.Time `db:"leased_until"`
	Run         int64
	// Ended counts its conversations' sittings since the last run.
	Ended int64
	// MergedThrough is the newest entry that has been compared with those before it.
	MergedThrough int64 `db:"merged_through"`
}

const selectSchedules = `
	SELECT name AS namespace, consolidate_at AS due_at, consolidated_at AS last_at, leased_until, run_id AS run, ended_count AS ended, merged_through FROM namespaces`

// NextNight returns when the next nightly runs start.
func (tx *Tx) NextNight() chat.Time {
	since := (tx.now - chat.Time(tx.store.night)) % chat.Time(chat.Day)
	return tx.now.Add(chat.Day) - since
}

// Schedule returns a namespace's schedule.
func (tx *Tx) Schedule(ctx context.Context, namespace int64) (s Schedule, err error) {
	if err = tx.get(ctx, &s, selectSchedules+` WHERE id = ? AND +user_id = ? AND name IS NOT NULL`, namespace, tx.user); isNoRows(err) {
		err = ErrOvertaken
	}
	return s, err
}

// NextDueSchedule returns the schedule of a namespace that is due.
func (tx *Tx) NextDueSchedule(ctx context.Context) (s Schedule, err error) {
	err = tx.get(ctx, &s, selectSchedules+` WHERE user_id = ? AND consolidate_at > 0 AND consolidate_at <= ? AND name IS NOT NULL ORDER BY consolidate_at LIMIT 1`, tx.user, tx.now)
	if isNoRows(err) {
		err = chat.Errorf(chat.CodeNotFound, "no namespace is due")
	}
	return s, err
}

// SaveSchedule stores a schedule that was read in this transaction.
func (tx *Tx) SaveSchedule(ctx context.Context, namespace int64, s Schedule) error {
	return tx.exec(ctx, `UPDATE namespaces SET consolidate_at = ?, consolidated_at = ?, leased_until = ?, run_id = ?, ended_count = ?, merged_through = ? WHERE id = ? AND +user_id = ?`,
		s.DueAt, s.LastAt, s.LeasedUntil, s.Run, s.Ended, s.MergedThrough, namespace, tx.user)
}

// CountEnded records that a sitting in a namespace has ended.
func (tx *Tx) CountEnded(ctx context.Context, namespace int64) error {
	return tx.exec(ctx, `UPDATE namespaces SET ended_count = ended_count + 1, consolidate_at = CASE WHEN consolidate_at = 0 THEN ? ELSE consolidate_at END
		WHERE id = ? AND +user_id = ?`, tx.NextNight(), namespace, tx.user)
}

// CountRecalled counts, up to limit, a namespace's active entries that have been recalled twice, the last time after a time.
func (tx *Tx) CountRecalled(ctx context.Context, namespace int64, after chat.Time, limit int) (count int64, err error) {
	err = tx.get(ctx, &count, `SELECT count(*) FROM (SELECT 1 FROM entries INDEXED BY entries_recalled
		WHERE namespace_id = ? AND recalled_at > 0 AND recalled_at > ? AND access_count >= 2 AND status = 'active' AND +user_id = ? LIMIT ?) recalled`, namespace, after, tx.user, limit)
	return count, err
}

// InsertConsolidation records a run that starts, and sets its Row. Any earlier one that has not ended never will.
func (tx *Tx) InsertConsolidation(ctx context.Context, namespace int64, run *chat.Consolidation) error {
	if err := tx.exec(ctx, `UPDATE consolidations SET status = 'interrupted' WHERE namespace_id = ? AND status = 'running' AND user_id = ?`, namespace, tx.user); err != nil {
		return err
	}
	return tx.get(ctx, &run.Row, `INSERT INTO consolidations (user_id, namespace_id, name, status, cause, started_at) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, namespace, run.ID, run.Status, run.Trigger, run.StartedAt)
}

// SaveConsolidation stores a run's progress.
func (tx *Tx) SaveConsolidation(ctx context.Context, run *chat.Consolidation) error {
	return tx.exec(ctx, `UPDATE consolidations SET status = ?, promoted = ?, merged = ?, archived = ?, unfinished = ?, finished_at = ? WHERE id = ? AND user_id = ?`,
		run.Status, run.Promoted, run.Merged, run.Archived, run.Unfinished, run.FinishedAt, run.Row, tx.user)
}

// Consolidations returns a page of a namespace's runs, newest first.
func (tx *Tx) Consolidations(ctx context.Context, namespace int64, paging chat.Paging) (page chat.Page[chat.Consolidation], err error) {
	const list = "consolidations"
	before := int64(math.MaxInt64)
	if err := paging.Position(list, &before); err != nil {
		return page, err
	}
	found, err := collect(ctx, tx.querier, func(rows *sql.Rows) (c chat.Consolidation, err error) {
		err = rows.Scan(&c.Row, &c.ID, &c.Status, &c.Trigger, &c.Promoted, &c.Merged, &c.Archived, &c.Unfinished, &c.StartedAt, &c.FinishedAt)
		return c, err
	}, `SELECT id, name, status, cause, promoted, merged, archived, unfinished, started_at, finished_at FROM consolidations
		WHERE namespace_id = ? AND id < ? AND user_id = ? ORDER BY id DESC LIMIT ?`, namespace, before, tx.user, paging.Limit+1)
	return chat.PageOf(list, found, paging.Limit, func(c chat.Consolidation) any { return c.Row }), err
}
