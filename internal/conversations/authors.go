package conversations

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// EraseAuthor destroys one speaker's messages in all the user's conversations, as deleting each would.
func (s *Service) EraseAuthor(ctx context.Context, scope chat.Scope, author string) error {
	for after := chat.Ref(0); ; {
		c, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Conversation, error) { return tx.ConversationAfter(ctx, after) })
		if chat.IsNotFound(err) {
			return s.files.TryCollect(ctx, scope)
		}
		if after = c.Ref; err == nil {
			err = s.eraseIn(ctx, scope, author, chat.Span{First: c.Ref + 1, Last: c.Last})
		}
		if err != nil {
			return err
		}
	}
}

// eraseIn writes only where there is something to destroy.
func (s *Service) eraseIn(ctx context.Context, scope chat.Scope, author string, whole chat.Span) error {
	revised := false
	for span := whole; span.First <= span.Last; {
		var spoken []chat.Ref
		slice := span
		err := s.store.View(ctx, scope, func(tx *repository.Tx) (err error) {
			if spoken, span, err = tx.SpokenBy(ctx, author, slice, sliceMessages/2); err == nil && slice == whole {
				revised, err = tx.HasRevisions(ctx, whole)
			}
			return err
		})
		if err == nil && len(spoken) > 0 {
			err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return s.removeAt(ctx, tx, spoken) })
		}
		if err != nil {
			return err
		}
	}
	if !revised {
		return nil
	}
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (done bool, err error) {
		whole, err = tx.DropRevisionsBy(ctx, author, whole, sliceMessages)
		return whole.First > whole.Last, err
	})
}

func (s *Service) removeAt(ctx context.Context, tx *repository.Tx, refs []chat.Ref) error {
	homes, err := tx.ConversationsAt(ctx, refs)
	if err != nil || len(homes) == 0 {
		return err
	}
	nodes, err := tx.NodesAt(ctx, refs)
	if err != nil || len(nodes) == 0 {
		return err
	}
	slices.Reverse(nodes)
	return s.remove(ctx, &tree{Conversation: homes[0], tx: tx}, nodes)
}
