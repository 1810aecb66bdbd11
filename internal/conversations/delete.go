package conversations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// One transaction of a large delete takes this many messages, or this many bytes.
const (
	sliceMessages = 500
	sliceBytes    = 8 << 20
)

// Delete destroys a conversation with its messages, the attachments that only
// it uses and, unless keepEntries, what was learned only from it. It is out of
// sight after the first commit; if the rest is cut off, the sweeper finishes it.
func (s *Service) Delete(ctx context.Context, scope chat.Scope, id string, keepEntries bool, expect chat.Precondition) error {
	doomed, err := repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (repository.Doomed, error) {
		c, err := tx.Conversation(ctx, id)
		doomed := repository.Doomed{Ref: c.Ref, ID: c.ID, KeepEntries: keepEntries}
		if err := cmp.Or(err, expect.Check("conversation", c.Revision)); err != nil {
			return doomed, err
		}
		return doomed, hide(ctx, tx, doomed)
	})
	if err != nil {
		return err
	}
	return s.purge(ctx, scope, doomed)
}

func hide(ctx context.Context, tx *repository.Tx, doomed repository.Doomed) error {
	tx.Emit(chat.Event{Type: chat.ConversationDeleted, Ref: doomed.Ref, ConversationID: doomed.ID})
	return tx.HideConversation(ctx, doomed)
}

// purge destroys a hidden conversation.
func (s *Service) purge(ctx context.Context, scope chat.Scope, doomed repository.Doomed) error {
	err := s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		nodes, err := tx.NewestNodes(ctx, doomed.Ref.Whole(), sliceMessages)
		if err != nil {
			return false, err
		}
		slice := withinBytes(nodes)
		if len(slice) > 0 {
			err = s.destroy(ctx, tx, spanOf(slice), doomed.KeepEntries)
		}
		if err != nil || len(slice) < len(nodes) || len(nodes) == sliceMessages {
			return false, err
		}
		if err := namespaces.Retract(ctx, tx, doomed.Ref.Only(), doomed.KeepEntries); err != nil {
			return false, err
		}
		return tx.DropConversation(ctx, doomed.Ref, sliceMessages)
	})
	if err != nil {
		return err
	}
	return s.files.TryCollect(ctx, scope)
}

func withinBytes(nodes []repository.Node) []repository.Node {
	var size int64
	for i, node := range nodes {
		if size += node.Size; size > sliceBytes {
			return nodes[:i+1]
		}
	}
	return nodes
}

// spanOf returns the span of nodes that are listed newest first.
func spanOf(nodes []repository.Node) chat.Span {
	return chat.Span{First: nodes[len(nodes)-1].Ref, Last: nodes[0].Ref}
}

// destroy removes the messages in a span, and all that stands on them alone.
func (s *Service) destroy(ctx context.Context, tx *repository.Tx, span chat.Span, keepEntries bool) error {
	if err := namespaces.Retract(ctx, tx, span, keepEntries); err != nil {
		return err
	}
	if err := s.files.Detach(ctx, tx, span); err != nil {
		return err
	}
	return tx.DeleteMessages(ctx, span)
}

// Sweep deals with what of the user's has fallen due.
func (s *Service) Sweep(ctx context.Context, scope chat.Scope) error {
	return errors.Join(s.sweepDoomed(ctx, scope), s.sweepStreams(ctx, scope), s.sweepStates(ctx, scope),
		s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) { return tx.DropExpiredMarks(ctx, sliceMessages) }))
}

// sweepDoomed destroys expired conversations, whose entries stay, and finishes deletes that were cut off.
func (s *Service) sweepDoomed(ctx context.Context, scope chat.Scope) error {
	for {
		doomed, err := repository.Write(ctx, s.store, scope, func(tx *repository.Tx) ([]repository.Doomed, error) {
			doomed, err := tx.DoomedConversations(ctx, "", 100)
			for i := 0; err == nil && i < len(doomed); i++ {
				if doomed[i].ID != "" {
					err = hide(ctx, tx, doomed[i])
				}
			}
			return doomed, err
		})
		for i := 0; err == nil && i < len(doomed); i++ {
			err = s.purge(ctx, scope, doomed[i])
		}
		if err != nil || len(doomed) == 0 {
			return err
		}
	}
}

// DeleteMessage destroys a message. Its children go to its parent or, with
// subtree, are destroyed too.
func (s *Service) DeleteMessage(ctx context.Context, scope chat.Scope, id, messageID string, subtree bool, expect chat.Precondition) error {
	// A subtree goes in slices, newest first, so that the tree is whole after
	// each. Once begun, it does not stop because the caller has left.
	ctx = context.WithoutCancel(ctx)
	var top chat.Ref
	err := s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (done bool, err error) {
		t, m, err := openMessage(ctx, tx, id, messageID)
		switch {
		case top != 0 && (chat.IsNotFound(err) || (err == nil && m.Ref != top)):
			return true, nil // Another request has deleted the rest.
		case err != nil:
			return false, err
		case top == 0:
			if err := expect.Check("message", m.Revision); err != nil {
				return false, err
			}
		}
		if top = m.Ref; subtree {
			return s.pruneSlice(ctx, t, m)
		}
		return true, s.remove(ctx, t, []repository.Node{nodeOf(m)})
	})
	if err != nil {
		return err
	}
	return s.files.TryCollect(ctx, scope)
}

func nodeOf(m chat.Message) repository.Node {
	return repository.Node{Ref: m.Ref, Parent: m.Parent, ID: m.ID, Role: m.Body.Role()}
}

// DeleteMessages destroys several messages at once. Ids that are not there are passed over.
func (s *Service) DeleteMessages(ctx context.Context, scope chat.Scope, id string, messageIDs []string) error {
	err := s.limits.CheckBatch("ids", len(messageIDs))
	for i := 0; err == nil && i < len(messageIDs); i++ {
		err = chat.CheckID(fmt.Sprintf("ids[%d]", i), messageIDs[i])
	}
	if err != nil {
		return err
	}
	_, err = repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (none struct{}, err error) {
		t, err := openTree(ctx, tx, id)
		if err != nil {
			return none, err
		}
		nodes, err := tx.NodesNamed(ctx, t.Ref, messageIDs)
		if err != nil || len(nodes) == 0 {
			return none, err
		}
		slices.SortFunc(nodes, func(a, b repository.Node) int { return cmp.Compare(b.Ref, a.Ref) })
		return none, s.remove(ctx, t, nodes)
	})
	if err != nil {
		return err
	}
	return s.files.TryCollect(ctx, scope)
}

// remove destroys messages, listed newest first, and hands their children to their parents.
func (s *Service) remove(ctx context.Context, t *tree, nodes []repository.Node) error {
	anchor, start := t.Leaf, 0
	for i, node := range nodes {
		if node.Ref == anchor {
			anchor = node.Parent
		}
		if err := t.tx.Reparent(ctx, node.Ref, node.Parent); err != nil {
			return err
		}
		// Neighbours are destroyed together.
		if i+1 == len(nodes) || nodes[i+1].Ref != node.Ref-1 {
			if err := s.cut(ctx, t, nodes[start:i+1]); err != nil {
				return err
			}
			start = i + 1
		}
	}
	return t.mend(ctx, anchor != t.Leaf, anchor)
}

// pruneSlice destroys the newest messages of top's subtree, and with the last of them top.
func (s *Service) pruneSlice(ctx context.Context, t *tree, top chat.Message) (done bool, err error) {
	spans, err := t.subtree(ctx, top.Ref)
	if err != nil {
		return false, err
	}
	budget, lostLeaf := sliceMessages, false
	for i := len(spans) - 1; i >= 0 && budget > 0; i-- {
		nodes, err := t.tx.NewestNodes(ctx, spans[i], budget)
		if err != nil {
			return false, err
		}
		if len(nodes) == 0 {
			continue
		}
		slice := withinBytes(nodes)
		if err := s.cut(ctx, t, slice); err != nil {
			return false, err
		}
		lostLeaf, done = lostLeaf || spanOf(slice).Holds(t.Leaf), spanOf(slice).Holds(top.Ref)
		if budget -= len(slice); len(slice) < len(nodes) {
			break
		}
	}
	return done, t.mend(ctx, lostLeaf, top.Parent)
}

// cut destroys messages, listed newest first, that have no others between them.
func (s *Service) cut(ctx context.Context, t *tree, nodes []repository.Node) error {
	for _, node := range nodes {
		t.emit(chat.MessageDeleted, node.Ref, node.ID, node.Role, 0)
	}
	t.MessageCount -= int64(len(nodes))
	t.tx.WaiveQuota()
	if err := cmp.Or(t.tx.Bury(ctx, spanOf(nodes)), t.disown(ctx, spanOf(nodes).First)); err != nil {
		return err
	}
	return s.destroy(ctx, t.tx, spanOf(nodes), false)
}

// mend stores a tree after a delete. If it lost its leaf, the newest message
// that is left below anchor takes over.
func (t *tree) mend(ctx context.Context, lostLeaf bool, anchor chat.Ref) error {
	if lostLeaf {
		if err := t.activateBelow(ctx, anchor); err != nil {
			return err
		}
	}
	t.UpdatedAt, t.stalePreview = t.tx.Now(), true
	return t.save(ctx)
}
