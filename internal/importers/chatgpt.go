package importers

import (
	"cmp"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isChatGPT(record chat.Object) bool { return record.Get("mapping").Kind() == '{' }

// node is an entry of a conversation's mapping.
type node struct {
	id       string
	message  chat.Object
	time     chat.Time
	children []*node
}

func convertChatGPT(record chat.Object, in *input) (foreign conversations.Foreign, err error) {
	if !isChatGPT(record) {
		return foreign, chat.Errorf(chat.CodeInvalid, `it has no "mapping" object, which holds a conversation's messages`)
	}
	roots, count, err := linkNodes(chat.ObjectOf(record.Get("mapping")))
	if err != nil {
		return foreign, err
	}
	foreign.CreatedAt, foreign.UpdatedAt = timeOf(record.Get("create_time")), timeOf(record.Get("update_time"))
	w := walker{files: in.files, standsFor: make(map[string]string, count)}
	if w.walk(roots, cmp.Or(foreign.CreatedAt, foreign.UpdatedAt)); len(w.standsFor) < count {
		return foreign, errNoTree
	}
	id := idOf(record)
	if id == "" {
		id = derivedID(foreign.CreatedAt, record, w.drafts)
	}
	if len(w.drafts) > 0 {
		foreign.CreatedAt = cmp.Or(foreign.CreatedAt, w.drafts[0].CreatedAt)
	}
	foreign.Draft = conversations.Draft{
		ID: chat.Some(chat.ID(id)), Title: chat.Truncate(record.Text("title"), chat.MaxTitleBytes/4),
		Archived: isTrue(record.Get("is_archived")), Pinned: isTrue(record.Get("is_starred")) || !chat.IsNull(record.Get("pinned_time")),
		Metadata: chat.JSON(`{"imported_from":"chatgpt"}`),
	}
	foreign.Messages, foreign.LeafID = w.drafts, w.standsFor[scalar(record.Get("current_node"))]
	return foreign, nil
}

// derivedID names a conversation that has no id by how it began, which a later export does not change.
func derivedID(created chat.Time, record chat.Object, drafts []chat.MessageDraft) string {
	if len(drafts) == 0 {
		return chat.DerivedID("conv", created.AppendJSON(nil), record.Get("title"))
	}
	return chat.DerivedID("conv", created.AppendJSON(nil), []byte(drafts[0].ID), []byte(drafts[0].Body.Content))
}

// linkNodes builds the tree from each node's parent; "children" is often
// missing or wrong. A node whose parent is not there is a root.
func linkNodes(mapping chat.Object) (roots []*node, count int, err error) {
	nodes, parents, order := make(map[string]*node, len(mapping)), make([]string, 0, len(mapping)), make([]*node, 0, len(mapping))
	for _, member := range mapping {
		fields := chat.ObjectOf(member.Value)
		message := fields.Get("message")
		if (member.Value.Kind() != '{' && !chat.IsNull(member.Value)) || (message.Kind() != '{' && !chat.IsNull(message)) {
			return nil, 0, chat.Errorf(chat.CodeInvalid, "its node %q is not a message", chat.Excerpt(member.Name))
		}
		if nodes[member.Name] != nil {
			continue
		}
		n := &node{id: member.Name, message: chat.ObjectOf(message)}
		n.time = timeOf(n.message.Get("create_time"))
		nodes[n.id], order, parents = n, append(order, n), append(parents, scalar(fields.Get("parent")))
	}
	for i, n := range order {
		if parent := nodes[parents[i]]; parent != nil && parents[i] != "" {
			parent.children = append(parent.children, n)
		} else {
			roots = append(roots, n)
		}
	}
	return roots, len(order), nil
}

// walker turns a tree of nodes into messages, parents first.
type walker struct {
	files  *archive
	drafts []chat.MessageDraft
	// standsFor gives each node the message at or above it, or "" if there is none.
	standsFor map[string]string
}

// trail is what a node inherits from the nodes above it.
type trail struct {
	node   *node
	parent string
	time   chat.Time
	callID string
	// reasoning waits to join the answer that it led to.
	reasoning *chat.MessageDraft
}

func (w *walker) walk(roots []*node, start chat.Time) {
	stack := push(nil, roots, trail{time: start})
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		w.visit(&at)
		w.standsFor[at.node.id] = at.parent
		stack = push(stack[:len(stack)-1], at.node.children, at)
	}
}

// push stacks siblings so that the oldest is taken first. Without times, the file's order holds.
func push(stack []trail, siblings []*node, above trail) []trail {
	if !slices.ContainsFunc(siblings, func(n *node) bool { return n.time == 0 }) {
		slices.SortStableFunc(siblings, func(a, b *node) int { return cmp.Compare(a.time, b.time) })
	}
	for _, n := range slices.Backward(siblings) {
		above.node = n
		stack = append(stack, above)
	}
	return stack
}

func (w *walker) visit(at *trail) {
	at.time = cmp.Or(at.node.time, at.time)
	draft, kind := readMessage(at.node.message, w.files)
	draft.ID, draft.CreatedAt = at.node.id, at.time
	if kind != unseen && at.reasoning != nil {
		if draft.Body.Role == chat.RoleAssistant {
			draft.Body.Parts = chat.ArrayOf(append(chat.ElementsOf(at.reasoning.Body.Parts), partsOf(&draft.Body)...))
		} else {
			w.add(at, *at.reasoning)
		}
		at.reasoning = nil
	}
	switch kind {
	case unseen:
	case thinking:
		at.reasoning = &draft
	case toolCall:
		at.callID = draft.ID
		draft.Body.ToolCalls = chat.ArrayOf([]chat.JSON{append(chat.Object{{Name: "id", Value: chat.Quote(draft.ID)}}, chat.ObjectOf(draft.Body.ToolCalls)...).JSON()})
		w.add(at, draft)
	case toolResult:
		draft.Body.ToolCallID = at.callID
		w.add(at, draft)
	case spoken:
		at.callID = ""
		w.add(at, draft)
	}
	// Reasoning that led to no answer, or to several, is a message of its own.
	if at.reasoning != nil && len(at.node.children) != 1 {
		w.add(at, *at.reasoning)
		at.reasoning = nil
	}
}

func partsOf(b *chat.Body) []chat.JSON {
	if len(b.Parts) == 0 && b.Content != "" {
		return []chat.JSON{chat.TextPart(b.Content)}
	}
	return chat.ElementsOf(b.Parts)
}

func (w *walker) add(at *trail, draft chat.MessageDraft) {
	draft.Parent = chat.Optional[string]{Set: true, Null: at.parent == "", Value: at.parent}
	w.drafts, at.parent = append(w.drafts, draft), draft.ID
}
