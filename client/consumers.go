package client

import (
	"context"
	"time"
)

const consumerPath = "/v1/consumers/%s"

// A Consumer hands out the events of all a tenant's users, each at least once. Its methods take a tenant key.
type Consumer struct {
	Name        string   `json:"name"`
	Types       []string `json:"types"`
	Origins     []string `json:"origins"`
	AckWait     Duration `json:"ack_wait"`
	Backoff     Duration `json:"backoff"`
	MaxAttempts int      `json:"max_attempts"`
	// Lag counts the wanted events that are not acknowledged, and Unacknowledged those of them that have been handed out.
	Lag            int64     `json:"lag"`
	Unacknowledged int64     `json:"unacknowledged"`
	DeadLetters    int64     `json:"dead_letters"`
	CreatedAt      time.Time `json:"created_at"`
}

// A ConsumerDraft is a consumer's settings.
type ConsumerDraft struct {
	// Types may be patterns such as "entry.*". All are wanted by default.
	Types []string `json:"types,omitzero"`
	// Origins are "live" and "worker" by default.
	Origins []string `json:"origins,omitzero"`
	// From is "now" (the default) or "start". It counts only when the consumer is made.
	From string `json:"from,omitzero"`
	// AckWait is how long one pull's events may take: 30 seconds by default.
	AckWait Duration `json:"ack_wait,omitzero"`
	// Backoff is the wait after an event's first failure: a second by default.
	Backoff Optional[Duration] `json:"backoff,omitzero"`
	// MaxAttempts is how often an event may fail before it is a dead letter: 5 by default.
	MaxAttempts int `json:"max_attempts,omitzero"`

	// IfAbsent only creates.
	IfAbsent bool `json:"-"`
}

// PutConsumer creates a consumer, or replaces its settings and keeps its place.
func (c *Client) PutConsumer(ctx context.Context, name string, draft ConsumerDraft) (Consumer, error) {
	return call[Consumer](ctx, c, put(consumerPath, name).json(draft).ifAbsent(draft.IfAbsent))
}

// GetConsumer returns a consumer, with its lag.
func (c *Client) GetConsumer(ctx context.Context, name string) (Consumer, error) {
	return call[Consumer](ctx, c, get(consumerPath, name))
}

// ListConsumers lists them by name.
func (c *Client) ListConsumers(options ListOptions) List[Consumer] {
	return list[Consumer](c, get("/v1/consumers").params(options))
}

// DeleteConsumer deletes a consumer.
func (c *Client) DeleteConsumer(ctx context.Context, name string) error {
	return c.do(ctx, del(consumerPath, name))
}

// PullEventsOptions are for [Client.PullEvents].
type PullEventsOptions struct {
	// Max is 100 by default.
	Max int `json:"max,omitzero"`
	// Wait is how long to wait for an event, up to a minute.
	Wait Duration `json:"wait,omitzero"`
}

// PullEvents takes events to work on, or none if the wait ends. Each user's come in order.
func (c *Client) PullEvents(ctx context.Context, name string, options PullEventsOptions) ([]Event, error) {
	page, err := call[Page[Event]](ctx, c, post(consumerPath+"/pull", name).json(options))
	return page.Data, err
}

// AckEvents says that deliveries are done, or discards dead letters. It returns how many it applied to.
func (c *Client) AckEvents(ctx context.Context, name string, deliveryIDs []string) (int, error) {
	return c.count(ctx, post(consumerPath+"/ack", name).json(idList(deliveryIDs)))
}

// NackEvents says that deliveries failed, so that they come again after the backoff. It returns how many it applied to.
func (c *Client) NackEvents(ctx context.Context, name string, deliveryIDs []string) (int, error) {
	return c.count(ctx, post(consumerPath+"/nack", name).json(idList(deliveryIDs)))
}

// RedriveEventsOptions are for [Client.RedriveEvents].
type RedriveEventsOptions struct {
	// DeliveryIDs chooses among the dead letters: all of them if nil, and none if empty.
	DeliveryIDs []string `json:"ids,omitzero"`
}

// RedriveEvents has dead letters delivered again, and returns how many.
func (c *Client) RedriveEvents(ctx context.Context, name string, options RedriveEventsOptions) (int, error) {
	return c.count(ctx, post(consumerPath+"/redrive", name).json(options))
}

// ListDeadLetters lists the events that a consumer gave up on.
func (c *Client) ListDeadLetters(name string, options ListOptions) List[Event] {
	return list[Event](c, get(consumerPath+"/dead-letters", name).params(options))
}

func (c *Client) count(ctx context.Context, r *request) (int, error) {
	reply, err := call[struct{ Count int }](ctx, c, r)
	return reply.Count, err
}
