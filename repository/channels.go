package repository

import (
	"context"
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

// selectChannels takes the time, and then the tenant.
const selectChannels = `
	SELECT h.id AS "row", h.name AS "key", u.name AS "user", h.ttl, h.created_at,
		coalesce((SELECT name FROM conversations WHERE id = h.conversation_id AND ` + unexpired + `), '') AS conversation_id
	FROM channels h JOIN users u ON u.id = h.user_id WHERE h.tenant_id = ?`

func channelNamed(ctx context.Context, q querier, now chat.Time, tenant chat.TenantID, key string) (channel chat.Channel, err error) {
	if err = q.get(ctx, &channel, selectChannels+` AND h.name = ?`, now, tenant, key); isNoRows(err) {
		err = chat.Errorf(chat.CodeNotFound, "there is no channel %q; its first message makes it", key)
	}
	return channel, err
}

// Channel returns one of a tenant's channels.
func (tx *AdminTx) Channel(ctx context.Context, tenant chat.TenantID, key string) (chat.Channel, error) {
	return channelNamed(ctx, tx.querier, tx.now, tenant, key)
}

// Channels returns up to limit of a tenant's channels whose keys start with a prefix and sort after one.
func (tx *AdminTx) Channels(ctx context.Context, tenant chat.TenantID, prefix, after string, limit int) (channels []chat.Channel, err error) {
	err = tx.all(ctx, &channels, selectChannels+` AND h.name > ? AND h.name BETWEEN ? AND ? ORDER BY h.name LIMIT ?`,
		tx.now, tenant, after, prefix, prefix+"\U0010FFFF", limit)
	return channels, err
}

// BindChannel returns a channel, which becomes the user's if it is new. If it is another's, it returns ErrOvertaken.
func (tx *Tx) BindChannel(ctx context.Context, key string) (chat.Channel, error) {
	channel, err := channelNamed(ctx, tx.querier, tx.now, tx.scope.Tenant, key)
	if chat.IsNotFound(err) {
		err = tx.exec(ctx, `INSERT INTO channels (tenant_id, name, user_id, conversation_id, created_at) VALUES (?, ?, ?, 0, ?) ON CONFLICT DO NOTHING`,
			tx.scope.Tenant, key, tx.user, tx.now)
		if err == nil {
			channel, err = channelNamed(ctx, tx.querier, tx.now, tx.scope.Tenant, key)
		}
	}
	if chat.IsNotFound(err) || (err == nil && channel.User != tx.scope.User) {
		return chat.Channel{}, ErrOvertaken
	}
	return channel, err
}

// MoveChannel makes a conversation a channel's current one.
func (tx *Tx) MoveChannel(ctx context.Context, channel int64, conversation chat.Ref) error {
	if err := tx.exec(ctx, `UPDATE channels SET conversation_id = ? WHERE id = ? AND +user_id = ?`, conversation.Row(), channel, tx.user); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE conversations SET channel_id = ? WHERE id = ? AND +user_id = ?`, channel, conversation.Row(), tx.user)
}

// ChannelOf returns the row of the channel that a conversation was made for, or 0.
func (tx *Tx) ChannelOf(ctx context.Context, conversation chat.Ref) (channel int64, err error) {
	err = tx.get(ctx, &channel, `
		SELECT coalesce(max(h.id), 0) FROM conversations c JOIN channels h ON h.id = c.channel_id WHERE c.id = ? AND +c.user_id = ?`, conversation.Row(), tx.user)
	return channel, err
}

// DropChannel deletes up to limit of a channel's marks, and with the last of them the channel.
func (tx *Tx) DropChannel(ctx context.Context, channel int64, limit int) (done bool, err error) {
	count, err := tx.discard(ctx, `length(early_edit)`, `channel_marks WHERE id IN (SELECT id FROM channel_marks WHERE channel_id = ? AND user_id = ? LIMIT ?)`,
		channel, tx.user, limit)
	if err != nil || int(count) == limit {
		return false, err
	}
	return true, tx.exec(ctx, `DELETE FROM channels WHERE id = ? AND +user_id = ?`, channel, tx.user)
}

// Mark returns what a channel knows of an external id, which may be nothing yet.
func (tx *Tx) Mark(ctx context.Context, channel int64, externalID string) (chat.Mark, error) {
	hash := chat.Digest(tx.store.Secret("external id"), strconv.AppendInt(nil, channel, 10), []byte(externalID))[:16]
	mark := chat.Mark{Channel: channel, Hash: hash}
	err := tx.get(ctx, &mark, `
		SELECT message_id, deleted, answered, reset, lease_until, edited_at, early_edit FROM channel_marks
		WHERE channel_id = ? AND hash = ? AND user_id = ? AND `+unexpired, channel, hash, tx.user, tx.now)
	if isNoRows(err) {
		err = nil
	}
	return mark, err
}

// SaveMark stores a mark. One without a message is kept for 30 days.
func (tx *Tx) SaveMark(ctx context.Context, m chat.Mark) error {
	if _, err := tx.discard(ctx, `length(early_edit)`, `channel_marks WHERE channel_id = ? AND hash = ? AND user_id = ?`, m.Channel, m.Hash, tx.user); err != nil {
		return err
	}
	var expiresAt chat.Time
	if m.Message == 0 {
		expiresAt = tx.now.Add(tombstoneLife)
	}
	tx.charge(len(m.EarlyEdit))
	return tx.exec(ctx, `
		INSERT INTO channel_marks (user_id, channel_id, hash, message_id, deleted, answered, reset, lease_until, edited_at, expires_at, early_edit)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		tx.user, m.Channel, m.Hash, m.Message, m.Deleted, m.Answered, m.Reset, m.LeaseUntil, m.EditedAt, expiresAt, blob(m.EarlyEdit))
}

// DropExpiredMarks deletes up to limit marks whose time is over.
func (tx *Tx) DropExpiredMarks(ctx context.Context, limit int) (done bool, err error) {
	count, err := tx.discard(ctx, `length(early_edit)`,
		`channel_marks WHERE id IN (SELECT id FROM channel_marks WHERE expires_at > 0 AND expires_at <= ? AND user_id = ? LIMIT ?)`, tx.now, tx.user, limit)
	return int(count) < limit, err
}
