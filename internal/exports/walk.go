package exports

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// One transaction reads this many rows, or this many bytes of messages.
const stepRows, stepBytes = 200, 4 << 20

// steps emits what step reads, a transaction at a time, until it reads nothing.
func (e *Export) steps(ctx context.Context, step func(*repository.Tx) ([]Record, error), then func(Record) error) error {
	for {
		records, err := read(ctx, e, step)
		for i := 0; err == nil && i < len(records); i++ {
			if err = e.emit(records[i]); err == nil && then != nil {
				err = then(records[i])
			}
		}
		if err != nil || len(records) == 0 {
			return err
		}
	}
}

func (e *Export) walk(ctx context.Context) error {
	stages := []func(context.Context) error{e.user, e.conversations, e.uploads, e.namespaces}
	if e.only != 0 {
		stages = stages[1:2]
	}
	err := e.emit(Record{Type: "export", Export: &Manifest{Format: "hansard", Version: Version, User: e.scope.User, ExportedAt: e.store.Now()}})
	for i := 0; err == nil && i < len(stages); i++ {
		err = stages[i](ctx)
	}
	if err != nil {
		return err
	}
	return e.emit(Record{Type: "end"})
}

func (e *Export) user(ctx context.Context) error {
	user, err := read(ctx, e, func(tx *repository.Tx) (*User, error) {
		state, err := tx.State(ctx, 0)
		if err != nil {
			return nil, err
		}
		switches, err := tx.Switches(ctx)
		return &User{stateOf(state), switches.Extract}, err
	})
	if err != nil {
		return err
	}
	return e.emit(Record{Type: "user", User: user})
}

func stateOf(s chat.State) State {
	if len(s.Value) <= len("{}") {
		return State{}
	}
	return State{s.Value, chat.OrEmptyObject(s.Deadlines)}
}

func (e *Export) conversations(ctx context.Context) error {
	after := max(0, e.only-1)
	return e.steps(ctx, func(tx *repository.Tx) ([]Record, error) {
		c, err := tx.ConversationAfter(ctx, after)
		if chat.IsNotFound(err) || (err == nil && e.only != 0 && c.Ref != e.only) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		state, err := tx.State(ctx, c.Ref)
		after = c.Ref
		return []Record{{Type: "conversation", Conversation: &Conversation{c, stateOf(state), c.TitleFrom, c.TitleQuotes}}}, err
	}, func(r Record) error { return e.messages(ctx, &r.Conversation.Conversation) })
}

// messages reads those that the conversation had when it was read, so that its leaf is among them.
func (e *Export) messages(ctx context.Context, c *chat.Conversation) error {
	rest := chat.Span{First: c.Ref + 1, Last: c.Last}
	return e.steps(ctx, func(tx *repository.Tx) ([]Record, error) {
		var page []chat.Message
		size := 0
		live, err := tx.ConversationsAt(ctx, []chat.Ref{c.Ref})
		if err == nil && len(live) > 0 {
			err = tx.ScanMessages(ctx, repository.MessageScan{Span: rest, Limit: stepRows}, func(m chat.Message) bool {
				page, size, rest.First = append(page, m), size+len(m.Body), m.Ref+1
				return size < stepBytes
			})
		}
		if err != nil || len(page) == 0 {
			return nil, err
		}
		return e.describe(ctx, tx, c, page)
	}, nil)
}

func (e *Export) describe(ctx context.Context, tx *repository.Tx, c *chat.Conversation, page []chat.Message) (records []Record, err error) {
	refs, parents, names := make([]chat.Ref, len(page)), make([]chat.Ref, len(page)), map[chat.Ref]chat.Nullable{}
	for i, m := range page {
		refs[i], parents[i] = m.Ref, m.Parent
	}
	nodes, err := tx.NodesAt(ctx, parents)
	if err != nil {
		return nil, err
	}
	for _, node := range nodes {
		names[node.Ref] = chat.Nullable(node.ID)
	}
	forgotten, err := tx.Forgotten(ctx, refs)
	var off []chat.Ref
	if err == nil && c.Branched && e.Extension == "md" {
		off, err = tx.OffBranch(ctx, refs)
	}
	for i := 0; err == nil && i < len(page); i++ {
		m := &Message{ID: page[i].ID, ConversationID: c.ID, ParentID: names[page[i].Parent], CreatedAt: page[i].CreatedAt, Forgotten: forgotten[page[i].Ref]}
		m.aside = slices.Contains(off, page[i].Ref) || page[i].Ref > c.Leaf
		err = e.fill(ctx, tx, m, page[i])
		records = append(records, Record{Type: "message", Message: m})
	}
	return records, err
}

// fill gives a record its revisions and files.
func (e *Export) fill(ctx context.Context, tx *repository.Tx, m *Message, stored chat.Message) error {
	var ids []string
	revisionOf := func(stored chat.Message) Revision {
		body := stored.Body.Unpack()
		if ids = append(ids, body.Attachments...); body.Status == chat.StatusStreaming {
			body.Status = chat.StatusInterrupted
		}
		for _, value := range []*chat.JSON{&body.Parts, &body.ToolCalls, &body.Stats, &body.Metadata, &body.Feedback, &body.Extra} {
			if len(*value) == 0 {
				*value = nil
			}
		}
		return Revision{Body(body), stored.Revision, stored.UpdatedAt}
	}
	err := tx.FillStream(ctx, &stored)
	if m.Revision = revisionOf(stored); err == nil && stored.Revision > 1 {
		err = tx.ScanRevisions(ctx, stored, stored.Revision, math.MaxInt32, func(earlier chat.Message) bool {
			m.Revisions = append(m.Revisions, revisionOf(earlier))
			return true
		})
	}
	if slices.Reverse(m.Revisions); err != nil || len(ids) == 0 {
		return err
	}
	found, err := tx.AttachmentsNamed(ctx, slices.Compact(slices.Sorted(slices.Values(ids))))
	slices.SortFunc(found, func(a, b chat.Attachment) int { return cmp.Compare(a.Ref.Row(), b.Ref.Row()) })
	for _, a := range found {
		m.Files = append(m.Files, *e.file(a))
	}
	return err
}

func (e *Export) file(a chat.Attachment) *File {
	e.blobs[a.SHA256] = a.Blob
	return &File{a, a.InlinePrefix}
}

// uploads are the attachments that no message uses.
func (e *Export) uploads(ctx context.Context) error {
	var after int64
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		unused, err := tx.UnusedAttachments(ctx, after, stepRows)
		for _, a := range unused {
			records, after = append(records, Record{Type: "attachment", Attachment: e.file(a)}), a.Ref.Row()
		}
		return records, err
	}, nil)
}
