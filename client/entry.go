package client

import (
	"encoding/json"
	"time"
)

// An Entry is one thing that is remembered, at one of its versions.
type Entry struct {
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	// Kind is a free label, such as "fact", "preference" or "episode".
	Kind    string `json:"kind"`
	Title   string `json:"title"`
	Content string `json:"content"`
	// Compact is a short form for prompts.
	Compact string `json:"compact"`
	// ContentType is "text", "markdown" or "json".
	ContentType string          `json:"content_type"`
	Category    string          `json:"category"`
	Tags        []string        `json:"tags"`
	Related     []string        `json:"related"`
	Metadata    json.RawMessage `json:"metadata"`
	// Index says which fields of JSON content are searched: false for none, or an array of paths. Without it, all are.
	Index json.RawMessage `json:"index,omitzero"`
	// Subject is the author that it is about, and Attribute what it gives the value of, such as "home".
	Subject    string   `json:"subject"`
	Attribute  string   `json:"attribute"`
	Importance float64  `json:"importance"`
	Confidence float64  `json:"confidence"`
	Pinned     bool     `json:"pinned"`
	Source     string   `json:"source"`
	Sources    []Source `json:"sources"`
	Version    int64    `json:"version"`
	// Op is what made this version: "create", "update", "delete", "revert" or "archive".
	Op     string `json:"op"`
	Actor  string `json:"actor"`
	Reason string `json:"reason"`
	// Status is "active", "expired", "deleted", "superseded", "hidden" or "archived".
	Status             string    `json:"status"`
	TTL                Duration  `json:"ttl,omitzero"`
	ExpiresAt          time.Time `json:"expires_at,omitzero"`
	Strength           float64   `json:"strength"`
	AccessCount        int64     `json:"access_count"`
	DuplicateCount     int64     `json:"duplicate_count"`
	ReinforcementCount int64     `json:"reinforcement_count"`
	CreatedAt          time.Time `json:"created_at"`
	UpdatedAt          time.Time `json:"updated_at"`
	RecalledAt         time.Time `json:"recalled_at,omitzero"`
	DeletedAt          time.Time `json:"deleted_at,omitzero"`
}

// A Source is a message that an entry came from. An entry goes when the last of its sources is deleted.
type Source struct {
	ConversationID string `json:"conversation_id"`
	MessageID      string `json:"message_id"`
}

// An EntryDraft is an entry to store. Its fields are those of [Entry].
type EntryDraft struct {
	Content     string            `json:"content"`
	Kind        string            `json:"kind,omitzero"`
	Title       string            `json:"title,omitzero"`
	Compact     string            `json:"compact,omitzero"`
	ContentType string            `json:"content_type,omitzero"`
	Category    string            `json:"category,omitzero"`
	Tags        []string          `json:"tags,omitzero"`
	Related     []string          `json:"related,omitzero"`
	Metadata    json.RawMessage   `json:"metadata,omitzero"`
	Index       json.RawMessage   `json:"index,omitzero"`
	Subject     string            `json:"subject,omitzero"`
	Attribute   string            `json:"attribute,omitzero"`
	Importance  Optional[float64] `json:"importance,omitzero"`
	Confidence  Optional[float64] `json:"confidence,omitzero"`
	Pinned      bool              `json:"pinned,omitzero"`
	Source      string            `json:"source,omitzero"`
	Sources     []Source          `json:"sources,omitzero"`
	// TTL is the namespace's default unless it is set. 0 is for ever.
	TTL Optional[Duration] `json:"ttl,omitzero"`
	// Embedding is your own vector, which is never returned.
	Embedding []float32 `json:"embedding,omitzero"`
	Actor     string    `json:"actor,omitzero"`
	Reason    string    `json:"reason,omitzero"`
}

// An EntryPatch changes the fields that it has.
type EntryPatch struct {
	Content     Optional[string]   `json:"content,omitzero"`
	Kind        Optional[string]   `json:"kind,omitzero"`
	Title       Optional[string]   `json:"title,omitzero"`
	Compact     Optional[string]   `json:"compact,omitzero"`
	ContentType Optional[string]   `json:"content_type,omitzero"`
	Category    Optional[string]   `json:"category,omitzero"`
	Tags        Optional[[]string] `json:"tags,omitzero"`
	Related     Optional[[]string] `json:"related,omitzero"`
	// Metadata is a JSON merge patch.
	Metadata   json.RawMessage     `json:"metadata,omitzero"`
	Subject    Optional[string]    `json:"subject,omitzero"`
	Attribute  Optional[string]    `json:"attribute,omitzero"`
	Importance Optional[float64]   `json:"importance,omitzero"`
	Confidence Optional[float64]   `json:"confidence,omitzero"`
	Pinned     Optional[bool]      `json:"pinned,omitzero"`
	Source     Optional[string]    `json:"source,omitzero"`
	Sources    Optional[[]Source]  `json:"sources,omitzero"`
	TTL        Optional[Duration]  `json:"ttl,omitzero"`
	Embedding  Optional[[]float32] `json:"embedding,omitzero"`
	// Index replaces the entry's, and null removes it.
	Index json.RawMessage `json:"index,omitzero"`
	// Actor and Reason are recorded with the new version.
	Actor  string `json:"actor,omitzero"`
	Reason string `json:"reason,omitzero"`

	// IfMatch, unless 0, is the version that the entry must have.
	IfMatch int64 `json:"-"`
}
