package conversations

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// One transaction of an import takes this many messages, bytes or files.
const (
	mergeMessages = 256
	mergeBytes    = 4 << 20
	mergeFiles    = 32
)

// Foreign is a conversation as another product's export has it.
type Foreign struct {
	Draft
	CreatedAt, UpdatedAt chat.Time
	// Messages have ids, and each names its parent, which comes before it.
	Messages []chat.MessageDraft
	LeafID   string
	// Linear says that they name none, and each follows the active leaf.
	Linear bool
	// Heirs carries the places of deleted messages from one merge to the next, for a conversation that comes in pieces.
	Heirs map[string]chat.Optional[string]
	// Kept and State are set for a conversation from Hansard's own export.
	Kept  *chat.Conversation
	State chat.State
}

// Progress is called inside each transaction of a merge, so that a record of
// it commits with it. last is true in the final one.
type Progress func(tx *repository.Tx, added chat.ImportCounts, last bool) error

// Merge adds whatever of a foreign conversation is new. Messages that are
// there stay as they are, and ones that were imported and then deleted stay
// deleted. If nothing is new it returns false, and has not called progress.
func (s *Service) Merge(ctx context.Context, scope chat.Scope, foreign Foreign, progress Progress) (merged bool, err error) {
	header, err := s.fromDraft(foreign.Draft)
	if err != nil {
		return false, err
	}
	header.CreatedAt = foreign.CreatedAt
	for i := range foreign.Messages {
		if err := s.CheckForeign(&foreign.Messages[i]); err != nil {
			return false, chat.Within(fmt.Sprintf("message %q", chat.Excerpt(foreign.Messages[i].ID)), err)
		}
	}
	known, err := s.dropKnown(ctx, scope, header.ID, &foreign)
	if err == nil && known.WithheldBelow > 0 && !scope.Withheld {
		err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return tx.SaveWithheld(ctx, &chat.Conversation{Ref: known.Ref}) })
	}
	if err != nil || (known.Ref != 0 && len(foreign.Messages) == 0) {
		return false, err
	}
	m := merger{Service: s, scope: scope, header: header, foreign: &foreign, progress: progress}
	for rest, first := foreign.Messages, true; first || len(rest) > 0; first = false {
		count := sliceLength(rest)
		if err := m.mergeSlice(ctx, rest[:count], count == len(rest)); err != nil {
			return true, err
		}
		rest = rest[count:]
	}
	return true, nil
}

// CheckForeign refuses a message before any of its conversation is stored.
func (s *Service) CheckForeign(draft *chat.MessageDraft) error {
	err := cmp.Or(chat.CheckID("id", draft.ID), s.checkDraft(draft), s.checkForeignBody(&draft.Body))
	if err == nil && draft.Past != nil {
		err = s.checkPast(draft.Past)
	}
	return err
}

func (s *Service) checkForeignBody(b *chat.Body) error {
	err := cmp.Or(s.checkBody(b), s.checkSizes(b), chat.CheckObject("stats", b.Stats, s.limits.MetadataBytes), chat.CheckObject("extra", b.Extra, s.limits.MessageBytes))
	for _, value := range []chat.JSON{b.Parts, b.ToolCalls, b.Stats, b.Metadata, b.Feedback, b.Extra} {
		err = cmp.Or(err, s.limits.CheckDepth(value))
	}
	for _, id := range b.Attachments {
		err = cmp.Or(err, chat.CheckID("attachments", id))
	}
	if slices.ContainsFunc([]chat.JSON{b.Parts, b.ToolCalls}, func(list chat.JSON) bool { return !chat.IsNull(list) && list.Kind() != '[' }) {
		return chat.Invalid("parts", "and tool_calls must be lists")
	}
	if chat.CodeOf(err) == chat.CodeTooLarge {
		return chat.Errorf(chat.CodeTooLarge, "is past the limit of %d bytes; raise the server's --max-message-size, and import again", s.limits.MessageBytes)
	}
	return err
}

func sliceLength(drafts []chat.MessageDraft) int {
	size, files := 0, 0
	for i := range drafts {
		size, files = size+len(drafts[i].Body.Content)+len(drafts[i].Body.Parts), files+len(drafts[i].Files)+len(drafts[i].Body.Attachments)
		if i+1 == mergeMessages || size > mergeBytes || files > mergeFiles {
			return i + 1
		}
	}
	return len(drafts)
}

// dropKnown leaves in foreign only the messages that are new. Whatever named a
// deleted message names its nearest ancestor instead. It returns the conversation, if there is one.
func (s *Service) dropKnown(ctx context.Context, scope chat.Scope, id string, foreign *Foreign) (c chat.Conversation, err error) {
	present, buried := map[string]bool{}, map[string]bool{}
	err = s.store.View(ctx, scope, func(tx *repository.Tx) (err error) {
		if c, err = tx.Conversation(ctx, id); chat.IsNotFound(err) {
			return nil
		}
		for drafts := range slices.Chunk(foreign.Messages, 1000) {
			if err == nil {
				err = lookUp(ctx, tx, c.Ref, drafts, present, buried)
			}
		}
		return err
	})
	heirs := foreign.Heirs
	if heirs == nil {
		heirs = map[string]chat.Optional[string]{}
	}
	var fresh []chat.MessageDraft
	for _, draft := range foreign.Messages {
		if heir, ok := heirs[draft.Parent.Value]; ok {
			draft.Parent = heir
		}
		switch {
		case present[draft.ID]:
		case buried[draft.ID]:
			heirs[draft.ID] = draft.Parent
		default:
			fresh = append(fresh, draft)
		}
	}
	if heir, ok := heirs[foreign.LeafID]; ok {
		foreign.LeafID = heir.Value
	}
	foreign.Messages = fresh
	return c, err
}

func lookUp(ctx context.Context, tx *repository.Tx, conversation chat.Ref, drafts []chat.MessageDraft, present, buried map[string]bool) error {
	ids := make([]string, len(drafts))
	for i := range drafts {
		ids[i] = drafts[i].ID
	}
	nodes, err := tx.NodesNamed(ctx, conversation, ids)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		present[node.ID] = true
	}
	deleted, err := tx.Buried(ctx, conversation, ids)
	for _, id := range deleted {
		buried[id] = true
	}
	return err
}

type merger struct {
	*Service
	scope    chat.Scope
	header   chat.Conversation
	foreign  *Foreign
	progress Progress
	// ref is the conversation that the first slice went into.
	ref chat.Ref
}

func (m *merger) mergeSlice(ctx context.Context, drafts []chat.MessageDraft, last bool) (err error) {
	staging := m.files.Stage(m.scope)
	defer staging.Close(ctx)
	batch := make([]ready, len(drafts))
	for i, draft := range drafts {
		if batch[i], err = m.prepare(staging, m.header.ID, draft); err == nil {
			err = stagePast(staging, draft.Past)
		}
		if err != nil {
			return chat.Within(fmt.Sprintf("message %q", chat.Excerpt(draft.ID)), err)
		}
		batch[i].digest, batch[i].Inactive = chat.ImportedDigest, !m.foreign.Linear
	}
	if err := staging.Store(ctx); err != nil {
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
