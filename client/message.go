package client

import (
	"cmp"
	"encoding/json"
	"time"
)

// A Message is one turn of a conversation.
type Message struct {
	ID             string `json:"id"`
	ConversationID string `json:"conversation_id"`
	// Seq is the server's order within the conversation.
	Seq      int64  `json:"seq"`
	ParentID string `json:"parent_id"`
	// SiblingIDs includes the message itself.
	SiblingIDs []string `json:"sibling_ids"`
	// Role is "system", "developer", "user", "assistant" or "tool".
	Role string `json:"role"`
	// Author is who spoke, and not the owner.
	Author      string          `json:"author"`
	Content     string          `json:"content"`
	Parts       json.RawMessage `json:"parts"`
	ToolCalls   []ToolCall      `json:"tool_calls"`
	ToolCallID  string          `json:"tool_call_id"`
	ToolName    string          `json:"tool_name"`
	Attachments []Attachment    `json:"attachments"`
	Provider    string          `json:"provider"`
	Model       string          `json:"model"`
	Stats       Stats           `json:"stats"`
	Metadata    json.RawMessage `json:"metadata"`
	Feedback    json.RawMessage `json:"feedback"`
	// Status is "complete", "streaming", "cancelled" or "interrupted".
	Status     string `json:"status"`
	Revision   int64  `json:"revision"`
	ExternalID string `json:"external_id"`
	// ReplyTo is another message's ExternalID.
	ReplyTo string `json:"reply_to"`
	// Extra holds the fields that it was sent with, and that Hansard does not know.
	Extra     json.RawMessage `json:"extra"`
	CreatedAt time.Time       `json:"created_at"`
	UpdatedAt time.Time       `json:"updated_at"`
}

// A MessageDraft is a message to store. Its fields are those of [Message].
type MessageDraft struct {
	// Raw is an OpenAI chat message, an Anthropic message or an AI SDK UIMessage. The fields below are laid over it.
	Raw json.RawMessage `json:"-"`

	// ID is generated unless given.
	ID          string            `json:"id,omitzero"`
	Role        string            `json:"role,omitzero"`
	Author      string            `json:"author,omitzero"`
	Content     string            `json:"content,omitzero"`
	Parts       json.RawMessage   `json:"parts,omitzero"`
	ToolCalls   []ToolCall        `json:"tool_calls,omitzero"`
	ToolCallID  string            `json:"tool_call_id,omitzero"`
	ToolName    string            `json:"tool_name,omitzero"`
	Attachments []AttachmentDraft `json:"attachments,omitzero"`
	Provider    string            `json:"provider,omitzero"`
	Model       string            `json:"model,omitzero"`
	Stats       Stats             `json:"stats,omitzero"`
	Metadata    json.RawMessage   `json:"metadata,omitzero"`
	Feedback    json.RawMessage   `json:"feedback,omitzero"`
	// Status is "streaming" for a message that takes chunks.
	Status     string          `json:"status,omitzero"`
	ExternalID string          `json:"external_id,omitzero"`
	ReplyTo    string          `json:"reply_to,omitzero"`
	Extra      json.RawMessage `json:"extra,omitzero"`
	CreatedAt  time.Time       `json:"created_at,omitzero"`

	// ParentID starts a branch there, or if null a new root. Without it, the message follows the active leaf.
	ParentID Optional[string] `json:"parent_id,omitzero"`
	// ExpectLeaf makes another leaf an [ErrVersionMismatch]. Null expects an empty conversation.
	ExpectLeaf Optional[string] `json:"expect_leaf,omitzero"`
	// Activate says whether the message becomes the leaf, as it does by default.
	Activate Optional[bool] `json:"activate,omitzero"`
}

// MarshalJSON lays the fields over Raw.
func (d MessageDraft) MarshalJSON() ([]byte, error) {
	type fields MessageDraft
	return overlay(fields(d), d.Raw)
}

// A MessagePatch changes the fields that it has. A JSON null removes one of those that hold JSON.
type MessagePatch struct {
	Role        string                      `json:"role,omitzero"`
	Author      Optional[string]            `json:"author,omitzero"`
	Content     Optional[string]            `json:"content,omitzero"`
	Parts       json.RawMessage             `json:"parts,omitzero"`
	ToolCalls   Optional[[]ToolCall]        `json:"tool_calls,omitzero"`
	ToolCallID  Optional[string]            `json:"tool_call_id,omitzero"`
	ToolName    Optional[string]            `json:"tool_name,omitzero"`
	Attachments Optional[[]AttachmentDraft] `json:"attachments,omitzero"`
	Provider    Optional[string]            `json:"provider,omitzero"`
	Model       Optional[string]            `json:"model,omitzero"`
	Stats       Optional[Stats]             `json:"stats,omitzero"`
	// Metadata is a JSON merge patch.
	Metadata json.RawMessage `json:"metadata,omitzero"`
	// Feedback alone makes no revision.
	Feedback   json.RawMessage  `json:"feedback,omitzero"`
	Status     string           `json:"status,omitzero"`
	ExternalID Optional[string] `json:"external_id,omitzero"`
	ReplyTo    Optional[string] `json:"reply_to,omitzero"`
	Extra      json.RawMessage  `json:"extra,omitzero"`
	CreatedAt  time.Time        `json:"created_at,omitzero"`

	// IfMatch, unless 0, is the revision that the message must have. [Client.FinishMessage] refuses it.
	IfMatch int64 `json:"-"`
}

// A ToolCall is a model's call of a tool.
type ToolCall struct {
	ID   string `json:"id,omitzero"`
	Name string `json:"name"`
	// Arguments are as they were sent: JSON, or a JSON string that holds some.
	Arguments json.RawMessage `json:"arguments"`
	// Extra is an object of the call's other fields, such as a provider's signature.
	Extra json.RawMessage `json:"-"`
}

// MarshalJSON puts Extra's fields beside the others.
func (t ToolCall) MarshalJSON() ([]byte, error) {
	type fields ToolCall
	return overlay(fields(t), t.Extra)
}

// UnmarshalJSON gathers unknown fields in Extra.
func (t *ToolCall) UnmarshalJSON(data []byte) (err error) {
	type fields ToolCall
	t.Extra, err = remainder(data, "id", "name", "arguments")
	return cmp.Or(err, json.Unmarshal(data, (*fields)(t)))
}

// Stats say what an answer cost. The server takes any number for each, so even the counts are floats.
type Stats struct {
	InputTokens     float64 `json:"input_tokens,omitzero"`
	OutputTokens    float64 `json:"output_tokens,omitzero"`
	TotalTokens     float64 `json:"total_tokens,omitzero"`
	LatencyMS       float64 `json:"latency_ms,omitzero"`
	TTFTMS          float64 `json:"ttft_ms,omitzero"`
	TokensPerSecond float64 `json:"tokens_per_second,omitzero"`
	// Extra is an object of your own figures.
	Extra json.RawMessage `json:"-"`
}

// MarshalJSON puts Extra's fields beside the others.
func (s Stats) MarshalJSON() ([]byte, error) {
	type fields Stats
	return overlay(fields(s), s.Extra)
}

// UnmarshalJSON gathers unknown fields in Extra.
func (s *Stats) UnmarshalJSON(data []byte) (err error) {
	type fields Stats
	s.Extra, err = remainder(data, "input_tokens", "output_tokens", "total_tokens", "latency_ms", "ttft_ms", "tokens_per_second")
	return cmp.Or(err, json.Unmarshal(data, (*fields)(s)))
}
