package client

import (
	"context"
	"encoding/json"
	"iter"
	"net/http"
	"time"
)

// An Event names what changed, and never holds content.
type Event struct {
	// Seq counts from 1 for each user.
	Seq int64 `json:"seq"`
	// Type is for instance "message.completed" or "entry.updated". Later releases add more.
	Type string `json:"type"`
	// Origin is for instance "live", "worker" or "import".
	Origin         string `json:"origin"`
	User           string `json:"user"`
	Actor          string `json:"actor,omitzero"`
	ConversationID string `json:"conversation_id,omitzero"`
	MessageID      string `json:"message_id,omitzero"`
	Role           string `json:"role,omitzero"`
	Namespace      string `json:"namespace,omitzero"`
	Key            string `json:"key,omitzero"`
	AttachmentID   string `json:"attachment_id,omitzero"`
	TaskID         string `json:"task_id,omitzero"`
	// DeliveryID and Attempt, which counts from 1, come from a consumer.
	DeliveryID string    `json:"delivery_id,omitzero"`
	Attempt    int       `json:"attempt,omitzero"`
	CreatedAt  time.Time `json:"created_at"`
}

// ListEventsOptions are for [Client.ListEvents].
type ListEventsOptions struct {
	// After is the last Seq that was seen. If later events are no longer kept, it gives [ErrGone].
	After    Optional[int64] `query:"after"`
	PageSize int             `query:"limit"`
}

// ListEvents lists the user's events, oldest first.
func (c *Client) ListEvents(options ListEventsOptions) List[Event] {
	return list[Event](c, get("/v1/events").params(options))
}

// FollowEventsOptions say where to begin: by default, at the oldest event that is kept.
type FollowEventsOptions struct {
	// After is the last Seq that was seen. If later events are no longer kept, it gives [ErrGone].
	After Optional[int64] `query:"after"`
	// FromNow skips the past, unless After is set.
	FromNow bool `query:"from=now"`
}

// FollowEvents yields the user's events as they happen, each once and in order. It resumes a broken connection until
// the context ends or the server refuses it, and then yields that error.
func (c *Client) FollowEvents(ctx context.Context, options FollowEventsOptions) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		f := &follower{client: c, request: get("/v1/events").params(options)}
		f.take = func(name string, data []byte) (bool, error) {
			if name != "" {
				return true, nil
			}
			var event Event
			if err := json.Unmarshal(data, &event); err != nil {
				return false, foreign(http.StatusOK, err.Error())
			}
			return yield(event, nil), nil
		}
		if err := f.run(ctx); err != nil {
			yield(Event{}, err)
		}
	}
}

// Status is the built-in workers' backlog for a tenant.
type Status struct {
	// Pending is 0 when they have handled all its events.
	Pending int64          `json:"pending"`
	Workers []WorkerStatus `json:"workers"`
}

// WorkerStatus is one worker's backlog.
type WorkerStatus struct {
	Name    string `json:"name"`
	Pending int64  `json:"pending"`
}

// GetStatus takes a tenant key.
func (c *Client) GetStatus(ctx context.Context) (Status, error) {
	return call[Status](ctx, c, get("/v1/status"))
}
