package conversations

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// ChannelCall is a tenant's request about one of its channels.
type ChannelCall struct {
	Tenant chat.TenantID
	Key    string
	// User is the one that the request names, if it names one.
	User  string
	Retry *chat.Retry
}

// Place says whose a channel is, and which conversation a request met.
type Place struct {
	User           string        `json:"user"`
	ConversationID chat.Nullable `json:"conversation_id"`
}

// Channel returns a channel.
func (s *Service) Channel(ctx context.Context, tenant chat.TenantID, key string) (chat.Channel, error) {
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.Channel, error) { return tx.Channel(ctx, tenant, key) })
}

// Channels lists a tenant's channels by key.
func (s *Service) Channels(ctx context.Context, tenant chat.TenantID, prefix string, paging chat.Paging) (page chat.Page[chat.Channel], err error) {
	const list = "channels"
	var after string
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	found, err := repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) ([]chat.Channel, error) {
		return tx.Channels(ctx, tenant, prefix, after, paging.Limit+1)
	})
	return chat.PageOf(list, found, paging.Limit, func(c chat.Channel) any { return c.Key }), err
}

// DeleteChannel frees a key for another user. The conversations stay with the old one.
func (s *Service) DeleteChannel(ctx context.Context, tenant chat.TenantID, key string) error {
	channel, err := s.Channel(ctx, tenant, key)
	if err != nil {
		return err
	}
	return s.store.UpdateInSlices(context.WithoutCancel(ctx), chat.Scope{Tenant: tenant, User: channel.User}, func(tx *repository.Tx) (bool, error) {
		return tx.DropChannel(ctx, channel.Row, sliceMessages)
	})
}

// ChannelOwner returns the user that a call acts for.
func (s *Service) ChannelOwner(ctx context.Context, call ChannelCall) (string, error) {
	channel, err := s.Channel(ctx, call.Tenant, call.Key)
	switch {
	case chat.IsNotFound(err):
		return cmp.Or(call.User, chat.ChannelUserPrefix+call.Key), nil
	case err == nil && call.User != "" && call.User != channel.User:
		err = chat.FieldErrorf(chat.CodeConflict, "Hansard-User", "the channel belongs to the user %q; leave the header out, or use another key", channel.User)
	}
	return channel.User, err
}

// asOwner runs a write as a channel's user. If another request binds the
// channel first, it runs once more, for the user that it then has.
func asOwner[T any](ctx context.Context, s *Service, call ChannelCall, write func(chat.Scope) (T, error)) (result T, err error) {
	for range 2 {
		scope := chat.Scope{Tenant: call.Tenant, Retry: call.Retry}
		if scope.User, err = s.ChannelOwner(ctx, call); err != nil {
			return result, err
		}
		if result, err = write(scope); !errors.Is(err, repository.ErrOvertaken) {
			return result, err
		}
	}
	return result, chat.Errorf(chat.CodeUnavailable, "the channel is changing hands; retry shortly")
}

// line is a channel within a transaction, and what it knows of one external id.
type line struct {
	chat.Channel
	tx *repository.Tx
	// mark has no hash if the request has no external id.
	mark chat.Mark
}

// onLine is Write for a channel, which it makes if need be.
func onLine[T any](ctx context.Context, s *Service, scope chat.Scope, key, externalID string, fn func(*line) (T, error)) (T, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (result T, err error) {
		l := &line{tx: tx}
		if l.Channel, err = tx.BindChannel(ctx, key); err == nil && externalID != "" {
			l.mark, err = tx.Mark(ctx, l.Row, externalID)
		}
		if err != nil {
			return result, err
		}
		return fn(l)
	})
}

// inChannel is onLine as the channel's user.
func inChannel[T any](ctx context.Context, s *Service, call ChannelCall, externalID string, fn func(*line) (T, error)) (T, error) {
	return asOwner(ctx, s, call, func(scope chat.Scope) (T, error) { return onLine(ctx, s, scope, call.Key, externalID, fn) })
}

func (l *line) place() Place { return Place{l.User, l.ConversationID} }

func (l *line) saveMark(ctx context.Context) error {
	if l.mark.Hash == nil {
		return nil
	}
	return l.tx.SaveMark(ctx, l.mark)
}

// current returns the channel's conversation, which it makes if need be.
func (l *line) current(ctx context.Context) (*tree, error) {
	if l.ConversationID != "" {
		return openTree(ctx, l.tx, string(l.ConversationID))
	}
	metadata := chat.Object{{Name: "channel", Value: chat.Quote(l.Key)}}.JSON()
	return l.start(ctx, &chat.Conversation{Namespace: chat.DefaultNamespace, Metadata: metadata, TTL: l.TTL, Extract: true})
}

// start gives the channel a new conversation, set up like another.
func (l *line) start(ctx context.Context, like *chat.Conversation) (*tree, error) {
	saved, err := findOrCreate(ctx, l.tx, chat.Conversation{ID: chat.NewID("conv"), Namespace: like.Namespace, Metadata: like.Metadata, TTL: like.TTL, Extract: like.Extract})
	if err != nil {
		return nil, err
	}
	l.ConversationID = chat.Nullable(saved.Value.ID)
	return &tree{Conversation: saved.Value, tx: l.tx}, l.tx.MoveChannel(ctx, l.Row, saved.Value.Ref)
}

// Reset ends a channel's conversation and starts another, once for each external id.
func (s *Service) Reset(ctx context.Context, call ChannelCall, externalID string, keepState bool) (Place, error) {
	return inChannel(ctx, s, call, externalID, func(l *line) (Place, error) {
		if l.mark.Reset {
			return l.place(), nil
		}
		wasOpen := l.ConversationID != ""
		old, err := l.current(ctx)
		if err == nil && wasOpen {
			err = l.succeed(ctx, old, keepState)
		}
		if err != nil {
			return Place{}, err
		}
		l.mark.Reset = true
		return l.place(), l.saveMark(ctx)
	})
}

func (l *line) succeed(ctx context.Context, old *tree, keepState bool) error {
	if err := old.end(ctx, false); err != nil {
		return err
	}
	fresh, err := l.start(ctx, &old.Conversation)
	if err != nil || !keepState {
		return err
	}
	return copyState(ctx, l.tx, old.Ref, fresh.Ref, l.tx.Now())
}

// Turn is one replica's right to answer a message.
type Turn struct {
	Place
	ExpiresAt chat.Time `json:"expires_at"`
}

// TakeTurn leases a message to one caller, unless another holds it or it has been answered.
func (s *Service) TakeTurn(ctx context.Context, call ChannelCall, externalID string, lease chat.Duration) (Turn, error) {
	return inChannel(ctx, s, call, externalID, func(l *line) (Turn, error) {
		switch now := l.tx.Now(); {
		case l.mark.Answered:
			return Turn{}, chat.Errorf(chat.CodeConflict, "the message has been answered; do nothing")
		case l.mark.LeaseUntil > now:
			return Turn{}, &chat.Error{
				Code: chat.CodeConflict, RetryAfter: chat.Duration(l.mark.LeaseUntil - now),
				Message: fmt.Sprintf("another replica has this turn until %s; ask again then, in case it never answers", l.mark.LeaseUntil.AppendJSON(nil)),
			}
		default:
			l.mark.LeaseUntil = now.Add(lease)
		}
		return Turn{l.place(), l.mark.LeaseUntil}, l.saveMark(ctx)
	})
}

// noteReply ends the turns for the message that the assistant answers. A person's reply answers nothing.
func (t *tree) noteReply(ctx context.Context, b *chat.Body) error {
	if b.ReplyTo == "" || b.Role != chat.RoleAssistant {
		return nil
	}
	channel, err := t.tx.ChannelOf(ctx, t.Ref)
	if err != nil || channel == 0 {
		return err
	}
	mark, err := t.tx.Mark(ctx, channel, b.ReplyTo)
	if err != nil || mark.Answered {
		return err
	}
	mark.Answered = true
	return t.tx.SaveMark(ctx, mark)
}
