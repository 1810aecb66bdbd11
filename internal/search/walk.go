package search

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// eachDocument visits all that belongs in the user's index, a few rows at a time.
func eachDocument(ctx context.Context, tx *repository.Tx, visit func(document) error) error {
	const docsPerRead = 32
	tx = tx.IgnoringExpiry()
	// A conversation comes before its messages, which outlast it when it is deleted.
	var living chat.Ref
	for after := chat.Ref(0); ctx.Err() == nil; {
		refs, err := tx.DocumentsAfter(ctx, after, docsPerRead)
		if err != nil || len(refs) == 0 {
			return err
		}
		after = refs[len(refs)-1]
		if refs, living, err = withoutDeleted(ctx, tx, refs, living); err != nil {
			return err
		}
		docs, err := load(ctx, tx, refs)
		for i := 0; err == nil && i < len(docs); i++ {
			err = visit(docs[i])
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// withoutDeleted drops the messages of deleted conversations. It takes and
// returns the last conversation that was found to be living.
func withoutDeleted(ctx context.Context, tx *repository.Tx, refs []chat.Ref, living chat.Ref) (kept []chat.Ref, _ chat.Ref, _ error) {
	for _, ref := range refs {
		if ref.Kind() == chat.KindConversation {
			found, err := tx.ConversationsAt(ctx, []chat.Ref{ref})
			if err != nil {
				return nil, 0, err
			}
			if len(found) > 0 {
				living = ref
			}
		}
		if ref < 0 || ref.At(0) == living {
			kept = append(kept, ref)
		}
	}
	return kept, living, nil
}
