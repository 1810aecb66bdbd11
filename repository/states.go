package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// State returns what has not expired of a conversation's state or, for the ref 0, of the user's own.
func (tx *Tx) State(ctx context.Context, conversation chat.Ref) (state chat.State, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		return false, rows.Scan((*[]byte)(&state.Value), (*[]byte)(&state.Deadlines))
	}, `SELECT value, deadlines FROM states WHERE user_id = ? AND conversation_id = ?`, tx.user, conversation.Row())
	return state.At(tx.now), err
}

// SaveState replaces a state. An empty one takes no row.
func (tx *Tx) SaveState(ctx context.Context, conversation chat.Ref, state chat.State) error {
	_, err := tx.discard(ctx, `length(value)`, `states WHERE user_id = ? AND conversation_id = ?`, tx.user, conversation.Row())
	if err != nil || len(state.Value) <= len("{}") {
		return err
	}
	tx.charge(len(state.Value))
	return tx.exec(ctx, `INSERT INTO states (user_id, conversation_id, due_at, deadlines, value) VALUES (?, ?, ?, ?, ?)`,
		tx.user, conversation.Row(), state.DueAt(), blob(state.Deadlines), blob(state.Value))
}

// DueStates returns the refs of up to limit states that still hold something that has expired.
func (tx *Tx) DueStates(ctx context.Context, limit int) (refs []chat.Ref, err error) {
	err = tx.all(ctx, &refs, `SELECT conversation_id << 32 FROM states WHERE due_at > 0 AND due_at <= ? AND +user_id = ? LIMIT ?`, tx.now, tx.user, limit)
	return refs, err
}
