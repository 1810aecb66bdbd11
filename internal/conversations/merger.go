package conversations

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// merger stores the new messages of a foreign conversation.
type merger struct {
	*Service
	scope    chat.Scope
	header   chat.Conversation
	foreign  *Foreign
	progress Progress
	// ref is the conversation that the first slice went into.
	ref chat.Ref
}

func (m *merger) prepareAll(staging *attachments.Staging, drafts []chat.MessageDraft) (batch []ready, err error) {
	batch = make([]ready, len(drafts))
	for i, draft := range drafts {
		if batch[i], err = m.prepare(staging, m.header.ID, draft); err == nil {
			err = stagePast(staging, draft.Past)
		}
		if err != nil {
			return nil, chat.Within(fmt.Sprintf("message %q", chat.Excerpt(draft.ID)), err)
		}
		batch[i].digest, batch[i].Inactive = chat.ImportedDigest, !m.foreign.Linear
	}
	return batch, nil
}

func (m *merger) mergeSlice(ctx context.Context, drafts []chat.MessageDraft, last bool) error {
	staging := m.files.Stage(m.scope)
	defer staging.Close(ctx)
	batch, err := m.prepareAll(staging, drafts)
	if err == nil {
		err = staging.Store(ctx)
	}
	if err != nil {
		return err
	}
	return m.store.Update(ctx, m.scope, func(tx *repository.Tx) error {
		added, err := m.commit(ctx, tx, batch, last)
		if err != nil {
			return err
		}
		return m.progress(tx, added, last)
	})
}

func (m *merger) commit(ctx context.Context, tx *repository.Tx, batch []ready, last bool) (added chat.ImportCounts, err error) {
	saved, err := findOrCreate(ctx, tx, m.header)
	if err != nil {
		return added, err
	}
	if m.ref = cmp.Or(m.ref, saved.Value.Ref); m.ref != saved.Value.Ref {
		return added, chat.Errorf(chat.CodeConflict, "the conversation was deleted while it was being imported")
	}
	t := &tree{Conversation: saved.Value, tx: tx}
	a, err := m.addAll(ctx, t, batch, saved.Created)
	if err != nil {
		return added, err
	}
	for _, message := range a.added {
		t.LastMessageAt = max(cmp.Or(t.LastMessageAt, message.CreatedAt), message.CreatedAt)
	}
	// A time in the future would hold the conversation at the top of the list.
	t.LastMessageAt = min(t.LastMessageAt, tx.Now())
	t.UpdatedAt = max(t.UpdatedAt, t.LastMessageAt, m.foreign.UpdatedAt)
	if err := tx.InsertMessages(ctx, a.added); err != nil {
		return added, err
	}
	if tx.Scope().Withheld && (saved.Created || len(a.added) > 0) {
		fresh := chat.Span{First: saved.Value.Last + 1, Last: t.Last}
		if saved.Created {
			fresh.First = t.Ref
		}
		t.Withhold(fresh)
		if err := tx.SaveWithheld(ctx, &t.Conversation); err != nil {
			return added, err
		}
	}
	if last && !m.foreign.Linear {
		if err := t.adoptLeaf(ctx, m.foreign.LeafID); err != nil {
			return added, err
		}
	}
	added = chat.ImportCounts{Messages: int64(len(a.added)), Attachments: a.files}
	if saved.Created {
		added.Conversations = 1
	}
	return added, t.save(ctx)
}

func (m *merger) addAll(ctx context.Context, t *tree, batch []ready, created bool) (*appender, error) {
	a, err := t.newAppender(ctx, batch)
	if err == nil && created && m.foreign.Kept != nil {
		err = m.restoreHeader(ctx, t)
	}
	for i := 0; err == nil && i < len(batch); i++ {
		switch _, exists := a.refs[batch[i].ID]; {
		case exists:
		case batch[i].Past != nil:
			err = a.addWithPast(ctx, &batch[i])
		default:
			_, err = a.add(ctx, &batch[i])
		}
	}
	if err == nil && m.foreign.Kept != nil {
		err = t.tx.LeaveUntold(ctx, t.Last) // Its episodes are in the export.
	}
	return a, err
}

// adoptLeaf takes the export's leaf, unless the conversation has gone on here since.
func (t *tree) adoptLeaf(ctx context.Context, id string) error {
	if t.LeafID != "" {
		current, err := t.tx.Message(ctx, t.Ref, string(t.LeafID))
		if err != nil || current.Digest != chat.ImportedDigest {
			return err
		}
	}
	found, err := t.tx.NodesNamed(ctx, t.Ref, []string{id})
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return t.activateBelow(ctx, t.Ref)
	}
	return t.activate(ctx, found[0].Ref, id)
}
