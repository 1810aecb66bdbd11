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
		return Followed{Ref: m.Ref, ID: m.ID, Streaming: !stream.Ended && !stream.Lapsed(tx.Now())}, err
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
	// Text, if set, takes the place of all the text before these chunks.
	Text   *string
	Chunks []chat.Chunk
	// More says that further chunks are there already.
	More bool
	// End is the whole message, once it has ended and no chunk is left to read.
	End *chat.Message
	// DueAt is when silence would end it.
	DueAt chat.Time
}

// Bookmark is a follower's place in a stream.
type Bookmark struct {
	// Next is the index of the chunk to read.
	Next     int64
	restarts int64
}

// catchUp moves a bookmark past the chunks whose text has been replaced, and returns what replaced them, if that is news.
func (b *Bookmark) catchUp(ctx context.Context, tx *repository.Tx, stream *chat.Stream) (text *string, err error) {
	if b.restarts != stream.Restarts && b.Next <= stream.First {
		err = tx.ScanMessages(ctx, repository.MessageScan{Span: stream.Message.Only(), Limit: 1}, func(m chat.Message) bool {
			if !stream.Ended {
				text = new(m.Body.Text())
			}
			return false
		})
	}
	b.Next, b.restarts = max(b.Next, stream.First), stream.Restarts
	return text, err
}

// ReadStream returns what follows a bookmark, and moves it on.
func (s *Service) ReadStream(ctx context.Context, scope chat.Scope, message chat.Ref, at *Bookmark) (StreamStep, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (step StreamStep, err error) {
		if live, err := tx.ConversationsAt(ctx, []chat.Ref{message}); err != nil || len(live) == 0 {
			return step, orDeleted(err)
		}
		stream, err := tx.Stream(ctx, message)
		if err == nil {
			step.Text, err = at.catchUp(ctx, tx, &stream)
		}
		if err != nil {
			return step, err
		}
		size := 0
		err = tx.ScanChunks(ctx, message, at.Next, followChunks, func(chunk chat.Chunk) bool {
			if chunk.Index != at.Next {
				return false // The sweeper has been here.
			}
			step.Chunks, size = append(step.Chunks, chunk), size+len(chunk.Text)+len(chunk.Data)
			at.Next++
			step.More = at.Next < stream.Next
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
