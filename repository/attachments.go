package repository

import (
	"context"
	"database/sql"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectAttachments = `
	SELECT a.id, a.name, a.type, a.mime_type, a.size, a.width, a.height, a.duration, a.keep, a.expires_at, a.created_at,
		a.withheld, a.text_status, a.text_reason, a.inline_prefix, a.file_name, a.caption, a.metadata, b.id, b.sha256, b.path
	FROM attachments a JOIN blobs b ON b.id = a.blob_id`

// inSight holds for an attachment that is kept, waits to be used, or is used
// by a live conversation. Bind the time twice.
const inSight = `a.` + unexpired + ` AND (a.keep OR a.expires_at > 0 OR EXISTS (
	SELECT 1 FROM message_attachments l JOIN conversations c ON c.id = l.message_id >> 32 WHERE l.attachment_id = a.id AND c.` + unexpired + `))`

func scanAttachment(rows *sql.Rows) (a chat.Attachment, err error) {
	var row int64
	err = rows.Scan(&row, &a.ID, &a.Type, &a.MIMEType, &a.Size, &a.Width, &a.Height, &a.Duration, &a.Keep, &a.ExpiresAt, &a.CreatedAt,
		&a.Withheld, &a.TextStatus, (*string)(&a.TextReason), &a.InlinePrefix, &a.Name, &a.Caption, (*[]byte)(&a.Metadata), &a.Blob.Row, &a.SHA256, &a.Blob.Path)
	a.Ref, a.Metadata = chat.RefOf(chat.KindAttachment, row), chat.OrEmptyObject(a.Metadata)
	return a, err
}

// Attachment returns an attachment, unless it has expired, by itself or with its conversations.
func (tx *Tx) Attachment(ctx context.Context, id string) (chat.Attachment, error) {
	found, err := tx.AttachmentsNamed(ctx, []string{id})
	return first(found, err, func() error { return chat.NotFound("attachment", id) })
}

// AttachmentsNamed returns the unexpired attachments that have these ids, in no order.
func (tx *Tx) AttachmentsNamed(ctx context.Context, ids []string) ([]chat.Attachment, error) {
	return collect(ctx, tx.querier, scanAttachment,
		selectAttachments+` WHERE a.id IN (SELECT id FROM attachments WHERE user_id = ? AND name IN (?*)) AND `+inSight, tx.user, ids, tx.now, tx.now)
}

// UnsweptAttachment returns an attachment even if it is out of sight.
func (tx *Tx) UnsweptAttachment(ctx context.Context, id string) (chat.Attachment, error) {
	found, err := collect(ctx, tx.querier, scanAttachment, selectAttachments+` WHERE a.user_id = ? AND a.name = ?`, tx.user, id)
	return first(found, err, func() error { return chat.NotFound("attachment", id) })
}

// AttachmentsAt returns those of refs that exist and have not expired, in no order.
func (tx *Tx) AttachmentsAt(ctx context.Context, refs []chat.Ref) ([]chat.Attachment, error) {
	return collect(ctx, tx.querier, scanAttachment, selectAttachments+` WHERE a.id IN (?*) AND +a.user_id = ? AND `+inSight, rowsOf(refs), tx.user, tx.now, tx.now)
}

// Attachments returns a page of attachments, newest first.
func (tx *Tx) Attachments(ctx context.Context, filter chat.AttachmentFilter, paging chat.Paging) (page chat.Page[chat.Attachment], err error) {
	const list = "attachments"
	from, side, order := int64(math.MaxInt64), `<`, `DESC`
	if filter.OldestFirst {
		from, side, order = 0, `>`, `ASC`
	}
	if filter.AfterID != "" && paging.Cursor == "" {
		last, err := tx.UnsweptAttachment(ctx, filter.AfterID)
		if from = last.Ref.Row(); err != nil {
			return page, err
		}
	}
	if err := paging.Position(list, &from); err != nil {
		return page, err
	}
	var where conditions
	where.add(`a.user_id = ? AND a.id `+side+` ? AND `+inSight, tx.user, from, tx.now, tx.now)
	where.addIf(filter.Type != "", `a.type = ?`, filter.Type)
	where.addIf(filter.Since != 0, `a.created_at >= ?`, filter.Since)
	where.addIf(filter.Conversation != 0, `a.id IN (SELECT attachment_id FROM message_attachments WHERE message_id BETWEEN ? AND ?)`,
		filter.Conversation, filter.Conversation.Whole().Last)
	where.addIf(filter.Role != "", `EXISTS (SELECT 1 FROM message_attachments l JOIN messages m ON m.id = l.message_id WHERE l.attachment_id = a.id AND m.role = ?)`,
		roleNumber(filter.Role))
	found, err := collect(ctx, tx.querier, scanAttachment, selectAttachments+where.String()+` ORDER BY a.id `+order+` LIMIT ?`, append(where.args, paging.Limit+1)...)
	return chat.PageOf(list, found, paging.Limit, func(a chat.Attachment) any { return a.Ref.Row() }), err
}

// ExpiredAttachments returns up to limit uploads that no message used in time, or whose time is up.
func (tx *Tx) ExpiredAttachments(ctx context.Context, limit int) ([]chat.Attachment, error) {
	return collect(ctx, tx.querier, scanAttachment,
		selectAttachments+` WHERE a.expires_at > 0 AND a.expires_at <= ? AND +a.user_id = ? LIMIT ?`, tx.now, tx.user, limit)
}

// InsertAttachment stores an attachment and sets its Ref.
func (tx *Tx) InsertAttachment(ctx context.Context, a *chat.Attachment) error {
	var row int64
	err := tx.get(ctx, &row, `
		INSERT INTO attachments (user_id, name, blob_id, type, mime_type, size, width, height, duration, keep, expires_at, created_at,
			withheld, text_status, text_reason, inline_prefix, file_name, caption, metadata)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, a.ID, a.Blob.Row, a.Type, a.MIMEType, a.Size, a.Width, a.Height, a.Duration, a.Keep, a.ExpiresAt, a.CreatedAt,
		tx.scope.Withheld, a.TextStatus, string(a.TextReason), blob(a.InlinePrefix), blob(a.Name), blob(a.Caption), blob(a.Metadata))
	if err != nil {
		return err
	}
	if a.Ref = chat.RefOf(chat.KindAttachment, row); a.TextStatus == chat.TextPending {
		tx.summon(chat.WorkerReader, tx.now)
	}
	tx.charge(int(a.Size) + len(a.Name) + len(a.Caption) + len(a.Metadata))
	return tx.insertAttachmentText(ctx, a)
}

// DeleteAttachment destroys an attachment, and gives up its blob unless another shares it.
func (tx *Tx) DeleteAttachment(ctx context.Context, a chat.Attachment) error {
	if _, err := tx.discard(ctx, `size + length(file_name) + length(caption) + length(metadata)`, `attachments WHERE id = ? AND +user_id = ?`, a.Ref.Row(), tx.user); err != nil {
		return err
	}
	if err := tx.giveUpBlob(ctx, a.Blob.Row); err != nil {
		return err
	}
	if err := tx.dropVectors(ctx, a.Ref.Only()); err != nil {
		return err
	}
	return tx.forget(ctx, a.Ref.Only())
}

// LinkAttachment records that a message uses an attachment, which then no longer waits to be used.
func (tx *Tx) LinkAttachment(ctx context.Context, message, attachment chat.Ref) error {
	err := tx.exec(ctx, `INSERT INTO message_attachments (message_id, attachment_id, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`,
		message, attachment.Row(), tx.user)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE attachments SET expires_at = 0 WHERE id = ? AND +user_id = ? AND expires_at <> 0 AND NOT keep`, attachment.Row(), tx.user)
}

// UnlinkAttachments ends the use of attachments by the messages in a span. It
// returns those that are now used by no message, and not marked to be kept.
func (tx *Tx) UnlinkAttachments(ctx context.Context, span chat.Span) ([]chat.Attachment, error) {
	var rows []int64
	err := tx.all(ctx, &rows, `DELETE FROM message_attachments WHERE message_id BETWEEN ? AND ? AND user_id = ? RETURNING attachment_id`, span.First, span.Last, tx.user)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	return collect(ctx, tx.querier, scanAttachment, selectAttachments+`
		WHERE a.id IN (?*) AND +a.user_id = ? AND NOT a.keep
			AND NOT EXISTS (SELECT 1 FROM message_attachments WHERE attachment_id = a.id)`, rows, tx.user)
}

// AttachmentsUsedIn returns the attachments that the messages in a span use.
func (tx *Tx) AttachmentsUsedIn(ctx context.Context, span chat.Span) ([]chat.Ref, error) {
	return collect(ctx, tx.querier, scanRef(chat.KindAttachment),
		`SELECT DISTINCT attachment_id FROM message_attachments WHERE message_id BETWEEN ? AND ? AND user_id = ?`, span.First, span.Last, tx.user)
}

func scanRef(kind chat.Kind) func(*sql.Rows) (chat.Ref, error) {
	return func(rows *sql.Rows) (chat.Ref, error) {
		var row int64
		err := rows.Scan(&row)
		return chat.RefOf(kind, row), err
	}
}
