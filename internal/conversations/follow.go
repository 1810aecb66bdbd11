package conversations

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// One step of a follower reads this many chunks, or about this many bytes.
const (
	followChunks = 512
	followBytes  = 256 << 10
)

// Followed is the message that a follower reads.
type Followed struct {
	Ref       chat.Ref
	ID        string
	Streaming bool
	// Opening is the text that the message had before its first chunk, where that is still known.
	Opening string
}

// FindStream returns a message to follow or, without an id, the newest that is
// streaming. If none is, the result has no Ref.
func (s *Service) FindStream(ctx context.Context, scope chat.Scope, id, messageID string) (Followed, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (f Followed, err error) {
		c, err := tx.Conversation(ctx, id)
		if err == nil && messageID == "" {
			messageID, err = newestStreaming(ctx, tx, c.Ref)
		}
		if err != nil || messageID == "" {
			return f, err
		}
		m, err := tx.Message(ctx, c.Ref, messageID)
		if err != nil {
			return f, err
		}
		stream, err := tx.Stream(ctx, m.Ref)
		f = Followed{Ref: m.Ref, ID: m.ID, Streaming: !stream.Ended && !stream.Lapsed(tx.Now())}
		if f.Streaming && stream.Folded == 0 {
			f.Opening = m.Body.Text()
		}
		return f, err
	})
}

func newestStreaming(ctx context.Context, tx *repository.Tx, conversation chat.Ref) (id string, err error) {
	open, err := tx.OpenStreams(ctx, conversation.Whole())
	for _, stream := range open {
		if !stream.Lapsed(tx.Now()) {
			nodes, err := tx.NodesAt(ctx, []chat.Ref{stream.Message})
			if err != nil {
				return "", err
			}
			return nodes[0].ID, nil
		}
	}
	return "", err
}

// StreamStep is what a follower has yet to see.
type StreamStep struct {
	Chunks []chat.Chunk
	// More says that further chunks are there already.
	More bool
	// End is the whole message, once it has ended and no chunk is left to read.
	End *chat.Message
	// DueAt is when silence would end it.
	DueAt chat.Time
}

// ReadStream returns a message's chunks from an index on.
func (s *Service) ReadStream(ctx context.Context, scope chat.Scope, message chat.Ref, from int64) (StreamStep, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (step StreamStep, err error) {
		if live, err := tx.ConversationsAt(ctx, []chat.Ref{message}); err != nil || len(live) == 0 {
			return step, orDeleted(err)
		}
		stream, err := tx.Stream(ctx, message)
		if err != nil {
			return step, err
		}
		size := 0
		err = tx.ScanChunks(ctx, message, from, followChunks, func(chunk chat.Chunk) bool {
			if chunk.Index != from+int64(len(step.Chunks)) {
				return false // The sweeper has been here.
			}
			step.Chunks, size = append(step.Chunks, chunk), size+len(chunk.Text)+len(chunk.Data)
			step.More = chunk.Index+1 < stream.Next
			return size < followBytes
		})
		if step.DueAt = stream.DueAt; err != nil || step.More || (!stream.Ended && !stream.Lapsed(tx.Now())) {
			return step, err
		}
		t, m, err := openMessageAt(ctx, tx, message)
		if err == nil {
			m, err = t.described(ctx, m)
		}
		step.End = &m
		return step, err
	})
}
