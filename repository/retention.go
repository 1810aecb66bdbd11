package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

// Retention returns how long the owner's tenant keeps things.
func (tx *Tx) Retention(ctx context.Context) (r chat.Retention, err error) {
	err = tx.get(ctx, &r, `SELECT keep_conversations AS conversations, keep_events AS events, keep_entries AS entries FROM tenants WHERE id = ?`, tx.scope.Tenant)
	return r, err
}

// ExpireIdleConversations ends the TTL of up to limit conversations that were last active before a time.
func (tx *Tx) ExpireIdleConversations(ctx context.Context, before chat.Time, limit int) (done bool, err error) {
	expired, err := tx.affect(ctx, `UPDATE conversations SET expires_at = ? WHERE id IN (
		SELECT id FROM conversations WHERE user_id = ? AND archived IN (FALSE, TRUE) AND pinned IN (FALSE, TRUE) AND active_at < ? AND `+unexpired+` LIMIT ?)`,
		tx.now, tx.user, before, tx.now, limit)
	return expired < int64(limit), err
}

// SpentEntries returns up to limit entries after a row that expired or were deleted before a time.
func (tx *Tx) SpentEntries(ctx context.Context, before chat.Time, after int64, limit int) ([]EntryHead, error) {
	return tx.entryHeads(ctx, "entries_by_user", `e.id > ? AND (e.status IN ('active', 'expired') AND e.expires_at BETWEEN 1 AND ?
		OR e.status = 'deleted' AND (SELECT created_at FROM entry_versions WHERE entry_id = e.id AND version = e.version) <= ?) ORDER BY e.id`, after, before, before, limit)
}

// UsersToAge returns the users who may have something past its retention, or a namespace that forgets. It reads a row for every user.
func (s *Store) UsersToAge(ctx context.Context) ([]UserID, error) {
	return s.users(ctx, `
		SELECT u.id FROM users u JOIN tenants t ON t.id = u.tenant_id
		WHERE (SELECT created_at FROM events WHERE user_id = u.id ORDER BY seq LIMIT 1) < ? - t.keep_events
			OR t.keep_conversations > 0 AND EXISTS (SELECT 1 FROM conversations
				WHERE user_id = u.id AND archived IN (FALSE, TRUE) AND pinned IN (FALSE, TRUE) AND active_at < ? - t.keep_conversations)
			OR t.keep_entries > 0 AND EXISTS (SELECT 1 FROM namespaces WHERE user_id = u.id AND expired_count + deleted_count > 0)
		UNION SELECT user_id FROM namespaces WHERE forget_below > 0`, s.Now(), s.Now())
}
