package namespaces

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// KeepEpisode stores the summary of a sitting, as learned from some of its messages.
func (s *Service) KeepEpisode(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, summary string, sources []chat.Source) error {
	draft := Draft{Kind: chat.Some("episode"), Content: chat.Some(summary), Note: Note{Reason: "the conversation was ended with this summary"}}
	c, err := s.prepare(ctx, tx, ref.Namespace, &draft, nil)
	if err == nil {
		c.sources = inOrder(sources)
		_, err = c.put(ctx, ref, chat.Precondition{})
	}
	return err
}
