package client

import (
	"context"
	"encoding/json"
)

const (
	messagesPath = "/v1/conversations/%s/messages"
	messagePath  = messagesPath + "/%s"
)

// AppendOptions are for [Client.AppendMessage] and [Client.AppendMessages].
type AppendOptions struct {
	// Create makes the conversation if it is missing.
	Create bool `query:"create"`
	// IfAbsent refuses a repeat of an ID. IfMatch, unless 0, takes only a repeat, of a message at that revision.
	IfAbsent bool
	IfMatch  int64
}

func (o AppendOptions) request(conversationID string) *request {
	return post(messagesPath, conversationID).params(o).ifMatch(o.IfMatch).ifAbsent(o.IfAbsent)
}

// AppendMessage adds a message to a conversation.
func (c *Client) AppendMessage(ctx context.Context, conversationID string, draft MessageDraft, options AppendOptions) (Message, error) {
	return call[Message](ctx, c, options.request(conversationID).json(draft))
}

// AppendMessages adds all of some messages, or none.
func (c *Client) AppendMessages(ctx context.Context, conversationID string, drafts []MessageDraft, options AppendOptions) ([]Message, error) {
	page, err := call[Page[Message]](ctx, c, options.request(conversationID).json(map[string]any{"messages": drafts}))
	return page.Data, err
}

// ListMessagesOptions choose a conversation's messages.
type ListMessagesOptions struct {
	// FromStart begins at the oldest message and walks forward.
	FromStart bool `query:"from=start"`
	// LeafID reads the branch that ends there, instead of the active one.
	LeafID string `query:"leaf"`
	// AllBranches reads every message, by Seq.
	AllBranches bool `query:"branch=all"`
	// Around centres the first page on a message.
	Around string `query:"around"`
	Role   string `query:"role"`
	// Lite leaves out Parts, ToolCalls, Stats, Metadata and Extra.
	Lite     bool `query:"view=lite"`
	PageSize int  `query:"limit"`
}

// ListMessages lists a branch. Each page is oldest first, and the first page is the newest.
// All yields the newest message first, or with FromStart the oldest.
func (c *Client) ListMessages(conversationID string, options ListMessagesOptions) List[Message] {
	return List[Message]{c, get(messagesPath, conversationID).params(options), !options.FromStart}
}

// ListFormattedMessages is [Client.ListMessages] in the format "openai", "anthropic" or "ai-sdk".
// Anthropic's system text is only in [Page.System].
func (c *Client) ListFormattedMessages(conversationID, format string, options ListMessagesOptions) List[json.RawMessage] {
	return List[json.RawMessage]{c, get(messagesPath, conversationID).params(options).param("format", format), !options.FromStart}
}

// GetMessage returns a message.
func (c *Client) GetMessage(ctx context.Context, conversationID, id string) (Message, error) {
	return call[Message](ctx, c, get(messagePath, conversationID, id))
}

// PutMessageOptions are for [Client.PutMessage].
type PutMessageOptions struct {
	// Create makes the conversation if it is missing.
	Create bool `query:"create"`
	// IfMatch, unless 0, is the revision that the message must have.
	IfMatch int64
	// IfAbsent only inserts.
	IfAbsent bool
}

// PutMessage inserts a message, or replaces it.
func (c *Client) PutMessage(ctx context.Context, conversationID, id string, draft MessageDraft, options PutMessageOptions) (Message, error) {
	r := put(messagePath, conversationID, id).params(options).json(draft)
	return call[Message](ctx, c, r.ifMatch(options.IfMatch).ifAbsent(options.IfAbsent))
}

// PatchMessage edits a message.
func (c *Client) PatchMessage(ctx context.Context, conversationID, id string, changes MessagePatch) (Message, error) {
	return call[Message](ctx, c, patch(messagePath, conversationID, id).json(changes).ifMatch(changes.IfMatch))
}

// ListRevisions lists a message's revisions, from the present one back.
func (c *Client) ListRevisions(conversationID, id string, options ListOptions) List[Message] {
	return list[Message](c, get(messagePath+"/revisions", conversationID, id).params(options))
}

// DeleteMessageOptions are for [Client.DeleteMessage].
type DeleteMessageOptions struct {
	// Subtree deletes the descendants too.
	Subtree bool `query:"subtree"`
	// IfMatch, unless 0, is the revision that the message must have.
	IfMatch int64
}

// DeleteMessage destroys a message, and hands its children to its parent.
func (c *Client) DeleteMessage(ctx context.Context, conversationID, id string, options DeleteMessageOptions) error {
	return c.do(ctx, del(messagePath, conversationID, id).params(options).ifMatch(options.IfMatch))
}

// DeleteMessages destroys several messages at once.
func (c *Client) DeleteMessages(ctx context.Context, conversationID string, ids []string) error {
	return c.do(ctx, post(messagesPath+"/delete", conversationID).json(idList(ids)))
}

// idList is a body that names ids. For none it has an empty array, and not null.
func idList(ids []string) any { return map[string][]string{"ids": append([]string{}, ids...)} }
