package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

// The methods in this file read a user's rows oldest first for an export, and put back what only an export has.

// ConversationAfter returns the first live conversation that was made after a ref.
func (tx *Tx) ConversationAfter(ctx context.Context, after chat.Ref) (chat.Conversation, error) {
	found, err := collect(ctx, tx.querier, scanConversation, selectConversations+` WHERE user_id = ? AND id > ? AND `+unexpired+` ORDER BY id LIMIT 1`, tx.user, int64(after)>>32, tx.now)
	return first(found, err, func() error { return chat.Errorf(chat.CodeNotFound, "there are no more conversations") })
}

// UnusedAttachments returns up to limit attachments after a row that no live conversation uses.
func (tx *Tx) UnusedAttachments(ctx context.Context, after int64, limit int) ([]chat.Attachment, error) {
	return collect(ctx, tx.querier, scanAttachment, selectAttachments+` WHERE a.user_id = ? AND a.id > ? AND a.`+unexpired+` AND (a.keep OR a.expires_at > 0) AND NOT EXISTS (
		SELECT 1 FROM message_attachments l JOIN conversations c ON c.id = l.message_id >> 32 WHERE l.attachment_id = a.id AND c.`+unexpired+`)
		ORDER BY a.id LIMIT ?`, tx.user, after, tx.now, tx.now, limit)
}

// BlobInUse reports whether a blob has not been given up.
func (tx *Tx) BlobInUse(ctx context.Context, b chat.Blob) (inUse bool, err error) {
	err = tx.get(ctx, &inUse, `SELECT EXISTS (SELECT 1 FROM blobs WHERE id = ? AND +user_id = ? AND sha256 IS NOT NULL)`, b.Row, tx.user)
	return inUse, err
}

// VersionsAfter returns up to limit versions of a namespace's entries, from after one of them.
func (tx *Tx) VersionsAfter(ctx context.Context, namespace, entry, version int64, limit int) ([]chat.Entry, error) {
	var where conditions
	where.add(`e.namespace_id = ? AND e.id >= ? AND (e.id > ? OR v.version > ?)`, namespace, entry, entry, version)
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY e.id, v.version LIMIT ?`, limit)
}

// DecisionsAfter returns up to limit of a namespace's decisions after a row.
func (tx *Tx) DecisionsAfter(ctx context.Context, namespace, after int64, limit int) ([]chat.Decision, error) {
	return collect(ctx, tx.querier, scanDecision, selectDecisions+` WHERE d.namespace_id = ? AND d.id > ? AND +d.user_id = ? ORDER BY d.id LIMIT ?`, namespace, after, tx.user, limit)
}

// InsertPast stores a new message's earlier revisions, and what must not be learned from it.
func (tx *Tx) InsertPast(ctx context.Context, message chat.Ref, revisions []chat.Message, forgotten []int64) error {
	err := insertRows(ctx, tx.querier, `INSERT INTO message_revisions (user_id, message_id, revision, created_at, body)`, revisions, func(m chat.Message) []any {
		tx.charge(len(m.Body))
		return []any{tx.user, int64(message), m.Revision, int64(m.UpdatedAt), []byte(m.Body)}
	})
	for i := 0; err == nil && i < len(forgotten); i++ {
		err = tx.exec(ctx, `INSERT INTO forgotten (message_id, mark, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, message, forgotten[i], tx.user)
	}
	return err
}

// SaveAccesses stores how often and when an entry was recalled.
func (tx *Tx) SaveAccesses(ctx context.Context, e *chat.Entry) error {
	return tx.exec(ctx, `UPDATE entries SET access_count = ?, relevance = ?, recalled_at = ? WHERE id = ? AND +user_id = ?`,
		e.AccessCount, e.Relevance, e.RecalledAt, e.Ref.Row(), tx.user)
}
