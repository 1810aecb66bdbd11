package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// Sitting is what the summariser keeps for a conversation.
type Sitting struct {
	Conversation chat.Ref
	// DueAt is when to look at it next, or 0. Turn goes up with each call for that.
	DueAt chat.Time
	Turn  int64
	// Told is the last seq that an episode has dealt with, and Ended the leaf when it was last ended.
	Told, Ended int64
}

// CallSummariser has a conversation looked at, no later than a time.
func (tx *Tx) CallSummariser(ctx context.Context, conversation chat.Ref, at chat.Time) error {
	tx.summon(chat.WorkerSummariser, at)
	return tx.exec(ctx, `
		INSERT INTO sittings (conversation_id, user_id, due_at) SELECT id, user_id, ? FROM conversations WHERE id = ? AND +user_id = ? AND name IS NOT NULL
		ON CONFLICT (conversation_id) DO UPDATE SET turn = sittings.turn + 1,
			due_at = CASE WHEN sittings.due_at BETWEEN 1 AND excluded.due_at THEN sittings.due_at ELSE excluded.due_at END
		WHERE excluded.due_at <= ? OR sittings.due_at <= ?`, at, conversation.Row(), tx.user, tx.now, tx.now)
}

// EndSitting calls for an episode up to a conversation's leaf or, if told, records that the caller has given one.
func (tx *Tx) EndSitting(ctx context.Context, c *chat.Conversation, told bool) error {
	if err := tx.CallSummariser(ctx, c.Ref, tx.now); err != nil {
		return err
	}
	through := int64(0)
	if told {
		through = c.Last.Seq()
	}
	return tx.exec(ctx, `UPDATE sittings SET ended = ?, told = greatest(told, ?) WHERE conversation_id = ? AND user_id = ?`, c.Leaf.Seq(), through, c.Ref.Row(), tx.user)
}

// LeaveUntold keeps a conversation's messages, up to one, out of any episode.
func (tx *Tx) LeaveUntold(ctx context.Context, message chat.Ref) error {
	return tx.exec(ctx, `
		INSERT INTO sittings (conversation_id, user_id, due_at, told) SELECT id, user_id, 0, ? FROM conversations WHERE id = ? AND +user_id = ? AND name IS NOT NULL
		ON CONFLICT (conversation_id) DO UPDATE SET told = greatest(sittings.told, excluded.told)`, message.Seq(), message.Row(), tx.user)
}

// DueSittings returns up to limit sittings that are due, the longest first.
func (tx *Tx) DueSittings(ctx context.Context, limit int) ([]Sitting, error) {
	return collect(ctx, tx.querier, scanSitting, selectSittings+` INDEXED BY sittings_by_user WHERE user_id = ? AND due_at > 0 AND due_at <= ? ORDER BY due_at LIMIT ?`, tx.user, tx.now, limit)
}

const selectSittings = `SELECT conversation_id << 32, due_at, turn, told, ended FROM sittings`

func scanSitting(rows *sql.Rows) (s Sitting, err error) {
	err = rows.Scan(&s.Conversation, &s.DueAt, &s.Turn, &s.Told, &s.Ended)
	return s, err
}

// Sitting returns a conversation's sitting.
func (tx *Tx) Sitting(ctx context.Context, conversation chat.Ref) (Sitting, error) {
	found, err := collect(ctx, tx.querier, scanSitting, selectSittings+` WHERE conversation_id = ? AND user_id = ?`, conversation.Row(), tx.user)
	return first(found, err, func() error { return ErrOvertaken })
}

// SaveSitting stores how far episodes have come and, unless there has been another call since it was read, when it is next due.
func (tx *Tx) SaveSitting(ctx context.Context, s Sitting) error {
	return tx.exec(ctx, `UPDATE sittings SET told = greatest(told, ?), due_at = CASE WHEN turn = ? THEN ? ELSE due_at END WHERE conversation_id = ? AND user_id = ?`,
		s.Told, s.Turn, s.DueAt, s.Conversation.Row(), tx.user)
}

// Summary is a branch from its start through a message, in short.
type Summary struct {
	Through chat.Ref
	Text    string
	// Written is true for a model's, and false for one that is made of quotations.
	Written bool
}

// SummariesBefore returns up to limit summaries of a conversation that end before a ref, newest first.
func (tx *Tx) SummariesBefore(ctx context.Context, before chat.Ref, limit int) (found []Summary, err error) {
	err = tx.all(ctx, &found, `SELECT message_id AS through, text, written FROM summaries WHERE message_id > ? AND message_id < ? AND user_id = ? ORDER BY message_id DESC LIMIT ?`,
		(before - 1).At(0), before, tx.user, limit)
	return found, err
}

// InsertSummary stores a summary, unless another worker has. It is derived, and not charged.
func (tx *Tx) InsertSummary(ctx context.Context, s Summary) error {
	return tx.exec(ctx, `INSERT INTO summaries (message_id, user_id, written, text) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`, s.Through, tx.user, s.Written, blob(s.Text))
}

// DropSummaries destroys the summaries that may tell of a message, and voids any that is being made.
func (tx *Tx) DropSummaries(ctx context.Context, from chat.Ref) error {
	tx.noteResidue()
	if err := tx.exec(ctx, `DELETE FROM summaries WHERE message_id BETWEEN ? AND ? AND user_id = ?`, from, from.Whole().Last, tx.user); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE conversations SET rewrites = rewrites + 1 WHERE id = ? AND +user_id = ?`, from.Row(), tx.user)
}

// Rewrites counts how often a conversation's past has changed.
func (tx *Tx) Rewrites(ctx context.Context, conversation chat.Ref) (count int64, err error) {
	err = tx.get(ctx, &count, `SELECT coalesce(max(rewrites), -1) FROM conversations WHERE id = ? AND +user_id = ? AND name IS NOT NULL`, conversation.Row(), tx.user)
	return count, err
}
