package conversations

import (
	"context"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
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
		if err != nil || c.TitleFinal || (c.Title == title && !final) {
			return !c.TitleFinal, err
		}
		c.Title, c.TitleFinal = title, final
		return true, saveChanged(ctx, tx, &c)
	})
}

// End closes a conversation's sitting, until its next message. A summary is
// stored as an episode in its namespace, which goes when its messages do.
func (s *Service) End(ctx context.Context, scope chat.Scope, id, summary string) (chat.Conversation, error) {
	if err := chat.CheckSize("summary", len(summary), s.limits.EntryBytes); err != nil {
		return chat.Conversation{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Conversation, error) {
		t, err := openTree(ctx, tx, id)
		if err == nil {
			err = t.end(ctx)
		}
		if err == nil && strings.TrimSpace(summary) != "" {
			err = s.keepEpisode(ctx, t, summary)
		}
		tx.Mention(t.Ref, t.Previewed)
		return t.Conversation, err
	})
}

func (t *tree) end(ctx context.Context) error {
	if t.EndedAt != 0 {
		return nil
	}
	t.EndedAt, t.UpdatedAt = t.tx.Now(), t.tx.Now()
	emit(t.tx, chat.ConversationEnded, &t.Conversation)
	return t.save(ctx)
}

// keepEpisode stores one entry for each sitting, however often it is ended.
func (s *Service) keepEpisode(ctx context.Context, t *tree, summary string) error {
	last, err := t.collect(ctx, place{}, collector{limit: episodeSources, maxBytes: mergeBytes})
	if err != nil {
		return err
	}
	sources := make([]chat.Source, len(last.messages))
	for i, m := range last.messages {
		sources[i] = chat.Source{ConversationID: t.ID, MessageID: m.ID, Ref: m.Ref}
	}
	if len(sources) == 0 {
		sources = []chat.Source{{Ref: t.Ref}} // Unlisted, it only ties the entry's life to the conversation's.
	}
	key := chat.DerivedID("episode", strconv.AppendInt(nil, int64(t.Last), 10))
	return s.memory.KeepEpisode(ctx, t.tx, chat.EntryRef{Namespace: t.Namespace, Key: key}, summary, sources)
}
