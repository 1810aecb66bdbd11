package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

const chunkSize = `length(text) + length(data)`

func (tx *Tx) streamsWhere(ctx context.Context, where string, args ...any) ([]chat.Stream, error) {
	return collect(ctx, tx.querier, func(rows *sql.Rows) (s chat.Stream, err error) {
		err = rows.Scan((*int64)(&s.Message), &s.Next, &s.First, &s.Opening, &s.Restarts, &s.TextBytes, &s.Bytes, &s.Ended, (*int64)(&s.DueAt))
		return s, err
	}, `SELECT message_id, next_index, first_index, opening, restarts, text_bytes, bytes, ended, due_at FROM streams WHERE user_id = ? AND `+where, append([]any{tx.user}, args...)...)
}

// Stream returns a message's stream. A message that has none gets one that has ended.
func (tx *Tx) Stream(ctx context.Context, message chat.Ref) (chat.Stream, error) {
	found, err := tx.streamsWhere(ctx, `message_id = ?`, int64(message))
	if len(found) == 0 {
		return chat.Stream{Message: message, Ended: true}, err
	}
	return found[0], err
}

// OpenStreams returns the streams in a span that have not been stored as ended, newest first.
func (tx *Tx) OpenStreams(ctx context.Context, span chat.Span) ([]chat.Stream, error) {
	return tx.streamsWhere(ctx, `+message_id BETWEEN ? AND ? AND NOT ended ORDER BY +message_id DESC`, int64(span.First), int64(span.Last))
}

// DueStreams returns up to limit streams that are to be interrupted or dropped.
func (tx *Tx) DueStreams(ctx context.Context, limit int) ([]chat.Stream, error) {
	return tx.streamsWhere(ctx, `due_at <= ? LIMIT ?`, tx.now, limit)
}

// SaveStream stores a stream, new or not, and wakes its followers after the commit.
func (tx *Tx) SaveStream(ctx context.Context, s chat.Stream) error {
	tx.topics = append(tx.topics, chat.StreamTopic(s.Message))
	return tx.exec(ctx, `
		INSERT INTO streams (message_id, user_id, next_index, first_index, opening, restarts, text_bytes, bytes, ended, due_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (message_id) DO UPDATE SET next_index = excluded.next_index, first_index = excluded.first_index,
			opening = excluded.opening, restarts = excluded.restarts,
			text_bytes = excluded.text_bytes, bytes = excluded.bytes, ended = excluded.ended, due_at = excluded.due_at`,
		int64(s.Message), tx.user, s.Next, s.First, s.Opening, s.Restarts, s.TextBytes, s.Bytes, s.Ended, int64(s.DueAt))
}

// DropStream deletes up to limit of a stream's chunks, and with the last of them the stream.
func (tx *Tx) DropStream(ctx context.Context, message chat.Ref, limit int) (dropped int, err error) {
	count, err := tx.discard(ctx, chunkSize, `chunks WHERE id IN (SELECT id FROM chunks WHERE message_id = ? AND user_id = ? LIMIT ?)`, message, tx.user, limit)
	if err == nil && int(count) < limit {
		err = tx.exec(ctx, `DELETE FROM streams WHERE message_id = ? AND +user_id = ?`, message, tx.user)
	}
	return int(count), err
}

// InsertChunks stores a message's new chunks.
func (tx *Tx) InsertChunks(ctx context.Context, message chat.Ref, chunks []chat.Chunk) error {
	return insertRows(ctx, tx.querier, `INSERT INTO chunks (user_id, message_id, number, text, data)`, chunks, func(c chat.Chunk) []any {
		tx.charge(len(c.Text) + len(c.Data))
		return []any{tx.user, int64(message), c.Index, blob(c.Text), blob(c.Data)}
	})
}

// ScanChunks hands a message's chunks in a range of indexes to visit, until it returns false.
func (tx *Tx) ScanChunks(ctx context.Context, message chat.Ref, from, count int64, visit func(chat.Chunk) bool) error {
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var c chat.Chunk
		err := rows.Scan(&c.Index, &c.Text, (*[]byte)(&c.Data))
		if len(c.Data) == 0 {
			c.Data = nil
		}
		return err == nil && visit(c), err
	}, `SELECT number, text, data FROM chunks WHERE message_id = ? AND number >= ? AND user_id = ? ORDER BY number LIMIT ?`, int64(message), from, tx.user, count)
}

// FillStream brings a streaming message up to date: it adds the text of its
// chunks, and shows it as interrupted if it has lapsed, swept or not.
func (tx *Tx) FillStream(ctx context.Context, m *chat.Message) error {
	if m.Filled || !m.Body.IsStreaming() {
		return nil
	}
	stream, err := tx.Stream(ctx, m.Ref)
	if err != nil {
		return err
	}
	body := m.Body.Unpack()
	text := []byte(body.Content)
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var more sql.RawBytes
		err := rows.Scan(&more)
		text = append(text, more...)
		return true, err
	}, `SELECT text FROM chunks WHERE message_id = ? AND number >= ? AND user_id = ? ORDER BY number`, int64(m.Ref), stream.First, tx.user)
	if body.SetText(string(text)); stream.Lapsed(tx.now) {
		body.Status, m.UpdatedAt = chat.StatusInterrupted, stream.DueAt
	}
	m.Body, m.Filled = body.Pack(), true
	return err
}
