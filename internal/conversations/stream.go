package conversations

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// chunkOverhead is what each chunk counts for besides its bytes, which bounds how many a stream has.
	chunkOverhead = 128
	// linger is how long an ended stream's chunks stay, for its followers to read the last of them.
	linger = 5 * chat.Second
	// finishAllowance is how far past a quota a finish may go, besides the streamed text and a copy of it in parts.
	finishAllowance = 4 << 10
	sweepStreams    = 20
	sweepChunks     = 2000
)

// StreamProgress says how far a stream has come.
type StreamProgress struct {
	MessageID string `json:"message_id"`
	NextIndex int64  `json:"next_index"`
}

// AddChunks adds to a streaming message, all or none, without reading what it
// has so far. Chunks that are there already are passed over.
func (s *Service) AddChunks(ctx context.Context, scope chat.Scope, id, messageID string, chunks []chat.Chunk) (chat.Saved[StreamProgress], error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[StreamProgress], err error) {
		stream, err := openStream(ctx, tx, id, messageID)
		if err != nil {
			return saved, err
		}
		var fresh []chat.Chunk
		for _, chunk := range chunks {
			switch {
			case chunk.Index >= stream.Next:
				fresh, err = append(fresh, chunk), s.admit(&stream, chunk)
			case chunk.Index < stream.Next-int64(len(fresh)):
				err = checkRepeat(ctx, tx, stream.Message, chunk)
			default:
				err = chat.Invalid("index", "%d is given more than once; number the chunks in order", chunk.Index)
			}
			if err != nil {
				return saved, err
			}
		}
		tx.Mention(stream.Message)
		stream.DueAt = tx.Now().Add(s.limits.StreamTimeout)
		if err := tx.InsertChunks(ctx, stream.Message, fresh); err != nil {
			return saved, err
		}
		return chat.Saved[StreamProgress]{Value: StreamProgress{messageID, stream.Next}, Created: len(fresh) > 0}, tx.SaveStream(ctx, stream)
	})
}

func openStream(ctx context.Context, tx *repository.Tx, id, messageID string) (stream chat.Stream, err error) {
	c, err := tx.Conversation(ctx, id)
	if err != nil {
		return stream, err
	}
	nodes, err := tx.NodesNamed(ctx, c.Ref, []string{messageID})
	if err != nil || len(nodes) == 0 {
		return stream, cmp.Or(err, chat.NotFound("message", messageID))
	}
	if stream, err = tx.Stream(ctx, nodes[0].Ref); err != nil || (!stream.Ended && !stream.Lapsed(tx.Now())) {
		return stream, err
	}
	m, err := currentMessage(ctx, tx, c.Ref, messageID)
	return stream, cmp.Or(err, notStreaming(m))
}

func notStreaming(m chat.Message) error {
	return chat.Errorf(chat.CodeConflict, "the message is %s, and no longer streaming; stop writing to it", m.Body.Status())
}

// admit counts a new chunk into its stream.
func (s *Service) admit(stream *chat.Stream, chunk chat.Chunk) error {
	if chunk.Index > stream.Next {
		return chat.FieldErrorf(chat.CodeConflict, "index", "%d leaves a gap; send the chunks from %d on", chunk.Index, stream.Next)
	}
	stream.Next++
	stream.TextBytes += int64(len(chunk.Text))
	stream.Bytes += int64(len(chunk.Text) + len(chunk.Data) + chunkOverhead)
	const cure = "would take the message past the limit of %d bytes; finish it, and go on in another"
	if stream.TextBytes > s.limits.MessageBytes {
		return chat.FieldErrorf(chat.CodeTooLarge, "text", cure, s.limits.MessageBytes)
	}
	if limit := s.limits.MessageBytes * 8; stream.Bytes > limit {
		return chat.FieldErrorf(chat.CodeTooLarge, "chunks", cure, limit)
	}
	return nil
}

func checkRepeat(ctx context.Context, tx *repository.Tx, message chat.Ref, chunk chat.Chunk) error {
	same := false
	err := tx.ScanChunks(ctx, message, chunk.Index, 1, func(stored chat.Chunk) bool {
		same = stored.Text == chunk.Text && bytes.Equal(stored.Data, chunk.Data)
		return false
	})
	if err == nil && !same {
		err = chat.FieldErrorf(chat.CodeConflict, "index", "the chunk %d was first sent with other text or data; give a new chunk the next index", chunk.Index)
	}
	return err
}

// Finish completes a streaming message, with a last patch. One that was
// interrupted can still be finished by a patch that brings its whole text.
func (s *Service) Finish(ctx context.Context, scope chat.Scope, id, messageID string, patch chat.MessagePatch, expect chat.Precondition) (chat.Message, error) {
	if patch.Sent["status"] && patch.Body.Status != chat.StatusComplete {
		return chat.Message{}, chat.Invalid("status", "finishing makes a message complete; to end it otherwise, POST to …/cancel or PATCH it")
	}
	patch.Body.Status, patch.Sent["status"] = chat.StatusComplete, true
	bringsText := patch.Body.Content != "" || chat.TextOfParts(patch.Body.Parts) != ""
	return s.patch(ctx, scope, id, messageID, patch, func(t *tree, old chat.Message, r *ready) (chat.Message, error) {
		if err := expect.Check("message", old.Revision); err != nil {
			return old, err
		}
		if !bringsText {
			r.keepText(old.Body.Text(), patch.Sent["parts"])
		}
		switch status := old.Body.Status(); {
		case status == chat.StatusStreaming:
			t.tx.AllowPastQuota(2*len(old.Body) + finishAllowance)
			return t.replace(ctx, old, r, false)
		case bytes.Equal(old.Body, r.packed):
			return t.described(ctx, old)
		case status == chat.StatusInterrupted && bringsText:
			return t.replace(ctx, old, r, true)
		}
		return old, notStreaming(old)
	})
}

// keepText puts back the streamed text that a finish without any would have cleared.
func (r *ready) keepText(text string, partsSent bool) {
	if partsSent {
		r.Body.Content = text
	} else {
		r.Body.SetText(text)
	}
	r.packed = r.Body.Pack()
}

// Cancel ends a streaming message with the text that it has. Any other is returned as it is.
func (s *Service) Cancel(ctx context.Context, scope chat.Scope, id, messageID string) (chat.Message, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Message, error) {
		t, m, err := openMessage(ctx, tx, id, messageID)
		if err != nil {
			return m, err
		}
		if tx.Mention(m.Ref); m.Body.IsStreaming() {
			return t.stop(ctx, m, chat.StatusCancelled)
		}
		return t.described(ctx, m)
	})
}

// stop stores a streaming message as it now reads, with a final status.
func (t *tree) stop(ctx context.Context, m chat.Message, status chat.Status) (chat.Message, error) {
	r := ready{MessageDraft: chat.MessageDraft{Body: m.Body.Unpack()}}
	r.Body.Status = status
	r.packed = r.Body.Pack()
	t.tx.WaiveQuota()
	return t.replace(ctx, m, &r, false)
}

// startStream gives a new streaming message its deadline.
func startStream(ctx context.Context, tx *repository.Tx, message chat.Ref, r *ready) error {
	stream := chat.Stream{Message: message, DueAt: tx.Now().Add(r.silence)}
	if r.Body.Content != "" {
		stream.Restart(r.Body.Content)
	}
	return tx.SaveStream(ctx, stream)
}

// storeStreamed stores a change to a message that was streaming. While it goes
// on, its row holds only the text that its chunks add to.
func storeStreamed(ctx context.Context, tx *repository.Tx, old, m chat.Message, r *ready) error {
	stream, err := tx.Stream(ctx, m.Ref)
	if err != nil {
		return err
	}
	switch stream.DueAt = tx.Now().Add(r.silence); {
	case r.Body.Status != chat.StatusStreaming:
		stream.Ended, stream.DueAt = true, tx.Now().Add(linger)
	case r.Body.Content != old.Body.Text():
		stream.Restart(r.Body.Content)
	default:
		body := r.Body
		body.SetText(body.Content[:stream.Opening])
		m.Body = body.Pack()
	}
	if err := tx.OverwriteMessage(ctx, m); err != nil {
		return err
	}
	return tx.SaveStream(ctx, stream)
}

// sweepStreams stores the user's lapsed streams as interrupted, and drops the chunks of those that have ended.
func (s *Service) sweepStreams(ctx context.Context, scope chat.Scope) error {
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		due, err := tx.DueStreams(ctx, sweepStreams)
		for budget, i := sweepChunks, 0; err == nil && i < len(due) && budget > 0; i++ {
			dropped := 0
			if due[i].Ended {
				dropped, err = tx.DropStream(ctx, due[i].Message, budget)
			} else {
				dropped, err = int(due[i].Next), interrupt(ctx, tx, due[i])
			}
			budget -= dropped
		}
		return len(due) == 0, err
	})
}

func interrupt(ctx context.Context, tx *repository.Tx, stream chat.Stream) error {
	t, m, err := openMessageAt(ctx, tx, stream.Message)
	if chat.IsNotFound(err) {
		// Its conversation is about to be purged.
		stream.Ended = true
		return tx.SaveStream(ctx, stream)
	}
	if err == nil {
		_, err = t.stop(ctx, m, chat.StatusInterrupted)
	}
	if err != nil {
		return fmt.Errorf("interrupt a stream: %w", err)
	}
	return nil
}
