package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// unread is the condition of the index attachments_unread.
const unread = `text_status = 'pending'`

// NextUnread returns the user's oldest attachment whose text waits to be read.
func (tx *Tx) NextUnread(ctx context.Context) (chat.Attachment, error) {
	found, err := collect(ctx, tx.querier, scanAttachment,
		selectAttachments+` WHERE a.id = (SELECT min(id) FROM attachments INDEXED BY attachments_unread WHERE user_id = ? AND `+unread+`)`, tx.user)
	return first(found, err, func() error { return chat.Errorf(chat.CodeNotFound, "no attachment waits to be read") })
}

// SaveAttachmentText stores what was read from an attachment, unless it has gone or was read meanwhile.
func (tx *Tx) SaveAttachmentText(ctx context.Context, a *chat.Attachment) (saved bool, err error) {
	changed, err := tx.affect(ctx, `UPDATE attachments SET text_status = ?, text_reason = ? WHERE id = ? AND +user_id = ? AND `+unread,
		a.TextStatus, string(a.TextReason), a.Ref.Row(), tx.user)
	if err != nil || changed == 0 {
		return false, err
	}
	return true, tx.insertAttachmentText(ctx, a)
}

// insertAttachmentText charges nothing: the text is derived, like the index.
func (tx *Tx) insertAttachmentText(ctx context.Context, a *chat.Attachment) error {
	if a.Text == "" {
		return nil
	}
	return tx.exec(ctx, `INSERT INTO attachment_texts (attachment_id, user_id, text) VALUES (?, ?, ?)`, a.Ref.Row(), tx.user, blob(a.Text))
}

// FillAttachmentTexts sets the Text of attachments.
func (tx *Tx) FillAttachmentTexts(ctx context.Context, attachments []chat.Attachment) error {
	var rows []int64
	byRow := map[int64]*chat.Attachment{}
	for i := range attachments {
		if a := &attachments[i]; a.TextStatus == chat.TextComplete || a.TextStatus == chat.TextPartial {
			rows, byRow[a.Ref.Row()] = append(rows, a.Ref.Row()), a
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return tx.each(ctx, func(found *sql.Rows) (bool, error) {
		var row int64
		var text string
		err := found.Scan(&row, &text)
		if err == nil {
			byRow[row].Text = text
		}
		return true, err
	}, `SELECT attachment_id, text FROM attachment_texts WHERE attachment_id IN (?*) AND user_id = ?`, rows, tx.user)
}
