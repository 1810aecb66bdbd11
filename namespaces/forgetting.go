package namespaces

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

// maxForgotten bounds what one request to forget deletes.
const maxForgotten = 50

// forgetAsked deletes those of some entries that a lesson means. Without a description it means them all.
func (s *Service) forgetAsked(ctx context.Context, tx *repository.Tx, t *Teaching, l Lesson, known []chat.Entry) error {
	if !l.ByModel && l.Content != "" {
		var err error
		if known, err = described(ctx, tx, t.Namespace, t.Author, l.Fact, known); err != nil {
			return err
		}
	}
	// What was said after an old request is not what it meant.
	known = slices.DeleteFunc(known, func(e chat.Entry) bool {
		return (l.Vague && isCallers(&e) && !l.Names(&e)) || (t.SaidAt != 0 && e.UpdatedAt > t.SaidAt && !saidBefore(&e, t.Source.Ref))
	})
	_, err := forgetAll(ctx, tx, t.Namespace, known, []chat.Source{t.Source})
	return err
}

// isCallers reports whether a caller wrote an entry's text, or has rewritten a worker's.
func isCallers(e *chat.Entry) bool {
	return (e.Source != chat.WorkerExtractor && e.Source != chat.WorkerSummariser) || (!e.Learned && e.Actor != e.Source)
}

func saidBefore(e *chat.Entry, message chat.Ref) bool {
	return len(e.Sources) > 0 && !slices.ContainsFunc(e.Sources, func(s chat.Source) bool { return s.Ref.At(0) != message.At(0) || s.Ref > message })
}

// described returns the entries about a subject that a request to forget describes, of some candidates and of the attribute that it names.
func described(ctx context.Context, tx *repository.Tx, namespace, subject string, request facts.Fact, candidates []chat.Entry) ([]chat.Entry, error) {
	candidates = slices.DeleteFunc(candidates, func(e chat.Entry) bool { return !facts.Mentions(e.Text(), request.Content) })
	if request.Attribute == "" {
		return candidates, nil
	}
	n, err := orUnused(tx.Namespace(ctx, namespace))
	if err != nil {
		return nil, err
	}
	named, err := tx.EntriesInSlot(ctx, n.Row, slotOf(&chat.EntryBody{Subject: subject, Attribute: request.Attribute}))
	if named = withinReach(named, subject); len(named) > 0 {
		return named, err
	}
	return candidates, err
}

// forgetAll deletes some entries. request holds the messages that asked for it.
func forgetAll(ctx context.Context, tx *repository.Tx, namespace string, entries []chat.Entry, request []chat.Source) (last chat.Outcome, err error) {
	if len(entries) == 0 {
		n, err := Ensure(ctx, tx, namespace)
		if err != nil {
			return last, err
		}
		return (&change{tx: tx, namespace: n}).refuse(ctx, chat.VerdictNoop, "the user asked to have something forgotten that is not known")
	}
	for i := range entries[:min(len(entries), maxForgotten)] {
		// An episode among them may have gone with an entry before it.
		entry, err := unchanged(ctx, tx, seenOf(&entries[i]))
		if entry != nil {
			last, err = forget(ctx, tx, entry, request)
		}
		if err != nil {
			return last, err
		}
	}
	return last, nil
}

// forget deletes an entry, keeps it from being learned again from the same messages, and destroys what retells them.
func forget(ctx context.Context, tx *repository.Tx, entry *chat.Entry, request []chat.Source) (outcome chat.Outcome, err error) {
	telling, err := messagesTelling(ctx, tx, entry, request)
	if err == nil {
		err = tx.Forbid(ctx, entry.Ref)
	}
	if err == nil {
		outcome, err = retire(ctx, tx, *entry, chat.OpDelete, "the user asked to have it forgotten")
	}
	for i := 0; err == nil && i < len(telling); i++ {
		err = hush(ctx, tx, telling[i])
	}
	return outcome, err
}

// ProposeForgetting deletes those of some entries that a request describes, and returns the last decision.
func (s *Service) ProposeForgetting(ctx context.Context, scope chat.Scope, namespace string, p *Proposal, request facts.Fact, candidates []chat.Ref) (chat.Outcome, error) {
	if err := p.check(s.limits); err != nil {
		return chat.Outcome{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (outcome chat.Outcome, err error) {
		subject := string(p.Subject.Value)
		var asking []chat.Source
		known, err := tx.EntriesAt(ctx, candidates)
		if err == nil {
			asking, err = resolve(ctx, tx, p.Sources.Value)
		}
		if err == nil {
			known, err = described(ctx, tx, namespace, subject, request, withinReach(known, subject))
		}
		if err == nil {
			outcome, err = forgetAll(ctx, tx, namespace, known, asking)
		}
		tx.Mention(outcome.Entry)
		return outcome, err
	})
}
