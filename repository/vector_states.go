package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// VectorState is how far the embedder has come with a user.
type VectorState struct {
	// Model made the vectors of the events up to Seq, and of the documents up to Backfill.
	Model, Seq int64
	Backfill   chat.Ref
	Backfilled bool
	// Turn goes up with each change of the above.
	Turn int64

	// Newest is the user's highest row of vectors, and Removed counts the rows that ever went.
	Newest, Removed int64
}

// VectorState returns the user's state, which starts as zero.
func (tx *Tx) VectorState(ctx context.Context) (s VectorState, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		return false, rows.Scan(&s.Model, &s.Seq, &s.Backfill, &s.Backfilled, &s.Turn, &s.Removed)
	}, `SELECT model, seq, backfill, backfilled, turn, removed FROM vector_states WHERE user_id = ?`, tx.user)
	if err == nil {
		err = tx.get(ctx, &s.Newest, `SELECT coalesce(max(id), 0) FROM vectors WHERE user_id = ?`, tx.user)
	}
	return s, err
}

// SaveVectorState returns ErrOvertaken if the state has changed since its Turn was read.
func (tx *Tx) SaveVectorState(ctx context.Context, s VectorState) error {
	saved, err := tx.affect(ctx, `
		INSERT INTO vector_states (user_id, model, seq, backfill, backfilled, turn) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (user_id) DO UPDATE SET model = excluded.model, seq = excluded.seq, backfill = excluded.backfill,
			backfilled = excluded.backfilled, turn = excluded.turn WHERE vector_states.turn = ?`,
		tx.user, s.Model, s.Seq, s.Backfill, s.Backfilled, s.Turn+1, s.Turn)
	if err == nil && saved == 0 {
		return ErrOvertaken
	}
	return err
}

// RestartBackfill has the embedder look at all of the user's documents again.
func (tx *Tx) RestartBackfill(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE vector_states SET backfill = 0, backfilled = FALSE, turn = turn + 1 WHERE user_id = ?`, tx.user)
}

// DocumentsAfter walks through all that the user has: entries, attachments,
// and then each conversation with its messages. It starts after 0, and returns
// up to limit refs; none only at the end.
func (tx *Tx) DocumentsAfter(ctx context.Context, after chat.Ref, limit int) (refs []chat.Ref, err error) {
	row := after.Row()
	if after == 0 || after.Kind() == chat.KindEntry {
		refs, err = collect(ctx, tx.querier, scanRef(chat.KindEntry), `SELECT id FROM entries WHERE user_id = ? AND id > ? ORDER BY id LIMIT ?`, tx.user, row, limit)
		row = 0
	}
	if err == nil && len(refs) == 0 && after <= 0 {
		refs, err = collect(ctx, tx.querier, scanRef(chat.KindAttachment), `SELECT id FROM attachments WHERE user_id = ? AND id > ? ORDER BY id LIMIT ?`, tx.user, row, limit)
	}
	if err != nil || len(refs) > 0 {
		return refs, err
	}
	return tx.conversationDocumentsAfter(ctx, max(after, 0), limit)
}

func (tx *Tx) conversationDocumentsAfter(ctx context.Context, after chat.Ref, limit int) (refs []chat.Ref, err error) {
	var rows []int64
	err = tx.all(ctx, &rows, `SELECT id FROM conversations WHERE user_id = ? AND id >= ? ORDER BY id LIMIT ?`, tx.user, after.Row(), limit+1)
	for i := 0; err == nil && i < len(rows) && len(refs) < limit; i++ {
		whole := chat.ConversationRef(rows[i]).Whole()
		if whole.First > after {
			refs = append(refs, whole.First)
		}
		var messages []chat.Ref
		err = tx.all(ctx, &messages, `SELECT id FROM messages WHERE id > ? AND id <= ? AND user_id = ? ORDER BY id LIMIT ?`,
			max(after, whole.First), whole.Last, tx.user, limit-len(refs))
		refs = append(refs, messages...)
	}
	return refs, err
}

// SaveWithheld stores what of a conversation is kept from models. If that is nothing, it also releases the attachments that it uses.
func (tx *Tx) SaveWithheld(ctx context.Context, c *chat.Conversation) error {
	err := tx.exec(ctx, `UPDATE conversations SET withheld_from = ?, withheld_below = ? WHERE id = ? AND +user_id = ?`, c.WithheldFrom, c.WithheldBelow, c.Ref.Row(), tx.user)
	if err != nil || c.WithheldBelow > 0 {
		return err
	}
	return tx.exec(ctx, `UPDATE attachments SET withheld = FALSE WHERE withheld AND +user_id = ?
		AND id IN (SELECT attachment_id FROM message_attachments WHERE message_id BETWEEN ? AND ?)`, tx.user, c.Ref, c.Ref.Whole().Last)
}
