package namespaces

import (
	"context"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Sweep records which of the user's entries have expired, and finishes
// deleting namespaces. No read depends on it.
func (s *Service) Sweep(ctx context.Context, scope chat.Scope) error {
	hidden, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.Namespace, error) { return tx.HiddenNamespaces(ctx) })
	for i := 0; err == nil && i < len(hidden); i++ {
		err = s.purgeNamespace(ctx, scope, hidden[i].Row)
	}
	if err != nil {
		return err
	}
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		expired, err := tx.UnsweptEntries(ctx, sliceSize)
		for i := 0; err == nil && i < len(expired); i++ {
			emit(tx, chat.EntryLapsed, expired[i], 0)
			err = tx.MarkExpired(ctx, expired[i].Ref)
		}
		return len(expired) < sliceSize, err
	})
}

// Forget deletes the entries whose strength has fallen below their
// namespace's forget_below. Their history stays. Old decisions that changed nothing go.
func (s *Service) Forget(ctx context.Context, scope chat.Scope) error {
	forgetting, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.Namespace, error) { return tx.ForgettingNamespaces(ctx) })
	for i := 0; err == nil && i < len(forgetting); i++ {
		err = s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) { return forgetSome(ctx, tx, forgetting[i].ID) })
	}
	if err != nil {
		return err
	}
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		return tx.PruneDecisions(ctx, tx.Now().Add(-idleDecisionLife), 10*sliceSize)
	})
}

func forgetSome(ctx context.Context, tx *repository.Tx, namespace string) (done bool, err error) {
	n, err := tx.Namespace(ctx, namespace)
	if chat.IsNotFound(err) || (err == nil && n.ForgetBelow == nil) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	idle := min(-math.Log2(*n.ForgetBelow)*float64(n.HalfLife), float64(tx.Now()))
	faded, err := tx.FadedEntries(ctx, n.Row, tx.Now().Add(-chat.Duration(idle)), sliceSize)
	if err != nil {
		return false, err
	}
	for _, head := range faded {
		entry, err := tx.Entry(ctx, head.EntryRef)
		if err == nil {
			_, err = retire(ctx, tx, entry, chat.OpDelete, "its strength fell below forget_below")
		}
		if err != nil {
			return false, err
		}
	}
	return len(faded) < sliceSize, nil
}
