package namespaces

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// reinforcement is the share of its doubt that an entry loses.
const reinforcement = 0.2

func reinforce(tx *repository.Tx, e *chat.Entry) {
	e.ReinforcementCount++
	e.Trust(e.Confidence+reinforcement*(1-e.Confidence), tx.Now())
}

// countDuplicate records that an entry was said again, which reinforces an insight.
func countDuplicate(tx *repository.Tx, e *chat.Entry) {
	if e.DuplicateCount++; e.Kind == chat.KindInsight {
		reinforce(tx, e)
	}
}

// Reinforce raises a live entry's confidence. It makes no version, but is a write, and so restarts the TTL.
func (s *Service) Reinforce(ctx context.Context, scope chat.Scope, ref chat.EntryRef) (chat.Entry, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Entry, error) {
		entry, err := live(tx.Entry(ctx, ref))
		if err != nil {
			return entry, err
		}
		reinforce(tx, &entry)
		entry.ExpiresAt = tx.Now().Deadline(entry.TTL)
		tx.Mention(entry.Ref)
		emit(tx, chat.EntryUpdated, headOf(&entry), entry.Size())
		return entry, tx.SaveEntry(ctx, &entry)
	})
}
