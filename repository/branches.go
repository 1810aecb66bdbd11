package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

// onBranch is SQL that holds if the message with a ref is on its conversation's active branch.
func onBranch(ref string) string {
	return `((` + ref + ` & 4294967295) <= (SELECT leaf_seq FROM conversations WHERE id = ` + ref + ` >> 32) AND (` + ref + ` & 4294967295) <=
		coalesce((SELECT active_seq FROM runs WHERE id BETWEEN (` + ref + ` >> 32) << 32 AND ` + ref + ` ORDER BY id DESC LIMIT 1), 0))`
}

// OffBranch returns those of some messages that are not on their conversations' active branches.
func (tx *Tx) OffBranch(ctx context.Context, messages []chat.Ref) (off []chat.Ref, err error) {
	if len(messages) > 0 {
		err = tx.all(ctx, &off, `SELECT m.id FROM messages m WHERE m.id IN (?*) AND m.user_id = ? AND NOT `+onBranch("m.id"), int64s(messages), tx.user)
	}
	return off, err
}

// TurnedVersions returns the versions that cite a message in a span, and are hidden when they should not be or the
// reverse. One is to be hidden when none of its sources is on an active branch or, if it quotes them, when any is not,
// unless its entry is pinned. Hidden says what each is to be.
func (tx *Tx) TurnedVersions(ctx context.Context, span chat.Span) ([]Citing, error) {
	return collect(ctx, tx.querier, scanCiting, `SELECT DISTINCT v.entry_id, v.version, NOT v.hidden
		FROM entry_sources s JOIN entry_versions v ON v.entry_id = s.entry_id AND v.version = s.version JOIN entries e ON e.id = v.entry_id
		WHERE s.message_id BETWEEN ? AND ? AND s.user_id = ? AND v.op NOT IN ('delete', 'archive') AND v.hidden = (NOT v.learned OR e.standing = 2 OR v.quotes <> EXISTS (
			SELECT 1 FROM entry_sources o WHERE o.entry_id = v.entry_id AND o.version = v.version AND v.quotes <> `+onBranch("o.message_id")+`))
		ORDER BY 1, 2`, span.First, span.Last, tx.user)
}

// HideVersion marks a version as learned on a branch that was left, or takes the mark off.
func (tx *Tx) HideVersion(ctx context.Context, t Citing) error {
	return tx.exec(ctx, `UPDATE entry_versions SET hidden = ?, flips = flips + 1 WHERE entry_id = ? AND version = ? AND hidden <> ? AND user_id = ?`,
		t.Hidden, t.Entry.Row(), t.Version, t.Hidden, tx.user)
}

// PassOver keeps a message for the extractor to read if its branch becomes the active one.
func (tx *Tx) PassOver(ctx context.Context, message chat.Ref) error {
	return tx.exec(ctx, `INSERT INTO passed_messages (message_id, user_id) SELECT id, user_id FROM messages WHERE id = ? AND user_id = ? ON CONFLICT DO NOTHING`, message, tx.user)
}

// Returned returns up to limit messages of a conversation that were passed over, and are now on its active branch.
func (tx *Tx) Returned(ctx context.Context, conversation chat.Ref, limit int) (messages []chat.Ref, err error) {
	err = tx.all(ctx, &messages, `SELECT p.message_id FROM passed_messages p WHERE p.message_id BETWEEN ? AND ? AND p.user_id = ? AND `+onBranch("p.message_id")+`
		ORDER BY 1 LIMIT ?`, conversation, conversation.Whole().Last, tx.user, limit)
	return messages, err
}

// TakeUp ends the wait of a message that was passed over. It reports false if another worker has taken it.
func (tx *Tx) TakeUp(ctx context.Context, message chat.Ref) (bool, error) {
	taken, err := tx.affect(ctx, `DELETE FROM passed_messages WHERE message_id = ? AND user_id = ?`, message, tx.user)
	return taken == 1, err
}
