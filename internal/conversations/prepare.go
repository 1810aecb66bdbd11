package conversations

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// ready is a draft that has been checked and packed, with its files received,
// so that little is left to do inside the transaction.
type ready struct {
	chat.MessageDraft
	packed chat.PackedBody
	// digest is zero if the id was generated, for then nothing can repeat it.
	digest int64
	// field is where the draft stands in its request, for errors.
	field string
	// staging holds its files. It is nil for a change that leaves them as they are.
	staging *attachments.Staging
	// silence is how long it may go without a chunk, if it streams.
	silence chat.Duration
}

func (s *Service) newReady(staging *attachments.Staging, draft chat.MessageDraft) ready {
	return ready{MessageDraft: draft, staging: staging, silence: s.limits.StreamTimeout}
}

func (s *Service) prepare(staging *attachments.Staging, conversationID string, draft chat.MessageDraft) (ready, error) {
	if err := s.checkDraft(&draft); err != nil {
		return ready{}, err
	}
	if err := s.receive(staging, conversationID, &draft.Body, draft.Files); err != nil {
		return ready{}, err
	}
	packed, err := s.pack(&draft.Body)
	r := s.newReady(staging, draft)
	r.packed = packed
	if draft.ID == "" {
		r.ID = chat.NewID("msg")
		return r, err
	}
	place := fmt.Appendf(nil, "%t %q %d", draft.Parent.Set, draft.Parent.Value, draft.CreatedAt)
	r.digest = int64(binary.BigEndian.Uint64(chat.Digest(packed, place))>>1) | 1
	return r, err
}

func (s *Service) checkDraft(d *chat.MessageDraft) error {
	for field, id := range map[string]chat.Optional[string]{"parent_id": d.Parent, "expect_leaf": d.ExpectLeaf} {
		if id.Given() {
			if err := chat.CheckID(field, id.Value); err != nil {
				return err
			}
		}
	}
	if d.ID != "" {
		return cmp.Or(chat.CheckID("id", d.ID), s.checkBody(&d.Body))
	}
	return s.checkBody(&d.Body)
}

func (s *Service) checkBody(b *chat.Body) error {
	if b.Role == "" {
		return chat.Invalid("role", "is missing; use system, developer, user, assistant or tool")
	}
	switch b.Status = cmp.Or(b.Status, chat.StatusComplete); b.Status {
	case chat.StatusComplete, chat.StatusStreaming, chat.StatusCancelled, chat.StatusInterrupted:
	default:
		return chat.Invalid("status", "%q is not a status; use complete, streaming, cancelled or interrupted", chat.Excerpt(string(b.Status)))
	}
	if b.Content == "" {
		b.Content = chat.TextOfParts(b.Parts)
	}
	return cmp.Or(
		b.Role.Check("role"),
		chat.CheckSize("content", len(b.Content), s.limits.MessageBytes),
		chat.CheckLabel("author", b.Author),
		chat.CheckLabel("tool_call_id", b.ToolCallID),
		chat.CheckLabel("tool_name", b.ToolName),
		chat.CheckLabel("provider", b.Provider),
		chat.CheckLabel("model", b.Model),
		chat.CheckLabel("external_id", b.ExternalID),
		chat.CheckLabel("reply_to", b.ReplyTo),
		chat.CheckObject("metadata", b.Metadata, s.limits.MessageBytes),
	)
}

// receive takes a message's files, and the base64 in its parts, into a
// staging, and lists their ids in the body.
func (s *Service) receive(staging *attachments.Staging, conversationID string, b *chat.Body, files []chat.FileDraft) (err error) {
	if err := s.limits.CheckBatch("attachments", len(files)); err != nil {
		return err
	}
	for i, file := range files {
		id := file.ID
		if file.Open != nil {
			id, err = staging.Add(conversationID, file)
		} else {
			err = chat.CheckID("id", id)
		}
		if err != nil {
			return chat.Within(fmt.Sprintf("attachments[%d]", i), err)
		}
		b.Attachments = append(b.Attachments, id)
	}
	if len(b.Parts) > 0 {
		b.Parts, err = staging.MoveInline(conversationID, b.Parts)
	}
	return err
}

// pack adds the attachments that the parts name to the body's, and returns its stored form.
func (s *Service) pack(b *chat.Body) (chat.PackedBody, error) {
	referenced := attachments.Referenced(b.Parts)
	if err := s.limits.CheckBatch("attachments", len(referenced)); err != nil {
		return nil, err
	}
	var distinct []string
	for _, id := range append(b.Attachments, referenced...) {
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	b.Attachments = distinct
	return b.Pack(), s.checkSizes(b)
}

// checkSizes measures a body once the base64 has left its parts.
func (s *Service) checkSizes(b *chat.Body) error {
	// The text in the parts has been measured as content; the rest of them gets as much again.
	besidesText := len(b.Parts)
	if int64(besidesText) > s.limits.MessageBytes {
		besidesText -= len(chat.Quote(chat.TextOfParts(b.Parts)))
	}
	limit := s.limits.MessageBytes
	return cmp.Or(
		chat.CheckSize("parts", besidesText, limit),
		chat.CheckSize("tool_calls", len(b.ToolCalls), limit),
		chat.CheckSize("stats", len(b.Stats), s.limits.MetadataBytes),
		chat.CheckSize("feedback", len(b.Feedback), s.limits.MetadataBytes),
		chat.CheckSize("extra", len(b.Extra), limit),
	)
}

// attach links a message to its attachments, and counts the new ones. An id
// that the caller listed must exist; one that only stands in the parts may be
// of a file that has been deleted.
func (r *ready) attach(ctx context.Context, tx *repository.Tx, message chat.Ref) (added int64, err error) {
	if r.staging == nil {
		return 0, nil
	}
	for _, id := range r.Body.Attachments {
		created, err := r.staging.Attach(ctx, tx, message, id)
		if created {
			added++
		}
		if !chat.IsNotFound(err) {
			if err != nil {
				return added, err
			}
			continue
		}
		if i := slices.IndexFunc(r.Files, func(f chat.FileDraft) bool { return f.ID == id }); i >= 0 {
			return added, chat.FieldErrorf(chat.CodeRejected, fmt.Sprintf("attachments[%d].id", i), "there is no attachment %q; upload it first, or check the id", id)
		}
	}
	return added, nil
}
