// Package exports writes out all that a user owns.
package exports

import (
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/namespaces"
)

// The types in this file are a stored format: add to them, and never change what a member means.

// Version is that of the format. A reader refuses a later one.
const Version = 1

// The names of the members of an export's ZIP. A file's follows FilesFolder, and is its SHA-256.
const (
	RecordsFile = "records.jsonl"
	FilesFolder = "files/"
)

// Record is one line. Type names the one member that it has, except for the last line's, which is "end".
type Record struct {
	Type         string                   `json:"type"`
	Export       *Manifest                `json:"export,omitzero"`
	User         *User                    `json:"user,omitzero"`
	Conversation *Conversation            `json:"conversation,omitzero"`
	Message      *Message                 `json:"message,omitzero"`
	Attachment   *File                    `json:"attachment,omitzero"`
	Namespace    *chat.Namespace          `json:"namespace,omitzero"`
	Entry        *namespaces.Kept         `json:"entry,omitzero"`
	Decision     *namespaces.Decided      `json:"decision,omitzero"`
	Task         *tasks.Kept              `json:"task,omitzero"`
	Briefing     *namespaces.KeptBriefing `json:"briefing,omitzero"`
}

// Manifest is the first line.
type Manifest struct {
	Format     string    `json:"format"`
	Version    int       `json:"version"`
	User       string    `json:"user"`
	ExportedAt chat.Time `json:"exported_at"`
}

// State is a chat.State.
type State struct {
	Value     chat.JSON `json:"state,omitzero"`
	Deadlines chat.JSON `json:"state_deadlines,omitzero"`
}

// User is what belongs to no conversation or namespace.
type User struct {
	State
	Extract bool `json:"extract"`
}

// Conversation comes before its messages.
type Conversation struct {
	chat.Conversation
	State
	// TitleFrom counts the first messages that a generated title may repeat.
	TitleFrom   int64 `json:"title_from,omitzero"`
	TitleQuotes bool  `json:"title_quotes,omitzero"`
}

// Body is a chat.Body.
type Body struct {
	Role        chat.Role   `json:"role"`
	Status      chat.Status `json:"status"`
	Content     string      `json:"content"`
	Author      string      `json:"author,omitzero"`
	Attachments []string    `json:"attachments,omitzero"`
	Parts       chat.JSON   `json:"parts,omitzero"`
	ToolCalls   chat.JSON   `json:"tool_calls,omitzero"`
	ToolCallID  string      `json:"tool_call_id,omitzero"`
	ToolName    string      `json:"tool_name,omitzero"`
	Provider    string      `json:"provider,omitzero"`
	Model       string      `json:"model,omitzero"`
	Stats       chat.JSON   `json:"stats,omitzero"`
	Metadata    chat.JSON   `json:"metadata,omitzero"`
	Feedback    chat.JSON   `json:"feedback,omitzero"`
	ExternalID  string      `json:"external_id,omitzero"`
	ReplyTo     string      `json:"reply_to,omitzero"`
	Extra       chat.JSON   `json:"extra,omitzero"`
}

// Revision is a message as it was from a time on.
type Revision struct {
	Body
	Revision  int64     `json:"revision"`
	UpdatedAt chat.Time `json:"updated_at"`
}

// Message comes after its parent.
type Message struct {
	ID             string        `json:"id"`
	ConversationID string        `json:"conversation_id"`
	ParentID       chat.Nullable `json:"parent_id"`
	Revision
	CreatedAt chat.Time  `json:"created_at"`
	Revisions []Revision `json:"revisions,omitzero"`
	// Files describes the attachments of all its revisions.
	Files []File `json:"files,omitzero"`
	// Forgotten marks what must not be learned from it again.
	Forgotten []int64 `json:"forgotten,omitzero"`

	// aside is true off the active branch.
	aside bool
}

// File is an attachment without its bytes.
type File struct {
	chat.Attachment
	InlinePrefix string `json:"inline_prefix,omitzero"`
}
