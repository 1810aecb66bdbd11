package conversations

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// This file has what a merge takes only from Hansard's own exports.

// RestoreState gives a conversation, or for the ref 0 the user, an export's state if it has none.
func (s *Service) RestoreState(ctx context.Context, tx *repository.Tx, holder chat.Ref, state chat.State) error {
	if chat.IsNull(state.Value) {
		return nil
	}
	err := cmp.Or(chat.CheckObject("state", state.Value, s.limits.MetadataBytes), chat.CheckObject("state_deadlines", state.Deadlines, s.limits.MessageBytes),
		s.limits.CheckDepth(state.Value), s.limits.CheckDepth(state.Deadlines))
	if err != nil {
		return err
	}
	if own, err := tx.State(ctx, holder); err != nil || len(own.Value) > len("{}") {
		return err
	}
	return tx.SaveState(ctx, holder, state.At(tx.Now()))
}

func (s *Service) checkPast(past *chat.Past) error {
	before := int64(0)
	for i := range past.Revisions {
		r := &past.Revisions[i]
		if r.Number <= before || r.Number >= past.Revision {
			return chat.Invalid("revisions", "are out of order")
		}
		if err := s.checkForeignBody(&r.Body); err != nil {
			return chat.Within("revisions", err)
		}
		before = r.Number
	}
	return nil
}

// stagePast receives the files of all a message's revisions.
func stagePast(staging *attachments.Staging, past *chat.Past) error {
	for i := 0; past != nil && i < len(past.Files); i++ {
		if _, err := staging.Add("", past.Files[i]); err != nil {
			return err
		}
	}
	return nil
}

// addWithPast adds a message with its history. Its files come first, so that they keep their order.
func (a *appender) addWithPast(ctx context.Context, r *ready) error {
	for _, file := range r.Past.Files {
		created, err := r.staging.Attach(ctx, a.tx, a.Last+1, file.Kept.ID)
		if err != nil {
			return err
		} else if created {
			a.files++
		}
	}
	if _, err := a.add(ctx, r); err != nil {
		return err
	}
	m := &a.added[len(a.added)-1]
	m.Revision, m.UpdatedAt = r.Past.Revision, cmp.Or(r.Past.UpdatedAt, m.CreatedAt)
	var revisions []chat.Message
	for _, earlier := range r.Past.Revisions {
		revisions = append(revisions, chat.Message{Revision: earlier.Number, UpdatedAt: earlier.At, Body: earlier.Body.Pack()})
	}
	return a.tx.InsertPast(ctx, m.Ref, revisions, r.Past.Forgotten)
}

// restoreHeader gives a conversation that has just been made the rest of what it had.
func (m *merger) restoreHeader(ctx context.Context, t *tree) error {
	kept := m.foreign.Kept
	t.TitleFinal, t.TitleFrom, t.TitleQuotes, t.Revision = kept.TitleFinal, max(0, kept.TitleFrom), kept.TitleQuotes, max(1, kept.Revision)
	t.ExpiresAt, t.EndedAt, t.LastMessageAt = kept.ExpiresAt, kept.EndedAt, kept.LastMessageAt
	if err := t.tx.SaveConversation(ctx, &t.Conversation, foldedTitle(&t.Conversation)); err != nil {
		return err
	}
	return m.RestoreState(ctx, t.tx, t.Ref, m.foreign.State)
}
