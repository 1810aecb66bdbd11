package conversations

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// unfinishedLife is how long the part of a long fork lasts if its copying is cut off.
const unfinishedLife = 10 * chat.Minute

// ForkDraft says what to copy, and to where.
type ForkDraft struct {
	// MessageID ends the branch to copy; without it, the active leaf does.
	MessageID chat.Optional[chat.ID] `json:"message_id"`
	ID        chat.Optional[chat.ID] `json:"id"`
	Title     chat.Optional[string]  `json:"title"`
}

// forker copies a branch, a slice in each transaction.
type forker struct {
	*Service
	ForkDraft
	sourceID string
	// source and target are zero until the first slice.
	source, target chat.Ref
	from           place
}

// Fork copies a branch into a new conversation, with its messages' ids, times
// and files. If the new id is in use, it returns that conversation unchanged.
func (s *Service) Fork(ctx context.Context, scope chat.Scope, id string, draft ForkDraft) (saved chat.Saved[chat.Conversation], err error) {
	header, err := s.fromDraft(Draft{ID: draft.ID, Title: draft.Title.Value})
	if err == nil && draft.MessageID.Given() {
		err = chat.CheckID("message_id", string(draft.MessageID.Value))
	}
	if err != nil {
		return saved, err
	}
	f, done, unfinished := forker{Service: s, ForkDraft: draft, sourceID: id}, false, false
	scope.Origin = chat.OriginFork
	for err == nil && !done {
		done = true // A repeat is answered without a slice being run.
		saved, err = repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Conversation], err error) {
			saved, done, err = f.copySlice(ctx, tx, header)
			if tx.Mention(saved.Value.Ref, saved.Value.Previewed); !done {
				tx.NotYetAnswered()
			}
			return saved, err
		})
		unfinished = unfinished || (err == nil && !done)
	}
	if unfinished && (err != nil || saved.Value.ID != header.ID) {
		err = errors.Join(err, f.abandon(context.WithoutCancel(ctx), scope))
	}
	return saved, err
}

func (f *forker) abandon(ctx context.Context, scope chat.Scope) error {
	return f.store.Update(ctx, scope, func(tx *repository.Tx) error {
		found, err := tx.ConversationsAt(ctx, []chat.Ref{f.target})
		if err != nil || len(found) == 0 {
			return err
		}
		return hide(ctx, tx, repository.Doomed{Ref: f.target, ID: found[0].ID})
	})
}

func (f *forker) copySlice(ctx context.Context, tx *repository.Tx, header chat.Conversation) (saved chat.Saved[chat.Conversation], done bool, err error) {
	source, err := openTree(ctx, tx, f.sourceID)
	if err != nil {
		return saved, false, err
	}
	if f.source == 0 {
		if saved, err = f.begin(ctx, source, header); err != nil || !saved.Created {
			return saved, true, err
		}
	}
	target, err := openTree(ctx, tx, header.ID)
	if err != nil || source.Ref != f.source || target.Ref != f.target {
		return saved, false, cmp.Or(err, chat.Errorf(chat.CodeConflict, "a conversation was deleted during the fork; fork again"))
	}
	if done, err = f.copyMessages(ctx, source, target); err != nil {
		return saved, false, err
	}
	if target.ExpiresAt = tx.Now().Add(unfinishedLife); done {
		target.TTL, target.ExpiresAt = source.TTL, tx.Now().Deadline(source.TTL)
		if !f.Title.Given() {
			target.TitleFrom, target.TitleQuotes = source.TitleFrom, source.TitleQuotes
		}
		err = tx.SaveConversation(ctx, &target.Conversation, foldedTitle(&target.Conversation))
	}
	if err == nil {
		err = target.save(ctx)
	}
	return chat.Saved[chat.Conversation]{Value: target.Conversation, Created: true}, done, err
}

func (f *forker) begin(ctx context.Context, source *tree, header chat.Conversation) (saved chat.Saved[chat.Conversation], err error) {
	leaf := repository.Node{Ref: source.Leaf}
	if f.MessageID.Given() {
		if leaf, err = source.named(ctx, "message_id", string(f.MessageID.Value)); err != nil {
			return saved, err
		}
	}
	if !f.Title.Given() {
		header.Title, header.TitleFinal = source.Title, source.TitleFinal
	}
	header.Namespace, header.Metadata, header.Extract = source.Namespace, source.Metadata, source.Extract
	if saved, err = findOrCreate(ctx, source.tx, header); err != nil || !saved.Created {
		return saved, err
	}
	f.source, f.target, f.from = source.Ref, saved.Value.Ref, place{Forward: true, Leaf: leaf.Ref.Seq()}
	// What expires, such as a provider's response id, belongs to the old conversation's last turn.
	return saved, copyState(ctx, source.tx, f.source, f.target, math.MaxInt64)
}

func (f *forker) copyMessages(ctx context.Context, source, target *tree) (done bool, err error) {
	found, err := source.collect(ctx, f.from, collector{limit: mergeMessages, maxBytes: mergeBytes})
	if err != nil || len(found.messages) == 0 {
		return true, err
	}
	a := &appender{tree: target, refs: map[string]chat.Ref{}}
	staging := f.files.Stage(source.tx.Scope())
	for _, m := range found.messages {
		if err := source.tx.FillStream(ctx, &m); err != nil {
			return false, err
		}
		r := ready{MessageDraft: chat.MessageDraft{ID: m.ID, Body: m.Body.Unpack(), CreatedAt: m.CreatedAt}, packed: m.Body, staging: staging}
		if r.Body.Status == chat.StatusStreaming {
			r.Body.Status = chat.StatusInterrupted // Its writer goes on in the original.
			r.packed = r.Body.Pack()
		}
		if _, err := a.add(ctx, &r); err != nil {
			return false, err
		}
		if f.from.Seq = m.Ref.Seq(); source.Withholds(m.Ref) {
			target.Withhold(chat.Span{First: target.Ref, Last: target.Last})
		}
	}
	if target.WithheldBelow > 0 {
		if err := target.tx.SaveWithheld(ctx, &target.Conversation); err != nil {
			return false, err
		}
	}
	target.LastMessageAt, target.UpdatedAt = target.tx.Now(), target.tx.Now()
	return found.beyond == nil, target.tx.InsertMessages(ctx, a.added)
}
