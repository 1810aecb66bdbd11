package conversations

import (
	"context"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// episodeSources is how many of a sitting's last messages its summary cites.
const episodeSources = 20

// AutoTitle sets a title unless the one there is final, and reports whether it did.
func (s *Service) AutoTitle(ctx context.Context, scope chat.Scope, id, title string, final bool) (applied bool, err error) {
	if strings.TrimSpace(title) == "" {
		return false, chat.Invalid("title", "is missing; give the title to set")
	}
	if err := s.checkFields(title, nil); err != nil {
		return false, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (bool, error) {
		c, err := tx.Conversation(ctx, id)
		if err != nil || c.TitleFinal || (c.Title == title && !final && c.TitleFrom == 0) {
			return !c.TitleFinal, err
		}
		c.Title, c.TitleFinal, c.TitleFrom, c.TitleQuotes = title, final, 0, false
		return true, saveChanged(ctx, tx, &c)
	})
}

// End closes a conversation's sitting, until its next message. A summary is
// stored as an episode in its namespace, which goes when its messages do. Without one, the summariser writes it.
func (s *Service) End(ctx context.Context, scope chat.Scope, id, summary string) (chat.Conversation, error) {
	if err := chat.CheckSize("summary", len(summary), s.limits.EntryBytes); err != nil {
		return chat.Conversation{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Conversation, error) {
		t, err := openTree(ctx, tx, id)
		told := strings.TrimSpace(summary) != ""
		if err == nil {
			err = t.end(ctx, told)
		}
		if err == nil && told {
			err = s.keepEpisode(ctx, t, summary)
		}
		tx.Mention(t.Ref, t.Previewed)
		return t.Conversation, err
	})
}

// end is told whether the caller gives the sitting's summary.
func (t *tree) end(ctx context.Context, told bool) error {
	if err := t.tx.EndSitting(ctx, &t.Conversation, told); err != nil || t.EndedAt != 0 {
		return err
	}
	t.EndedAt, t.UpdatedAt = t.tx.Now(), t.tx.Now()
	emit(t.tx, chat.ConversationEnded, &t.Conversation)
	if told || t.MessageCount >= EpisodeMessages {
		if err := namespaces.CountEnded(ctx, t.tx, t.Namespace); err != nil {
			return err
		}
	}
	return t.save(ctx)
}

// keepEpisode stores one entry for each sitting, however often it is ended.
func (s *Service) keepEpisode(ctx context.Context, t *tree, summary string) error {
	last, err := t.collect(ctx, place{}, collector{limit: episodeSources, maxBytes: mergeBytes})
	if err != nil {
		return err
	}
	sources := sourcesOf(t.ID, last.messages)
	if len(sources) == 0 {
		sources = []chat.Source{{Ref: t.Ref}} // Unlisted, it only ties the entry's life to the conversation's.
	}
	return s.memory.KeepEpisode(ctx, t.tx, episodeAt(&t.Conversation, t.Leaf.Seq()), summary, sources)
}

// episodeAt names the episode of the sitting that ends at a seq.
func episodeAt(c *chat.Conversation, seq int64) chat.EntryRef {
	return chat.EntryRef{Namespace: c.Namespace, Key: chat.DerivedID("episode", strconv.AppendInt(nil, int64(c.Ref.At(seq)), 10))}
}

func sourcesOf(conversationID string, messages []chat.Message) []chat.Source {
	sources := make([]chat.Source, len(messages))
	for i, m := range messages {
		sources[i] = chat.Source{ConversationID: conversationID, MessageID: m.ID, Ref: m.Ref}
	}
	return sources
}
