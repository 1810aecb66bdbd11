package namespaces

import (
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

const (
	// requestedImportance is the least for something that the user asked to have remembered.
	requestedImportance = 0.8
	// inferredConfidence is for what they only said.
	inferredConfidence = 0.8
)

// Lesson is one thing that a message teaches.
type Lesson struct {
	facts.Fact
	// ByModel is true of a model's proposal. Known are the entries that it would replace, or that may be what is to be forgotten.
	ByModel bool
	Known   []chat.Ref
	// Unsaid are the stems of the telling words that a model wrote and the message lacks.
	Unsaid []string
	// Vague is true of a request to forget that says too little to reach what a caller wrote, unless it names its attribute.
	Vague bool
}

// Teaching is all that one revision of a message teaches.
type Teaching struct {
	Namespace string
	Source    chat.Source
	Author    string
	// SaidAt is set for a message that is read out of its turn: edited, imported, or back on the active branch.
	SaidAt chat.Time
	// Reworded says that it has been edited, so that what it no longer says must go.
	Reworded bool
	// Withheld keeps what is learned from the embeddings endpoint.
	Withheld bool
	Lessons  []Lesson
}

// Learn puts a message's lessons through the gate.
func (s *Service) Learn(ctx context.Context, tx *repository.Tx, t *Teaching) error {
	var taught []chat.Entry
	if t.Reworded {
		var err error
		if taught, err = s.unlearn(ctx, tx, t); err != nil {
			return err
		}
	}
	for _, lesson := range t.Lessons {
		if slices.ContainsFunc(taught, lesson.isTaughtBy) {
			continue
		}
		err := s.learn(ctx, tx, t, lesson)
		if code := chat.CodeOf(err); code != "" && code != chat.CodeInternal {
			// Trying again would not help, and would hold up the user's later messages.
			err = refuseIn(ctx, tx, t.Namespace, chat.VerdictReject, "it could not be stored: "+string(code))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Names reports whether a lesson names the attribute that an entry gives the value of.
func (l Lesson) Names(e *chat.Entry) bool {
	return l.Attribute != "" && l.Attribute == cmp.Or(e.Attribute, facts.Describe(chat.Truncate(e.Content, 1000)).Attribute)
}

func (l Lesson) isTaughtBy(version chat.Entry) bool {
	return !l.Forget && gist(version.Content) == gist(l.Content)
}

// unlearn withdraws an edited message from the versions that it no longer bears out, and returns those that it does.
func (s *Service) unlearn(ctx context.Context, tx *repository.Tx, t *Teaching) (kept []chat.Entry, err error) {
	versions, err := tx.VersionsCiting(ctx, t.Source.Ref)
	var withdrawn []repository.Citing
	for _, version := range versions {
		switch {
		case version.Source != chat.WorkerExtractor:
		case slices.ContainsFunc(t.Lessons, func(l Lesson) bool { return l.isTaughtBy(version) }):
			kept = append(kept, version)
		default:
			withdrawn = append(withdrawn, citingOf(&version))
		}
	}
	if err != nil {
		return nil, err
	}
	orphans, err := tx.Withdraw(ctx, t.Source.Ref, withdrawn)
	return kept, cmp.Or(err, retractAll(ctx, tx, orphans, false, "the message that it was learned from was edited"))
}

func (s *Service) learn(ctx context.Context, tx *repository.Tx, t *Teaching, l Lesson) error {
	known, err := tx.EntriesAt(ctx, l.Known)
	if err != nil {
		return err
	}
	known = withinReach(known, t.Author)
	if l.Forget {
		return s.forgetAsked(ctx, tx, t, l, known)
	}
	p := Proposal{sources: []chat.Source{t.Source}, saidAt: t.SaidAt, withheld: t.Withheld, because: "the user said it, and "}
	p.extracted, p.reworded, p.unsaid = true, t.Reworded, l.Unsaid
	p.Draft = Draft{
		Kind: chat.Some(l.Kind), Content: chat.Some(l.Content), Attribute: chat.Some(l.Attribute), Subject: chat.Some(chat.ID(t.Author)),
		Source: chat.Some(chat.WorkerExtractor), Confidence: chat.Some(inferredConfidence),
	}
	switch {
	case l.ByModel:
		p.because = "a model proposed it, and "
	case l.Asked:
		p.because = "the user asked to have it remembered, and "
		p.Importance, p.Confidence = chat.Some(max(requestedImportance, facts.Importance(l.Content))), chat.Some(1.0)
	}
	if len(known) > 0 && known[0].Namespace == t.Namespace {
		p.Key = chat.Some(chat.ID(known[0].Key))
	}
	p.screen()
	_, err = s.decide(ctx, tx, t.Namespace, &p)
	return err
}

// withinReach returns the entries that a speaker's words may replace or delete: those about them that are neither pinned nor daily notes.
func withinReach(entries []chat.Entry, speaker string) []chat.Entry {
	return slices.DeleteFunc(entries, func(e chat.Entry) bool {
		_, isNote := DateOf(e.Key)
		return e.Status != chat.EntryActive || e.Subject != speaker || e.Pinned || isNote || e.Kind == kindDaily
	})
}

func refuseIn(ctx context.Context, tx *repository.Tx, namespace string, op chat.Verdict, reason string) error {
	n, err := Ensure(ctx, tx, namespace)
	if err == nil {
		_, err = (&change{tx: tx, namespace: n}).refuse(ctx, op, reason)
	}
	return err
}
