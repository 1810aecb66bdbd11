package conversations

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Target names the conversation that messages go to.
type Target struct {
	ID string
	// Create makes the conversation if it is missing.
	Create bool
	// Metadata and Namespace are for a conversation that is made.
	Metadata  chat.JSON
	Namespace string
}

func (target Target) open(ctx context.Context, tx *repository.Tx) (*tree, error) {
	if target.Create {
		saved, err := findOrCreate(ctx, tx, chat.Conversation{ID: target.ID, Namespace: cmp.Or(target.Namespace, chat.DefaultNamespace), Extract: true, Metadata: target.Metadata})
		return &tree{Conversation: saved.Value, tx: tx}, err
	}
	t, err := openTree(ctx, tx, target.ID)
	if chat.IsNotFound(err) {
		err = chat.Errorf(chat.CodeNotFound, "there is no conversation %q; create it first, or add ?create=true", target.ID)
	}
	return t, err
}

// Append adds messages in order, all or none. A message whose id is there
// already is returned as it now is, provided that it was first sent the same.
// inBatch says whether errors should name the message's place in a list.
func (s *Service) Append(ctx context.Context, scope chat.Scope, target Target, drafts []chat.MessageDraft, inBatch bool, expect chat.Precondition) (saved chat.Saved[[]chat.Message], err error) {
	if err := s.checkFields("", target.Metadata); err != nil {
		return saved, err
	}
	staging := s.files.Stage(scope)
	defer staging.Close(ctx)
	batch := make([]ready, len(drafts))
	for i, draft := range drafts {
		field := ""
		if inBatch {
			field = fmt.Sprintf("messages[%d]", i)
		}
		if batch[i], err = s.prepare(staging, target.ID, draft); err != nil {
			return saved, chat.Within(field, err)
		}
		batch[i].field = field
	}
	if err := staging.Store(ctx); err != nil {
		return saved, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[[]chat.Message], err error) {
		t, err := target.open(ctx, tx)
		if err != nil {
			return saved, err
		}
		return t.append(ctx, batch, expect)
	})
}

// appender adds one batch to a tree.
type appender struct {
	*tree
	// refs holds the messages that the batch names and that exist, and those it has added.
	refs  map[string]chat.Ref
	added []chat.Message
	files int64
}

func (t *tree) newAppender(ctx context.Context, batch []ready) (*appender, error) {
	a := &appender{tree: t, refs: make(map[string]chat.Ref, len(batch))}
	var named []string
	for i := range batch {
		if batch[i].digest != 0 {
			named = append(named, batch[i].ID)
		}
		if batch[i].Parent.Given() {
			named = append(named, batch[i].Parent.Value)
		}
	}
	if len(named) == 0 || t.MessageCount == 0 {
		return a, nil
	}
	found, err := t.tx.NodesNamed(ctx, t.Ref, named)
	for _, node := range found {
		a.refs[node.ID] = node.Ref
	}
	return a, err
}

func (t *tree) append(ctx context.Context, batch []ready, expect chat.Precondition) (saved chat.Saved[[]chat.Message], err error) {
	names := map[chat.Ref]string{t.Leaf: string(t.LeafID)}
	a, err := t.newAppender(ctx, batch)
	if err != nil {
		return saved, err
	}
	saved.Value = make([]chat.Message, len(batch))
	for i := range batch {
		if saved.Value[i], err = a.addOrRepeat(ctx, &batch[i], expect); err != nil {
			return saved, chat.Within(batch[i].field, err)
		}
		t.tx.Mention(saved.Value[i].Ref)
	}
	if saved.Created = len(a.added) > 0; saved.Created {
		t.LastMessageAt, t.UpdatedAt, t.ExpiresAt, t.EndedAt = t.tx.Now(), t.tx.Now(), t.tx.Now().Deadline(t.TTL), 0
		if err := t.tx.InsertMessages(ctx, a.added); err != nil {
			return saved, err
		}
		if err := t.save(ctx); err != nil {
			return saved, err
		}
	}
	return saved, describe(ctx, t.tx, &t.Conversation, saved.Value, names)
}

func (a *appender) addOrRepeat(ctx context.Context, r *ready, expect chat.Precondition) (m chat.Message, err error) {
	ref, exists := a.refs[r.ID]
	switch {
	case !exists:
		if err := expect.Check("message", 0); err != nil {
			return m, err
		}
		return a.add(ctx, r)
	case len(a.added) > 0 && ref >= a.added[0].Ref:
		m = a.added[ref-a.added[0].Ref]
	default:
		if m, err = a.tx.Message(ctx, a.Ref, r.ID); err != nil {
			return m, err
		}
	}
	if err := expect.Check("message", m.Revision); err != nil {
		return m, err
	}
	if m.Digest != r.digest {
		return m, chat.FieldErrorf(chat.CodeConflict, "id", "the message %q was first sent with another body; use a new id, or PUT to replace it", r.ID)
	}
	return m, nil
}

// add places a new message in the tree. Its row is inserted later, with the batch's others.
func (a *appender) add(ctx context.Context, r *ready) (m chat.Message, err error) {
	if err := a.checkLeaf(r.ExpectLeaf); err != nil {
		return m, err
	}
	m = chat.Message{ID: r.ID, Body: r.packed, Digest: r.digest, Revision: 1, CreatedAt: cmp.Or(r.CreatedAt, a.tx.Now())}
	m.UpdatedAt = m.CreatedAt
	if m.Parent, err = a.parentOf(r); err != nil {
		return m, err
	}
	if m.Ref, err = a.grow(ctx, m.Parent, m.ID, !r.Inactive); err != nil {
		return m, err
	}
	if !r.Inactive {
		a.preview(m.Ref, r.Body.Role, r.Body.Content)
	}
	files, err := r.attach(ctx, a.tx, m.Ref)
	if err == nil {
		err = a.noteReply(ctx, &r.Body)
	}
	if err != nil {
		return m, err
	}
	a.refs[m.ID], a.added, a.files = m.Ref, append(a.added, m), a.files+files
	a.Turn = a.emit(chat.MessageCreated, m.Ref, m.ID, r.Body.Role, len(m.Body))
	if r.Body.Status == chat.StatusStreaming {
		return m, startStream(ctx, a.tx, m.Ref, r)
	}
	a.complete(m, &r.Body)
	return m, nil
}

// complete happens once for every message, when it is stored finished or when its stream ends.
func (t *tree) complete(m chat.Message, b *chat.Body) {
	t.emit(chat.MessageCompleted, m.Ref, m.ID, b.Role, len(m.Body))
	t.tx.CountUsage(usageOf(b, m.CreatedAt))
}

func (t *tree) checkLeaf(expected chat.Optional[string]) error {
	if !expected.Set || expected.Value == string(t.LeafID) {
		return nil
	}
	return chat.FieldErrorf(chat.CodeVersionMismatch, "expect_leaf", "the leaf is now %s; read the conversation again and retry", t.LeafID.AppendJSON(nil))
}

func (a *appender) parentOf(r *ready) (chat.Ref, error) {
	switch {
	case r.Parent.Null:
		return a.Ref, nil
	case !r.Parent.Set:
		return a.Leaf, nil
	}
	if parent, ok := a.refs[r.Parent.Value]; ok {
		return parent, nil
	}
	return 0, unknownMessage("parent_id", r.Parent.Value)
}
