package conversations

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Message returns one message, on any branch.
func (s *Service) Message(ctx context.Context, scope chat.Scope, id, messageID string) (chat.Message, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Message, error) {
		t, message, err := openMessage(ctx, tx, id, messageID)
		if err != nil {
			return message, err
		}
		return t.described(ctx, message)
	})
}

func openMessage(ctx context.Context, tx *repository.Tx, id, messageID string) (*tree, chat.Message, error) {
	t, err := openTree(ctx, tx, id)
	if err != nil {
		return nil, chat.Message{}, err
	}
	message, err := currentMessage(ctx, tx, t.Ref, messageID)
	return t, message, err
}

// currentMessage returns a message as readers see it, with what its stream has brought.
func currentMessage(ctx context.Context, tx *repository.Tx, conversation chat.Ref, id string) (chat.Message, error) {
	message, err := tx.Message(ctx, conversation, id)
	if err == nil {
		err = tx.FillStream(ctx, &message)
	}
	return message, err
}

// openMessageAt is openMessage for a ref.
func openMessageAt(ctx context.Context, tx *repository.Tx, ref chat.Ref) (t *tree, m chat.Message, err error) {
	homes, err := tx.ConversationsAt(ctx, []chat.Ref{ref})
	if err == nil && len(homes) > 0 {
		err = tx.ScanMessages(ctx, repository.MessageScan{Span: ref.Only(), Limit: 1}, func(found chat.Message) bool { m = found; return false })
	}
	if err != nil || m.Ref == 0 {
		return nil, m, orDeleted(err)
	}
	err = tx.FillStream(ctx, &m)
	return &tree{Conversation: homes[0], tx: tx}, m, err
}

func orDeleted(err error) error {
	return cmp.Or(err, chat.Errorf(chat.CodeNotFound, "the message has been deleted"))
}

// Revisions returns a page of a message's revisions, from the current one back.
func (s *Service) Revisions(ctx context.Context, scope chat.Scope, id, messageID string, paging chat.Paging) (chat.Page[chat.Message], error) {
	const list = "revisions"
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (page chat.Page[chat.Message], err error) {
		t, message, err := openMessage(ctx, tx, id, messageID)
		if err != nil {
			return page, err
		}
		found, below := View{}.collector(paging.Limit), message.Revision
		if paging.Cursor == "" {
			found.take(message)
		} else if err := paging.Position(list, &below); err != nil {
			return page, err
		}
		if err := tx.ScanRevisions(ctx, message, below, found.wanted(), found.take); err != nil {
			return page, err
		}
		if page.Items = found.messages; found.beyond != nil {
			page.Next = chat.NewCursor(list, page.Items[len(page.Items)-1].Revision)
		}
		return page, describe(ctx, tx, &t.Conversation, page.Items, nil)
	})
}
