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
		return t.SaidAt != 0 && e.UpdatedAt > t.SaidAt && !saidBefore(&e, t.Source.Ref)
	})
	_, err := forgetAll(ctx, tx, t.Namespace, known)
	return err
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
	if named = slices.DeleteFunc(named, func(e chat.Entry) bool { return e.Status != chat.EntryActive }); len(named) > 0 {
		return named, err
	}
	return candidates, err
}

func forgetAll(ctx context.Context, tx *repository.Tx, namespace string, entries []chat.Entry) (last chat.Outcome, err error) {
	if len(entries) == 0 {
		n, err := ensure(ctx, tx, namespace)
		if err != nil {
			return last, err
		}
		return (&change{tx: tx, namespace: n}).refuse(ctx, chat.VerdictNoop, "the user asked to have something forgotten that is not known")
	}
	for i := range entries[:min(len(entries), maxForgotten)] {
		// An episode among them may have gone with an entry before it.
		entry, err := unchanged(ctx, tx, seenOf(&entries[i]))
		if entry != nil {
			err = forbid(ctx, tx, entry)
		}
		if entry != nil && err == nil {
			last, err = retire(ctx, tx, *entry, chat.OpDelete, "the user asked to have it forgotten")
		}
		if err != nil {
			return last, err
		}
	}
	return last, nil
}

// ProposeForgetting deletes those of some entries that a request describes, and returns the last decision.
func (s *Service) ProposeForgetting(ctx context.Context, scope chat.Scope, namespace string, p *Proposal, request facts.Fact, candidates []chat.Ref) (chat.Outcome, error) {
	if err := p.check(s.limits); err != nil {
		return chat.Outcome{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (outcome chat.Outcome, err error) {
		subject := string(p.Subject.Value)
		known, err := tx.EntriesAt(ctx, candidates)
		if err == nil {
			_, err = resolve(ctx, tx, p.Sources.Value)
		}
		if err == nil {
			known = slices.DeleteFunc(known, func(e chat.Entry) bool { return e.Status != chat.EntryActive || e.Subject != subject })
			known, err = described(ctx, tx, namespace, subject, request, known)
		}
		if err == nil {
			outcome, err = forgetAll(ctx, tx, namespace, known)
		}
		tx.Mention(outcome.Entry)
		return outcome, err
	})
}
