package client

import (
	"context"
	"time"
)

const briefingPath = namespacePath + "/briefings/%s"

// A Briefing says where a namespace's work stands. Only a frozen one has an ID and a CreatedAt.
type Briefing struct {
	ID string `json:"id"`
	// Text is Markdown, and Hash its SHA-256 in hex.
	Text      string    `json:"text"`
	Hash      string    `json:"hash"`
	Tokens    int       `json:"tokens"`
	CreatedAt time.Time `json:"created_at,omitzero"`
}

// CreateBriefingOptions are for [Client.CreateBriefing].
type CreateBriefingOptions struct {
	// MaxTokens is 2,000 by default.
	MaxTokens int `json:"max_tokens,omitzero"`
	// Actor is whose task comes first: the user's by default.
	Actor string `json:"actor,omitzero"`
	// Freeze keeps it under an ID.
	Freeze bool `json:"freeze,omitzero"`
}

// CreateBriefing writes a briefing from the namespace's tasks and entries.
func (c *Client) CreateBriefing(ctx context.Context, namespace string, options CreateBriefingOptions) (Briefing, error) {
	r := post(namespacePath+"/briefing", namespace).json(options)
	r.reads = !options.Freeze
	return call[Briefing](ctx, c, r)
}

// GetBriefing returns a frozen briefing. It is [ErrNotFound] once a task or a version that it repeats is destroyed.
func (c *Client) GetBriefing(ctx context.Context, namespace, id string) (Briefing, error) {
	return call[Briefing](ctx, c, get(briefingPath, namespace, id))
}

// DeleteBriefing destroys a frozen briefing.
func (c *Client) DeleteBriefing(ctx context.Context, namespace, id string) error {
	return c.do(ctx, del(briefingPath, namespace, id))
}
