package client

import (
	"context"
	"encoding/json"
	"time"
)

// A Conversation is a tree of messages with one active branch.
type Conversation struct {
	ID         string `json:"id"`
	Title      string `json:"title"`
	TitleFinal bool   `json:"title_final"`
	// Namespace is where what is learned from it goes.
	Namespace string `json:"namespace"`
	Pinned    bool   `json:"pinned"`
	Archived  bool   `json:"archived"`
	// Extract is false if nothing is to be learned from it.
	Extract  bool            `json:"extract"`
	Metadata json.RawMessage `json:"metadata"`
	// LeafID is the last message of the active branch.
	LeafID        string    `json:"leaf_id"`
	MessageCount  int64     `json:"message_count"`
	Preview       string    `json:"preview"`
	Revision      int64     `json:"revision"`
	TTL           Duration  `json:"ttl,omitzero"`
	ExpiresAt     time.Time `json:"expires_at,omitzero"`
	LastMessageAt time.Time `json:"last_message_at,omitzero"`
	EndedAt       time.Time `json:"ended_at,omitzero"`
	CreatedAt     time.Time `json:"created_at"`
	UpdatedAt     time.Time `json:"updated_at"`
}

// A ConversationDraft is a conversation to create.
type ConversationDraft struct {
	// ID is generated unless given.
	ID string `json:"id,omitzero"`
	// Title is final if it is given.
	Title     string          `json:"title,omitzero"`
	Namespace string          `json:"namespace,omitzero"`
	Pinned    bool            `json:"pinned,omitzero"`
	Archived  bool            `json:"archived,omitzero"`
	Extract   Optional[bool]  `json:"extract,omitzero"`
	Metadata  json.RawMessage `json:"metadata,omitzero"`
	// TTL runs from the last message.
	TTL Duration `json:"ttl,omitzero"`

	// IfAbsent makes an id that exists an [ErrVersionMismatch].
	IfAbsent bool `json:"-"`
}

// CreateConversation makes a conversation, or returns the one that has the draft's id, unchanged.
func (c *Client) CreateConversation(ctx context.Context, draft ConversationDraft) (Conversation, error) {
	return call[Conversation](ctx, c, post("/v1/conversations").json(draft).ifAbsent(draft.IfAbsent))
}

// GetConversation returns a conversation.
func (c *Client) GetConversation(ctx context.Context, id string) (Conversation, error) {
	return call[Conversation](ctx, c, get("/v1/conversations/%s", id))
}

// ListConversationsOptions filter conversations.
type ListConversationsOptions struct {
	// Title is text that the title must hold, whatever its case and accents.
	Title string `query:"q"`
	// Archived is "false" (the default), "true" or "all".
	Archived  string            `query:"archived"`
	Namespace string            `query:"namespace"`
	Metadata  map[string]string `query:"metadata"`
	PageSize  int               `query:"limit"`
}

// ListConversations lists the pinned ones first, and then by latest activity.
func (c *Client) ListConversations(options ListConversationsOptions) List[Conversation] {
	return list[Conversation](c, get("/v1/conversations").params(options))
}

// A ConversationPatch changes the fields that it has.
type ConversationPatch struct {
	Title    Optional[string] `json:"title,omitzero"`
	Pinned   Optional[bool]   `json:"pinned,omitzero"`
	Archived Optional[bool]   `json:"archived,omitzero"`
	Extract  Optional[bool]   `json:"extract,omitzero"`
	// Metadata is a JSON merge patch.
	Metadata json.RawMessage `json:"metadata,omitzero"`
	// LeafID chooses the active branch. An inner message selects its newest descendant.
	LeafID string             `json:"leaf_id,omitzero"`
	TTL    Optional[Duration] `json:"ttl,omitzero"`

	// IfMatch, unless 0, is the revision that the conversation must have.
	IfMatch int64 `json:"-"`
}

// PatchConversation renames, pins or archives a conversation, or chooses its branch.
func (c *Client) PatchConversation(ctx context.Context, id string, changes ConversationPatch) (Conversation, error) {
	return call[Conversation](ctx, c, patch("/v1/conversations/%s", id).json(changes).ifMatch(changes.IfMatch))
}

// DeleteConversationOptions are for [Client.DeleteConversation].
type DeleteConversationOptions struct {
	// KeepEntries keeps what was learned from it.
	KeepEntries bool `query:"keep_entries"`
	// IfMatch, unless 0, is the revision that the conversation must have.
	IfMatch int64
}

// DeleteConversation destroys a conversation, with the files and entries that came only from it.
func (c *Client) DeleteConversation(ctx context.Context, id string, options DeleteConversationOptions) error {
	return c.do(ctx, del("/v1/conversations/%s", id).params(options).ifMatch(options.IfMatch))
}

// AutoTitleOptions are for [Client.AutoTitle].
type AutoTitleOptions struct {
	// Final keeps later automatic titles from applying.
	Final bool `json:"final,omitzero"`
}

// AutoTitle sets the title, unless the one there is final.
func (c *Client) AutoTitle(ctx context.Context, id, title string, options AutoTitleOptions) (applied bool, err error) {
	body := struct {
		Title string `json:"title"`
		AutoTitleOptions
	}{title, options}
	reply, err := call[struct{ Applied bool }](ctx, c, post("/v1/conversations/%s/auto-title", id).json(body))
	return reply.Applied, err
}

// ForkConversationOptions are for [Client.ForkConversation].
type ForkConversationOptions struct {
	// MessageID is where the branch ends: the active leaf by default.
	MessageID string `json:"message_id,omitzero"`
	// ID and Title are the copy's.
	ID    string `json:"id,omitzero"`
	Title string `json:"title,omitzero"`
}

// ForkConversation copies a branch into a new conversation.
func (c *Client) ForkConversation(ctx context.Context, id string, options ForkConversationOptions) (Conversation, error) {
	return call[Conversation](ctx, c, post("/v1/conversations/%s/fork", id).json(options))
}

// EndConversationOptions are for [Client.EndConversation].
type EndConversationOptions struct {
	// Summary is generated unless given.
	Summary string `json:"summary,omitzero"`
}

// EndConversation closes a sitting, whose summary becomes an entry of the kind "episode".
func (c *Client) EndConversation(ctx context.Context, id string, options EndConversationOptions) (Conversation, error) {
	return call[Conversation](ctx, c, post("/v1/conversations/%s/end", id).json(options))
}
