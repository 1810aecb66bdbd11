package client

import (
	"encoding/json"
	"time"
)

// A Task is a piece of work that agents share in a namespace.
type Task struct {
	ID          string `json:"id"`
	Namespace   string `json:"namespace"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Type is "task", "bug", "feature", "chore" or "epic".
	Type string `json:"type"`
	// Status is "open", "in_progress", "blocked", "closed" or "deferred".
	Status string `json:"status"`
	// Priority is from 0, the highest, to 4.
	Priority int      `json:"priority"`
	Assignee string   `json:"assignee"`
	Labels   []string `json:"labels"`
	// BlockedBy is those of DependsOn that are not closed, and Blocks the tasks that depend on this one.
	DependsOn []string        `json:"depends_on"`
	BlockedBy []string        `json:"blocked_by"`
	Blocks    []string        `json:"blocks"`
	Comments  []Comment       `json:"comments"`
	Metadata  json.RawMessage `json:"metadata"`
	Revision  int64           `json:"revision"`
	CreatedBy string          `json:"created_by"`
	CreatedAt time.Time       `json:"created_at"`
	UpdatedAt time.Time       `json:"updated_at"`
	ClosedAt  time.Time       `json:"closed_at,omitzero"`
}

// A Comment is a note on a task.
type Comment struct {
	ID        string    `json:"id"`
	Actor     string    `json:"actor"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
}

// A TaskDraft is a task to store. Its fields are those of [Task].
type TaskDraft struct {
	ID          string `json:"id,omitzero"`
	Title       string `json:"title"`
	Description string `json:"description,omitzero"`
	Type        string `json:"type,omitzero"`
	Status      string `json:"status,omitzero"`
	// Priority is 2 unless it is set.
	Priority Optional[int] `json:"priority,omitzero"`
	Assignee string        `json:"assignee,omitzero"`
	Labels   []string      `json:"labels,omitzero"`
	// DependsOn names tasks of the same namespace. An unknown one gives [ErrRejected].
	DependsOn []string        `json:"depends_on,omitzero"`
	Metadata  json.RawMessage `json:"metadata,omitzero"`
	// Actor is who makes it: the user by default.
	Actor string `json:"actor,omitzero"`

	// IfAbsent gives [ErrVersionMismatch] for an ID that exists.
	IfAbsent bool `json:"-"`
}

// A TaskPatch changes the fields that it has.
type TaskPatch struct {
	Title       Optional[string]   `json:"title,omitzero"`
	Description Optional[string]   `json:"description,omitzero"`
	Type        Optional[string]   `json:"type,omitzero"`
	Status      Optional[string]   `json:"status,omitzero"`
	Priority    Optional[int]      `json:"priority,omitzero"`
	Assignee    Optional[string]   `json:"assignee,omitzero"`
	Labels      Optional[[]string] `json:"labels,omitzero"`
	DependsOn   Optional[[]string] `json:"depends_on,omitzero"`
	// Metadata is a JSON merge patch.
	Metadata json.RawMessage `json:"metadata,omitzero"`
	// Actor is who makes the change: the user by default.
	Actor string `json:"actor,omitzero"`

	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64 `json:"-"`
}
