package conversations

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// Put appends a message or, if its id is there, replaces that one's body where it stands.
func (s *Service) Put(ctx context.Context, scope chat.Scope, target Target, draft chat.MessageDraft, expect chat.Precondition) (saved chat.Saved[chat.Message], err error) {
	staging := s.files.Stage(scope)
	defer staging.Close(ctx)
	r, err := s.prepare(staging, target.ID, draft)
	if err != nil {
		return saved, err
	}
	if err := staging.Store(ctx); err != nil {
		return saved, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Message], err error) {
		t, err := target.open(ctx, tx)
		if err != nil {
			return saved, err
		}
		old, err := currentMessage(ctx, tx, t.Ref, r.ID)
		if chat.IsNotFound(err) {
			appended, err := t.append(ctx, []ready{r}, expect)
			if err != nil {
				return saved, err
			}
			return chat.Saved[chat.Message]{Value: appended.Value[0], Created: true}, nil
		}
		if err := cmp.Or(err, expect.Check("message", old.Revision)); err != nil {
			return saved, err
		}
		if err := t.checkParent(ctx, old, r.Parent); err != nil {
			return saved, err
		}
		r.reconcile(old.Body)
		saved.Value, err = t.replace(ctx, old, &r, true)
		return saved, err
	})
}

// reconcile is for a message that was read, changed and sent back with both
// its content and its parts: the one that was left as it was follows the other.
func (r *ready) reconcile(stored chat.PackedBody) {
	b := &r.Body
	if len(b.Parts) == 0 || b.Content == chat.TextOfParts(b.Parts) {
		return
	}
	switch old := stored.Unpack(); {
	case old.Content != chat.TextOfParts(old.Parts):
		return
	case bytes.Equal(b.Parts, old.Parts):
		b.Parts = chat.PartsWithText(b.Parts, b.Content)
	case b.Content == old.Content:
		b.Content = chat.TextOfParts(b.Parts)
	}
	r.packed = b.Pack()
}

// checkParent accepts a replacement that leaves a message where it is.
func (t *tree) checkParent(ctx context.Context, old chat.Message, parent chat.Optional[string]) error {
	if !parent.Set {
		return nil
	}
	old, err := t.described(ctx, old)
	if err == nil && string(old.ParentID) != parent.Value {
		return chat.FieldErrorf(chat.CodeConflict, "parent_id", "a message cannot move to another parent; add a new message there instead")
	}
	return err
}

// Edit applies a merge patch to a message.
func (s *Service) Edit(ctx context.Context, scope chat.Scope, id, messageID string, patch chat.MessagePatch, expect chat.Precondition) (chat.Message, error) {
	// Feedback is what a reader thinks of a message, and no edit of it.
	isEdit := len(patch.Sent) != 1 || !patch.Sent["feedback"]
	return s.patch(ctx, scope, id, messageID, patch, func(t *tree, old chat.Message, r *ready) (chat.Message, error) {
		if err := expect.Check("message", old.Revision); err != nil {
			return old, err
		}
		return t.replace(ctx, old, r, isEdit)
	})
}

// patch works out what a patch makes of a message, and leaves it to store to decide what happens.
func (s *Service) patch(ctx context.Context, scope chat.Scope, id, messageID string, patch chat.MessagePatch,
	store func(t *tree, old chat.Message, patched *ready) (chat.Message, error),
) (chat.Message, error) {
	staging := s.files.Stage(scope)
	defer staging.Close(ctx)
	if err := s.receive(staging, id, &patch.Body, patch.Files); err != nil {
		return chat.Message{}, err
	}
	if err := staging.Store(ctx); err != nil {
		return chat.Message{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Message, error) {
		t, old, err := openMessage(ctx, tx, id, messageID)
		if err != nil {
			return old, err
		}
		r := s.newReady(staging, chat.MessageDraft{Body: patched(old.Body.Unpack(), &patch), Files: patch.Files, CreatedAt: patch.CreatedAt})
		if err := s.checkBody(&r.Body); err != nil {
			return old, err
		}
		if r.packed, err = s.pack(&r.Body); err != nil {
			return old, err
		}
		tx.Mention(old.Ref)
		return store(t, old, &r)
	})
}

func patched(b chat.Body, p *chat.MessagePatch) chat.Body {
	for name, field := range map[string][2]*string{
		"role": {(*string)(&b.Role), (*string)(&p.Body.Role)}, "status": {(*string)(&b.Status), (*string)(&p.Body.Status)},
		"author": {&b.Author, &p.Body.Author}, "provider": {&b.Provider, &p.Body.Provider}, "model": {&b.Model, &p.Body.Model},
		"tool_call_id": {&b.ToolCallID, &p.Body.ToolCallID}, "tool_name": {&b.ToolName, &p.Body.ToolName},
		"external_id": {&b.ExternalID, &p.Body.ExternalID}, "reply_to": {&b.ReplyTo, &p.Body.ReplyTo},
	} {
		if p.Sent[name] {
			*field[0] = *field[1]
		}
	}
	for name, field := range map[string][2]*chat.JSON{
		"metadata": {&b.Metadata, &p.Body.Metadata}, "stats": {&b.Stats, &p.Body.Stats}, "feedback": {&b.Feedback, &p.Body.Feedback},
		"extra": {&b.Extra, &p.Body.Extra}, "tool_calls": {&b.ToolCalls, &p.Body.ToolCalls},
	} {
		if p.Sent[name] {
			*field[0] = chat.MergePatch(*field[0], *field[1])
		}
	}
	return patchedContent(b, p)
}

// patchedContent keeps content, parts and attachments in agreement when only some are sent.
func patchedContent(b chat.Body, p *chat.MessagePatch) chat.Body {
	if p.Sent["attachments"] {
		b.Attachments = p.Body.Attachments
	} else if p.Sent["parts"] {
		inParts := attachments.Referenced(b.Parts)
		b.Attachments = slices.DeleteFunc(b.Attachments, func(id string) bool { return slices.Contains(inParts, id) })
	}
	switch {
	case p.Sent["parts"] && (p.Sent["content"] || chat.TextOfParts(p.Body.Parts) != ""):
		b.Content, b.Parts = p.Body.Content, p.Body.Parts
	case p.Sent["parts"]:
		// New parts without text replace the old ones' text, but not content that stood apart.
		if len(p.Body.Parts) > 0 && b.Content == chat.TextOfParts(b.Parts) {
			b.Content = ""
		}
		b.Parts = p.Body.Parts
	case p.Sent["content"]:
		b.SetText(p.Body.Content)
	}
	return b
}

// replace gives a message a new body. An edit raises the revision, and keeps
// the old one unless that was still being written. old is from currentMessage.
func (t *tree) replace(ctx context.Context, old chat.Message, r *ready, isEdit bool) (chat.Message, error) {
	// An interruption that only FillStream shows has yet to be stored.
	wasOpen, isOpen := old.Filled, r.Body.Status == chat.StatusStreaming
	if isOpen && !old.Body.IsStreaming() {
		return old, chat.FieldErrorf(chat.CodeConflict, "status", "the message is %s, and cannot stream again; add a new message", old.Body.Status())
	}
	if _, err := r.attach(ctx, t.tx, old.Ref); err != nil {
		return old, err
	}
	m := old
	m.Body, m.CreatedAt, m.Filled = r.packed, cmp.Or(r.CreatedAt, old.CreatedAt), isOpen
	changed := !bytes.Equal(m.Body, old.Body) || m.CreatedAt != old.CreatedAt
	if changed {
		m.UpdatedAt = t.tx.Now()
	}
	if changed && isEdit {
		m.Revision++
	}
	var err error
	switch {
	case wasOpen:
		err = t.storeOpen(ctx, old, m, r, changed && (isEdit || isOpen))
	case changed:
		err = t.storeFinished(ctx, old, m, r)
	default:
		return t.described(ctx, old)
	}
	if err == nil {
		t.UpdatedAt, t.stalePreview = t.tx.Now(), m.Ref >= t.Previewed
		err = t.save(ctx)
	}
	if err == nil {
		err = t.noteReply(ctx, &r.Body)
	}
	if err != nil {
		return old, err
	}
	return t.described(ctx, m)
}

func (t *tree) storeOpen(ctx context.Context, old, m chat.Message, r *ready, updated bool) error {
	if updated {
		t.emit(chat.MessageUpdated, m.Ref, m.ID, r.Body.Role, len(m.Body))
	}
	if r.Body.Status != chat.StatusStreaming {
		t.complete(m, &r.Body)
	}
	return storeStreamed(ctx, t.tx, old, m, r)
}

func (t *tree) storeFinished(ctx context.Context, old, m chat.Message, r *ready) error {
	before, updated := old.Body.Unpack(), t.event(chat.MessageUpdated, m.Ref, m.ID, r.Body.Role, len(m.Body))
	updated.Reworded = before.Content != r.Body.Content || before.Role != r.Body.Role || before.Author != r.Body.Author
	if t.tx.Emit(updated); updated.Reworded {
		if err := cmp.Or(t.disown(ctx, m.Ref), t.tx.DropSummaries(ctx, m.Ref), namespaces.RetractQuotes(ctx, t.tx, m.Ref)); err != nil {
			return err
		}
	}
	if more := addedUsage(usageOf(&before, m.CreatedAt), usageOf(&r.Body, m.CreatedAt)); more.InputTokens+more.OutputTokens+more.TotalTokens > 0 {
		t.tx.CountUsage(more)
	}
	if m.Revision == old.Revision {
		return t.tx.OverwriteMessage(ctx, m)
	}
	return t.tx.ReviseMessage(ctx, old, m)
}
