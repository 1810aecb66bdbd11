package conversations

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// View says which of a conversation's messages to read. Its zero value is the
// newest page of the active branch.
type View struct {
	// LeafID reads the branch that ends at that message, and All every branch.
	LeafID string
	All    bool
	// FromStart begins at the oldest message, and AroundID centres on one.
	FromStart bool
	AroundID  string
	// AfterID begins beyond a message: before it or, with FromStart, after it.
	AfterID string
	Role    chat.Role
	// WholeCalls lets a page run over its limit rather than part a tool call from its results.
	WholeCalls bool
}

func (v View) collector(limit int) collector {
	return collector{limit: limit, maxBytes: pageBytes, role: v.Role, wholeCalls: v.WholeCalls}
}

const messageList = "messages"

// place is what a cursor of messages holds.
type place struct {
	Conversation int64 `json:"c"`
	// Seq is the last message that the reader has, in its direction.
	Seq     int64 `json:"s"`
	Forward bool  `json:"f,omitzero"`
	All     bool  `json:"a,omitzero"`
	// Leaf, if not zero, is the seq at which the branch ends.
	Leaf int64 `json:"l,omitzero"`
}

// WalksForward reports whether a cursor of History leads to newer messages.
func WalksForward(paging chat.Paging) bool {
	var at place
	return paging.Position(messageList, &at) == nil && at.Forward
}

// History returns a page of messages, oldest first.
func (s *Service) History(ctx context.Context, scope chat.Scope, id string, view View, paging chat.Paging) (chat.MessagePage, error) {
	switch {
	case view.All && view.LeafID != "":
		return chat.MessagePage{}, chat.Invalid("leaf", "cannot be combined with branch=all; give one of them")
	case view.FromStart && view.AroundID != "":
		return chat.MessagePage{}, chat.Invalid("around", "cannot be combined with from=start; give one of them")
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (page chat.MessagePage, err error) {
		t, err := openTree(ctx, tx, id)
		if err != nil {
			return page, err
		}
		from, err := t.placeOf(ctx, view, paging)
		switch {
		case err != nil:
			return page, err
		case view.AroundID != "" && paging.Cursor == "":
			return t.pageAround(ctx, from, view, paging.Limit)
		}
		return t.pageFrom(ctx, from, view.collector(paging.Limit))
	})
}

func (t *tree) placeOf(ctx context.Context, view View, paging chat.Paging) (from place, err error) {
	if paging.Cursor != "" {
		if err := paging.Position(messageList, &from); err != nil {
			return from, err
		}
		if last := t.Last.Seq(); from.Conversation != t.Ref.Row() || from.Seq < 1 || from.Seq > last || from.Leaf < 0 || from.Leaf > last {
			return from, chat.BadCursor()
		}
		return from, nil
	}
	from = place{Conversation: t.Ref.Row(), Forward: view.FromStart, All: view.All}
	if view.AfterID != "" {
		last, err := t.tx.Message(ctx, t.Ref, view.AfterID)
		from.Seq = last.Ref.Seq()
		return from, err
	}
	if view.LeafID != "" {
		leaf, err := t.tx.Message(ctx, t.Ref, view.LeafID)
		from.Leaf = leaf.Ref.Seq()
		return from, err
	}
	return from, nil
}

// branchOf returns what a reader at a place is reading. One who walks back
// stays on the branch that they started on, even if the leaf moves meanwhile.
func (t *tree) branchOf(ctx context.Context, p place) (branch, error) {
	switch {
	case p.All:
		return t.everythingTo(t.Last), nil
	case !p.Forward && p.Seq != 0:
		return t.branchTo(ctx, t.Ref.At(p.Seq))
	case p.Leaf != 0:
		return t.branchTo(ctx, t.Ref.At(p.Leaf))
	}
	return t.activeBranch(), nil
}

// collect reads on from a place, in its direction.
func (t *tree) collect(ctx context.Context, from place, found collector) (*collector, error) {
	b, err := t.branchOf(ctx, from)
	if err != nil {
		return nil, err
	}
	window, way := t.Ref.Whole(), backward
	if from.Forward {
		window.First, way = t.Ref.At(from.Seq)+1, forward
	} else if from.Seq != 0 {
		window.Last = t.Ref.At(from.Seq) - 1
	}
	found.way = way
	return &found, t.read(ctx, b, window, way, &found)
}

func (p place) cursorAt(m chat.Message, forward bool) chat.Cursor {
	p.Seq, p.Forward = m.Ref.Seq(), forward
	return chat.NewCursor(messageList, p)
}

func (t *tree) pageFrom(ctx context.Context, from place, wanted collector) (page chat.MessagePage, err error) {
	found, err := t.collect(ctx, from, wanted)
	if err != nil {
		return page, err
	}
	page.Items = found.messages
	names := map[chat.Ref]string{}
	if found.beyond != nil {
		page.Next = from.cursorAt(page.Items[len(page.Items)-1], from.Forward)
		names[found.beyond.Ref] = found.beyond.ID
	}
	if !from.Forward {
		slices.Reverse(page.Items)
	}
	return page, describe(ctx, t.tx, &t.Conversation, page.Items, names)
}

// pageAround centres a page on a message. If the message is not on the branch
// that was asked for, the page is of the newest branch through it.
func (t *tree) pageAround(ctx context.Context, from place, view View, limit int) (page chat.MessagePage, err error) {
	centre, err := t.tx.Message(ctx, t.Ref, view.AroundID)
	if err != nil {
		return page, err
	}
	if from, err = t.through(ctx, from, centre.Ref); err != nil {
		return page, err
	}
	var sides [2]*collector
	for i := range sides {
		from.Seq, from.Forward = centre.Ref.Seq(), i == 1
		if sides[i], err = t.collect(ctx, from, view.collector(limit-1)); err != nil {
			return page, err
		}
	}
	older, newer := sides[0], sides[1]
	before := min(len(older.messages), max(limit/2, limit-1-len(newer.messages)))
	after := min(len(newer.messages), limit-1-before)
	slices.Reverse(older.messages[:before])
	page.Items = slices.Concat(older.messages[:before], []chat.Message{centre}, newer.messages[:after])
	if older.beyond != nil || before < len(older.messages) {
		page.Next = from.cursorAt(page.Items[0], false)
	}
	if newer.beyond != nil || after < len(newer.messages) {
		page.Newer = from.cursorAt(page.Items[len(page.Items)-1], true)
	}
	return page, describe(ctx, t.tx, &t.Conversation, page.Items, nil)
}

// through returns a place whose branch holds a message.
func (t *tree) through(ctx context.Context, from place, message chat.Ref) (place, error) {
	probe := from
	probe.Seq, probe.Forward = message.Seq()-1, true
	next, err := t.collect(ctx, probe, View{}.collector(1))
	if err != nil || (len(next.messages) > 0 && next.messages[0].Ref == message) {
		return from, err
	}
	leaf, err := t.newestBelow(ctx, message)
	from.Leaf = leaf.Ref.Seq()
	return from, err
}
