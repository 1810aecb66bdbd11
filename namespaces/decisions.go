package namespaces

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// idleDecisionLife is how long a noop or a reject stays in the log.
const idleDecisionLife = 90 * chat.Day

// record logs a decision about an entry as it now is. reason must quote no one's text.
func record(ctx context.Context, tx *repository.Tx, entry *chat.Entry, op chat.Verdict, previous int64, reason string) (chat.Outcome, error) {
	d := chat.Decision{
		ID: chat.NewID("dec"), Op: op, Key: chat.Nullable(entry.Key), Version: chat.Cap(entry.Version), Reason: reason,
		Actor: cmp.Or(tx.Scope().Actor, tx.Scope().User), CreatedAt: tx.Now(), Entry: entry.Ref, Previous: previous,
	}
	return chat.Outcome{Decision: d, Result: entry}, tx.InsertDecision(ctx, entry.NamespaceRow, &d)
}

// retire deletes or archives a live entry, as a decision that can be reverted.
func retire(ctx context.Context, tx *repository.Tx, entry chat.Entry, op chat.Op, reason string) (chat.Outcome, error) {
	previous := entry.Version
	if err := addVersion(ctx, tx, &entry, op, Note{Reason: reason}); err != nil {
		return chat.Outcome{}, err
	}
	return record(ctx, tx, &entry, chat.VerdictDelete, previous, reason)
}

// Decisions returns a page of a namespace's decisions. A namespace that was never used has none.
func (s *Service) Decisions(ctx context.Context, scope chat.Scope, namespace string, op chat.Verdict, key string, paging chat.Paging) (chat.Page[chat.Decision], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (page chat.Page[chat.Decision], err error) {
		n, err := orUnused(tx.Namespace(ctx, namespace))
		if err != nil {
			return page, err
		}
		return tx.Decisions(ctx, n.Row, op, key, paging)
	})
}

// orUnused turns a missing namespace into one whose row is 0, and so holds nothing.
func orUnused(n chat.Namespace, err error) (chat.Namespace, error) {
	if chat.IsNotFound(err) {
		return n, nil
	}
	return n, err
}

// RevertDecision undoes a decision, as a new version, while its entry is still as it left it.
func (s *Service) RevertDecision(ctx context.Context, scope chat.Scope, namespace, id string) (chat.Outcome, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (outcome chat.Outcome, err error) {
		n, err := orUnused(tx.Namespace(ctx, namespace))
		if err == nil {
			outcome.Decision, err = tx.Decision(ctx, n.Row, id)
		}
		if err != nil {
			return outcome, err
		}
		entry, err := revertible(ctx, tx, &outcome.Decision)
		if err != nil {
			return outcome, err
		}
		if entry, err = undo(ctx, tx, n, entry, outcome.Previous); err != nil {
			return outcome, err
		}
		outcome.Result = &entry
		tx.Mention(entry.Ref)
		return outcome, tx.MarkReverted(ctx, &outcome.Decision)
	})
}

func revertible(ctx context.Context, tx *repository.Tx, d *chat.Decision) (entry chat.Entry, err error) {
	found, err := tx.EntriesAt(ctx, []chat.Ref{d.Entry})
	switch {
	case err != nil:
		return entry, err
	case d.RevertedAt != 0:
		return entry, chat.Errorf(chat.CodeConflict, "the decision has been reverted already")
	case d.Op == chat.VerdictNoop, d.Op == chat.VerdictReject:
		return entry, chat.Errorf(chat.CodeConflict, "a %s made no version, so there is nothing to revert", d.Op)
	case d.Previous == chat.Irreversible:
		return entry, chat.Errorf(chat.CodeConflict, "the decision follows from what became of a message, and cannot be reverted by itself")
	case len(found) == 0:
		return entry, chat.Errorf(chat.CodeConflict, "the decision's entry has been purged")
	case found[0].Version != int64(d.Version) || (found[0].Status == chat.EntryActive) == (d.Op == chat.VerdictDelete):
		return entry, chat.Errorf(chat.CodeConflict, "the entry has changed since this decision; revert the entry itself to the version that you want")
	}
	return found[0], nil
}

func undo(ctx context.Context, tx *repository.Tx, n chat.Namespace, entry chat.Entry, previous int64) (chat.Entry, error) {
	note := Note{Reason: "a decision was reverted"}
	if previous == 0 {
		return entry, remove(ctx, tx, &entry, note)
	}
	past, err := tx.EntryVersion(ctx, headOf(&entry).EntryRef, previous)
	if chat.IsNotFound(err) {
		return entry, chat.Errorf(chat.CodeConflict, "the version before this decision has been purged with its source; delete the entry instead")
	} else if err != nil {
		return entry, err
	}
	return restore(ctx, tx, n, entry, &past, note)
}
