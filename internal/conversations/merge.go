package conversations

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/attachments"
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
// there stay as they are, and ones that were deleted stay
// deleted. If nothing is new it returns false, and has not called progress.
func (s *Service) Merge(ctx context.Context, scope chat.Scope, foreign Foreign, progress Progress) (merged bool, err error) {
	header, err := s.checkWhole(&foreign)
	if err != nil {
		return false, err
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

func (s *Service) checkWhole(foreign *Foreign) (chat.Conversation, error) {
	header, err := s.fromDraft(foreign.Draft)
	header.CreatedAt = foreign.CreatedAt
	for i := 0; err == nil && i < len(foreign.Messages); i++ {
		if err = s.CheckForeign(&foreign.Messages[i]); err != nil {
			err = chat.Within(fmt.Sprintf("message %q", chat.Excerpt(foreign.Messages[i].ID)), err)
		}
	}
	return header, err
}

// MergeWithin returns a merge that can share a transaction with others, if the conversation is new, short and
// without files. Otherwise it returns nil, and Merge says what is wrong, if anything is.
func (s *Service) MergeWithin(ctx context.Context, scope chat.Scope, foreign Foreign) func(context.Context, *repository.Tx) (chat.ImportCounts, error) {
	hasFiles := func(d chat.MessageDraft) bool { return len(d.Files) > 0 || attachments.MayHoldInline(d.Body.Parts) }
	if foreign.Linear || foreign.Kept != nil || sliceLength(foreign.Messages) < len(foreign.Messages) || slices.ContainsFunc(foreign.Messages, hasFiles) {
		return nil
	}
	header, err := s.checkWhole(&foreign)
	if err != nil {
		return nil
	}
	if _, err := s.Get(ctx, scope, header.ID); !chat.IsNotFound(err) {
		return nil
	}
	m := merger{Service: s, scope: scope, header: header, foreign: &foreign}
	batch, err := m.prepareAll(s.files.Stage(scope), foreign.Messages)
	if err != nil {
		return nil
	}
	return func(ctx context.Context, tx *repository.Tx) (chat.ImportCounts, error) {
		m.ref = 0 // A transaction that it shared may have failed.
		return m.commit(ctx, tx, batch, true)
	}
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
