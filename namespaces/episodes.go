package namespaces

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Recounts reports whether a version is a generated episode. A fact that draws on several messages also goes with any of them, but is not one.
func Recounts(e *chat.Entry) bool { return e.Quotes && e.Source != chat.WorkerExtractor }

// KeepEpisode stores the caller's summary of a sitting as it is, as learned from some of its messages.
func (s *Service) KeepEpisode(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, summary string, sources []chat.Source) error {
	draft := Draft{Kind: chat.Some(chat.KindEpisode), Content: chat.Some(summary), Note: Note{Reason: "the conversation was ended with this summary"}}
	c, err := s.prepare(ctx, tx, ref.Namespace, &draft, nil)
	if err == nil {
		c.sources = inOrder(sources)
		_, err = c.put(ctx, ref, chat.Precondition{})
	}
	return err
}

// ProposeEpisode puts a generated summary through the gate. It goes with any one of its sources, since it may repeat their words.
func (s *Service) ProposeEpisode(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, summary string, sources []chat.Source, withheld bool) error {
	p := Proposal{withheld: withheld, Key: chat.Some(chat.ID(ref.Key)), sources: inOrder(sources), quotes: true, because: "a sitting came to its end, and "}
	p.Draft = Draft{Kind: chat.Some(chat.KindEpisode), Content: chat.Some(summary), Source: chat.Some(chat.WorkerSummariser), Importance: chat.Some(0.4)}
	p.screen()
	_, err := s.decide(ctx, tx, ref.Namespace, &p)
	if code := chat.CodeOf(err); code != "" && code != chat.CodeInternal {
		return refuseIn(ctx, tx, ref.Namespace, chat.VerdictReject, "an episode could not be stored: "+string(code))
	}
	return err
}

// CountEnded records that a sitting has ended, which brings its namespace nearer to consolidation.
func CountEnded(ctx context.Context, tx *repository.Tx, namespace string) error {
	n, err := Ensure(ctx, tx, namespace)
	if err != nil {
		return err
	}
	return tx.CountEnded(ctx, n.Row)
}
