package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
)

// A Chunk is a piece of a streaming message.
type Chunk struct {
	// Index counts from 0.
	Index int64 `json:"index"`
	// Text adds to the message's content.
	Text string `json:"text,omitzero"`
	// Data is any JSON, for followers.
	Data json.RawMessage `json:"data,omitzero"`
}

// AddChunks adds to a message that was stored with the status "streaming", and returns the index to go on with.
// [ErrConflict] says that an index was skipped, or that the message has been cancelled or has ended.
func (c *Client) AddChunks(ctx context.Context, conversationID, messageID string, chunks []Chunk) (next int64, err error) {
	r := post(messagePath+"/chunks", conversationID, messageID).json(map[string]any{"chunks": chunks})
	r.keyless = true // The index makes a repeat harmless, and a key would have the server keep every answer for a day.
	reply, err := call[struct {
		NextIndex int64 `json:"next_index"`
	}](ctx, c, r)
	return reply.NextIndex, err
}

// FinishMessage completes a streaming message, with a last patch.
func (c *Client) FinishMessage(ctx context.Context, conversationID, messageID string, changes MessagePatch) (Message, error) {
	return call[Message](ctx, c, post(messagePath+"/finish", conversationID, messageID).json(changes).ifMatch(changes.IfMatch))
}

// CancelMessage stops a streaming message, and keeps its text so far.
func (c *Client) CancelMessage(ctx context.Context, conversationID, messageID string) (Message, error) {
	return call[Message](ctx, c, post(messagePath+"/cancel", conversationID, messageID))
}

// A StreamEvent is one step of a message that is being followed.
type StreamEvent struct {
	// Type is "chunk", whose Text adds to the text so far; "text", whose Text replaces it; or "end".
	Type      string `json:"-"`
	MessageID string `json:"message_id"`
	Chunk
	// Message is the whole message, at the end. Trust its Content over the chunks: those that come while the connection
	// is down are not sent once the message has ended.
	Message *Message `json:"-"`
}

// FollowStreamOptions are for [Client.FollowStream].
type FollowStreamOptions struct {
	// MessageID is the message to follow: the newest that is streaming by default.
	MessageID string `query:"message_id"`
}

// FollowStream yields a streaming message's chunks from the first, and then its end. It yields nothing if no message
// is streaming, and [ErrNotFound] if the message is deleted. It resumes a broken connection until the context ends.
//
// Without a MessageID, it yields [ErrGone] if the connection breaks before the server has named the message, which it
// does first, and the message then ends.
func (c *Client) FollowStream(ctx context.Context, conversationID string, options FollowStreamOptions) iter.Seq2[StreamEvent, error] {
	return func(yield func(StreamEvent, error) bool) {
		f := &follower{client: c, request: get("/v1/conversations/%s/stream", conversationID).params(options)}
		f.take = func(name string, data []byte) (bool, error) {
			event, err := streamEvent(name, data)
			if err != nil || event.Type == "" {
				return true, err
			}
			return yield(event, nil) && event.Type != "end", nil
		}
		switch err := f.run(ctx); {
		case errors.Is(err, errNoStream) && f.connected:
			yield(StreamEvent{}, &Error{Status: http.StatusNoContent, Code: ErrGone, Message: "the stream ended while the connection was down; list the messages"})
		case err != nil && !errors.Is(err, errNoStream):
			yield(StreamEvent{}, err)
		}
	}
}

// streamEvent gives an event without a Type for a name that it does not know.
func streamEvent(name string, data []byte) (event StreamEvent, err error) {
	switch name {
	case "chunk", "text":
		event.Type, err = name, json.Unmarshal(data, &event)
	case "end":
		event.Message = new(Message)
		err = json.Unmarshal(data, event.Message)
		event.Type, event.MessageID = name, event.Message.ID
	case "error":
		lost := cmp.Or(decodeError(data), &Error{Message: "the stream failed"})
		lost.Status = http.StatusOK
		return event, lost
	}
	if err != nil {
		err = foreign(http.StatusOK, err.Error())
	}
	return event, err
}
