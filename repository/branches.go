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
