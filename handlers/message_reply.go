package handlers

import (
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

// Messages are most of what the API sends, so they are written by copying
// their stored JSON rather than through reflection.

func (c *call) replyMessage(status int, m chat.Message, err error) error {
	if err != nil {
		return err
	}
	c.tag(m.Revision)
	return writeWith(c, status, func(dst []byte) ([]byte, error) { return appendMessage(dst, &m, false) })
}

func (c *call) replyMessages(status int, page chat.MessagePage, lite bool, err error) error {
	if err != nil {
		return err
	}
	return writeWith(c, status, func(dst []byte) (_ []byte, err error) {
		dst = append(dst, `{"data":[`...)
		for i := range page.Items {
			if i > 0 {
				dst = append(dst, ',')
			}
			if dst, err = appendMessage(dst, &page.Items[i], lite); err != nil {
				return nil, err
			}
		}
		dst = page.Next.AppendJSON(append(dst, `],"next_cursor":`...))
		if page.Newer != "" {
			dst = page.Newer.AppendJSON(append(dst, `,"newer_cursor":`...))
		}
		return append(dst, '}'), nil
	})
}

func appendMessage(dst []byte, m *chat.Message, lite bool) (_ []byte, err error) {
	dst = append(dst, `{"id":`...)
	start := len(dst)
	dst = chat.AppendString(dst, m.ID)
	id := dst[start:]
	dst = chat.AppendString(append(dst, `,"conversation_id":`...), m.ConversationID)
	dst = strconv.AppendInt(append(dst, `,"seq":`...), m.Ref.Seq(), 10)
	dst = m.ParentID.AppendJSON(append(dst, `,"parent_id":`...))
	if dst = append(dst, `,"sibling_ids":`...); len(m.SiblingIDs) == 0 {
		dst = append(append(append(dst, '['), id...), ']')
	} else if dst, err = appendJSON(dst, m.SiblingIDs); err != nil {
		return nil, err
	}
	dst = m.Body.AppendMembers(dst, lite)
	if dst = append(dst, `,"attachments":`...); len(m.Attachments) == 0 {
		dst = append(dst, "[]"...)
	} else if dst, err = appendJSON(dst, m.Attachments); err != nil {
		return nil, err
	}
	dst = strconv.AppendInt(append(dst, `,"revision":`...), m.Revision, 10)
	dst = append(dst, `,"created_at":`...)
	start = len(dst)
	dst = m.CreatedAt.AppendJSON(dst)
	created := dst[start:]
	if dst = append(dst, `,"updated_at":`...); m.UpdatedAt == m.CreatedAt {
		return append(append(dst, created...), '}'), nil
	}
	return append(m.UpdatedAt.AppendJSON(dst), '}'), nil
}

// messageJSON is a message inside a value that is marshalled.
type messageJSON chat.Message

func (m *messageJSON) MarshalJSON() ([]byte, error) {
	return appendMessage(nil, (*chat.Message)(m), false)
}
