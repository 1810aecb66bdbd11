package client

import (
	"context"
	"encoding/json"
)

// A Prompt is what to send to a model next, and what went into it.
type Prompt struct {
	// Messages can be sent to a model as they are.
	Messages []json.RawMessage `json:"messages"`
	// System is set only in Anthropic's format.
	System string `json:"system,omitzero"`
	Tokens int    `json:"tokens"`
	// Summary is of the turns that did not fit.
	Summary  string    `json:"summary"`
	Entries  []Entry   `json:"entries"`
	Recalled []Message `json:"recalled"`
}

// BuildContextOptions are for [Client.BuildContext].
type BuildContextOptions struct {
	// MaxTokens is required.
	MaxTokens int `json:"max_tokens,omitzero"`
	// Query is what to recall for: the newest user message by default.
	Query  string `json:"query,omitzero"`
	LeafID string `json:"leaf_id,omitzero"`
	// Format is "openai" (the default), "anthropic" or "ai-sdk".
	Format string `json:"format,omitzero"`
	// System takes the place of the system messages that the branch starts with.
	System string `json:"system,omitzero"`
	// Namespaces is where to look: the conversation's own if nil, and nowhere if empty.
	Namespaces []string `json:"namespaces,omitzero"`
}

// BuildContext returns a conversation's next prompt, within a budget. [ErrRejected] says that the newest turn does not fit.
func (c *Client) BuildContext(ctx context.Context, conversationID string, options BuildContextOptions) (Prompt, error) {
	return call[Prompt](ctx, c, post("/v1/conversations/%s/context", conversationID).json(options).readOnly())
}
