package client

import (
	"context"
	"encoding/json"
)

// A State is the free-form JSON objects of a user and of a conversation.
type State struct {
	User         json.RawMessage `json:"user"`
	Conversation json.RawMessage `json:"conversation"`
	// Effective is the conversation's merged over the user's.
	Effective json.RawMessage `json:"effective"`
}

// PatchStateOptions are for [Client.PatchUserState] and [Client.PatchConversationState].
type PatchStateOptions struct {
	// TTL makes the values that the patch sets expire.
	TTL Duration `query:"ttl"`
}

// GetUserState returns the user's own state.
func (c *Client) GetUserState(ctx context.Context) (State, error) {
	return call[State](ctx, c, get("/v1/state"))
}

// PatchUserState applies a JSON merge patch to the user's own state.
func (c *Client) PatchUserState(ctx context.Context, changes json.RawMessage, options PatchStateOptions) (State, error) {
	return call[State](ctx, c, patch("/v1/state").params(options).json(changes))
}

// DeleteUserState empties the user's own state.
func (c *Client) DeleteUserState(ctx context.Context) error { return c.do(ctx, del("/v1/state")) }

// GetConversationState returns a conversation's state.
func (c *Client) GetConversationState(ctx context.Context, id string) (State, error) {
	return call[State](ctx, c, get("/v1/conversations/%s/state", id))
}

// PatchConversationState applies a JSON merge patch to a conversation's state.
func (c *Client) PatchConversationState(ctx context.Context, id string, changes json.RawMessage, options PatchStateOptions) (State, error) {
	return call[State](ctx, c, patch("/v1/conversations/%s/state", id).params(options).json(changes))
}

// DeleteConversationState empties a conversation's state.
func (c *Client) DeleteConversationState(ctx context.Context, id string) error {
	return c.do(ctx, del("/v1/conversations/%s/state", id))
}
