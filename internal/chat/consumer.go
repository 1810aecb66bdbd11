package chat

import (
	"slices"
	"strings"
)

// Consumer is an outside worker's place in all of a tenant's events.
type Consumer struct {
	Name string `json:"name"`
	// Types holds types, and patterns such as "entry.*" and "*".
	Types   []string `json:"types"`
	Origins []string `json:"origins"`
	AckWait Duration `json:"ack_wait"`
	// Backoff is the wait after an event's first failure, and doubles with each.
	Backoff     Duration `json:"backoff"`
	MaxAttempts int64    `json:"max_attempts"`
	CreatedAt   Time     `json:"created_at"`

	// Lag counts the wanted events that are not acknowledged, and Unacknowledged those of them that were handed out.
	Lag            int64 `json:"lag"`
	Unacknowledged int64 `json:"unacknowledged"`
	DeadLetters    int64 `json:"dead_letters"`

	Row int64 `json:"-"`
}

// Matches reports whether t is a type, or fits a pattern.
func (t EventType) Matches(pattern string) bool {
	prefix, wild := strings.CutSuffix(pattern, "*")
	return string(t) == pattern || wild && strings.HasPrefix(string(t), prefix)
}

// Wants reports whether the consumer takes events of a type and an origin.
func (c *Consumer) Wants(kind EventType, origin Origin) bool {
	return slices.Contains(c.Origins, OriginNames[origin]) && slices.ContainsFunc(c.Types, kind.Matches)
}

// DeliveryState says where an unacknowledged event is.
type DeliveryState string

// The states of a delivery. They are stored.
const (
	// DeliveryOut is with a replica, until its DueAt.
	DeliveryOut DeliveryState = "out"
	// DeliveryWaiting is to be handed out again at its DueAt.
	DeliveryWaiting DeliveryState = "waiting"
	DeliveryDead    DeliveryState = "dead"
)

// Delivery is an event that a consumer has been handed, and has not acknowledged.
type Delivery struct {
	Row      int64 `db:"id"`
	User     int64 `db:"user_id"`
	Seq      int64
	ID       string `db:"name"`
	State    DeliveryState
	Failures int64
	DueAt    Time `db:"due_at"`
	// Event is the event as JSON.
	Event []byte
}
