package importers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

// tree puts messages that name their parents in order.
type tree struct {
	turns []*turn
	byID  map[string]*turn
}

type turn struct {
	*message
	parent   string
	children []*turn
	// above is the nearest ancestor that is not empty.
	above string
}

// add keeps the first message of each id. A parent that is not in the tree makes a root.
func (t *tree) add(m *message, parent string) {
	if m.ID = cmp.Or(m.ID, fmt.Sprint("message-", len(t.turns)+1)); t.byID[m.ID] != nil {
		return
	}
	if t.byID == nil {
		t.byID = map[string]*turn{}
	}
	t.byID[m.ID] = &turn{message: m, parent: parent}
	t.turns = append(t.turns, t.byID[m.ID])
}

// last returns the id of the message that was added last.
func (t *tree) last() string {
	if len(t.turns) == 0 {
		return ""
	}
	return t.turns[len(t.turns)-1].ID
}

// into gives a conversation the messages, parents first. The children of an empty one go to its parent.
func (t *tree) into(foreign *conversations.Foreign, leaf string) error {
	root := &turn{message: &message{MessageDraft: chat.MessageDraft{CreatedAt: cmp.Or(foreign.CreatedAt, foreign.UpdatedAt)}}}
	for _, n := range t.turns {
		parent := cmp.Or(t.byID[n.parent], root)
		parent.children = append(parent.children, n)
	}
	visited, newest := -1, chat.Time(0)
	for stack := []*turn{root}; len(stack) > 0; visited++ {
		n := stack[len(stack)-1]
		if !n.isEmpty() {
			draft := n.draft()
			draft.Parent = chat.Optional[string]{Set: true, Null: n.above == "", Value: n.above}
			foreign.Messages, n.above = append(foreign.Messages, draft), draft.ID
			foreign.CreatedAt = cmp.Or(foreign.CreatedAt, n.CreatedAt)
		}
		if n.ID == leaf || (t.byID[leaf] == nil && len(n.children) == 0 && n.CreatedAt >= newest) {
			foreign.LeafID, newest = n.above, n.CreatedAt
		}
		for _, below := range n.children {
			below.above, below.CreatedAt = n.above, cmp.Or(below.CreatedAt, n.CreatedAt)
		}
		slices.SortStableFunc(n.children, func(a, b *turn) int { return cmp.Compare(a.CreatedAt, b.CreatedAt) })
		slices.Reverse(n.children)
		stack = append(stack[:len(stack)-1], n.children...)
	}
	if visited < len(t.turns) {
		return errNoTree
	}
	return nil
}

var errNoTree = faultf("some of its messages are their own ancestors, so they form no tree")

// name returns an id for a conversation that has none, from how it began, which a later export does not change.
func (t *tree) name(title string) string {
	if len(t.turns) == 0 {
		return chat.DerivedID("conv", []byte(title))
	}
	first := t.turns[0]
	return chat.DerivedID("conv", []byte(first.ID), first.CreatedAt.AppendJSON(nil), chat.ArrayOf(first.parts))
}

// listOfMessages returns the objects in a record's array, which may be left out.
func listOfMessages(record chat.Object, name string) ([]chat.Object, error) {
	list := record.Get(name)
	messages := objectsIn(list)
	if !chat.IsNull(list) && (list.Kind() != '[' || len(messages) < len(chat.ElementsOf(list))) {
		return nil, faultf("its %q is not a list of messages", name)
	}
	return messages, nil
}
