package conversations

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Delivered is what became of a channel's message.
type Delivered struct {
	Place
	// Message is nil if it was deleted, or has not come yet.
	Message *chat.Message
	Deleted bool
	Created bool
}

// Deliver appends a message to a channel's conversation, once for each external id.
func (s *Service) Deliver(ctx context.Context, call ChannelCall, draft chat.MessageDraft) (Delivered, error) {
	switch {
	case draft.Parent.Set || draft.Inactive:
		return Delivered{}, chat.Invalid("parent_id", "a channel's messages never branch; use reply_to to say what a message answers")
	case draft.Body.ExternalID == "" && draft.Body.Role == chat.RoleUser:
		return Delivered{}, chat.Invalid("external_id", "is missing; give the platform's id of the message, so that a redelivery is stored once")
	}
	return asOwner(ctx, s, call, func(scope chat.Scope) (none Delivered, err error) {
		staging := s.files.Stage(scope)
		defer staging.Close(ctx)
		r, err := s.prepare(staging, chat.ChannelUserPrefix+call.Key, draft)
		if err != nil {
			return none, err
		}
		if err := staging.Store(ctx); err != nil {
			return none, err
		}
		return onLine(ctx, s, scope, call.Key, draft.Body.ExternalID, func(l *line) (Delivered, error) {
			if l.mark.Deleted || l.mark.Message != 0 {
				return l.known(ctx, nil)
			}
			return s.deliver(ctx, l, r)
		})
	})
}

func (s *Service) deliver(ctx context.Context, l *line, r ready) (none Delivered, err error) {
	t, err := l.current(ctx)
	if err != nil {
		return none, err
	}
	saved, err := t.append(ctx, []ready{r}, chat.Precondition{})
	if err != nil {
		return none, err
	}
	m := saved.Value[0]
	if len(l.mark.EarlyEdit) > 0 {
		if m, err = s.rewrite(ctx, t, m, chat.StringOf(l.mark.EarlyEdit)); err != nil {
			return none, err
		}
	}
	l.mark.Message, l.mark.EarlyEdit = m.Ref, nil
	return Delivered{Place: l.place(), Message: &m, Created: saved.Created}, l.saveMark(ctx)
}

// known returns the marked message as it now is, after a change if one is given.
func (l *line) known(ctx context.Context, change func(*tree, chat.Message) (chat.Message, error)) (Delivered, error) {
	t, m, err := openMessageAt(ctx, l.tx, l.mark.Message)
	switch {
	case chat.IsNotFound(err):
		return Delivered{Place: l.place(), Deleted: l.mark.Deleted || l.mark.Message != 0}, nil
	case err == nil && change != nil:
		m, err = change(t, m)
	case err == nil:
		m, err = t.described(ctx, m)
	}
	l.tx.Mention(m.Ref)
	return Delivered{Place: Place{l.User, chat.Nullable(m.ConversationID)}, Message: &m}, err
}

func (s *Service) rewrite(ctx context.Context, t *tree, old chat.Message, content string) (chat.Message, error) {
	r := s.newReady(nil, chat.MessageDraft{Body: old.Body.Unpack()})
	r.Body.SetText(content)
	r.packed = r.Body.Pack()
	return t.replace(ctx, old, &r, true)
}

// EditDelivered changes a message's text unless a newer edit has. An edit that comes before its message is kept for it.
func (s *Service) EditDelivered(ctx context.Context, call ChannelCall, externalID, content string, editedAt chat.Time) (Delivered, error) {
	if err := chat.CheckSize("content", len(content), s.limits.MessageBytes); err != nil {
		return Delivered{}, err
	}
	return inChannel(ctx, s, call, externalID, func(l *line) (Delivered, error) {
		at := cmp.Or(editedAt, l.tx.Now())
		// Of two edits in one tick of the platform's clock, the later to come is more likely the newer.
		if l.mark.Deleted || (l.mark.EditedAt != 0 && at < l.mark.EditedAt) {
			return l.known(ctx, nil)
		}
		if l.mark.EditedAt = at; l.mark.Message == 0 {
			l.mark.EarlyEdit = chat.Quote(content)
		}
		if err := l.saveMark(ctx); err != nil {
			return Delivered{}, err
		}
		return l.known(ctx, func(t *tree, m chat.Message) (chat.Message, error) { return s.rewrite(ctx, t, m, content) })
	})
}

// DeleteDelivered destroys a message, and keeps it out if it comes again or has yet to come.
func (s *Service) DeleteDelivered(ctx context.Context, call ChannelCall, externalID string) error {
	scope, err := inChannel(ctx, s, call, externalID, func(l *line) (chat.Scope, error) {
		_, err := l.known(ctx, func(t *tree, m chat.Message) (chat.Message, error) {
			return m, s.remove(ctx, t, []repository.Node{nodeOf(m)})
		})
		l.mark.Message, l.mark.Deleted, l.mark.EarlyEdit = 0, true, nil
		if err != nil {
			return chat.Scope{}, err
		}
		return l.tx.Scope(), l.saveMark(ctx)
	})
	if err != nil {
		return err
	}
	return s.files.TryCollect(ctx, scope)
}
