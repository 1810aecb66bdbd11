package chat

import "io"

// Role says what kind of speaker a message is from.
type Role string

// The roles.
const (
	RoleSystem    Role = "system"
	RoleDeveloper Role = "developer"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Roles lists every role. Its order is stored: only append to it.
var Roles = []Role{RoleUser, RoleAssistant, RoleSystem, RoleDeveloper, RoleTool}

// Check accepts a known role.
func (r Role) Check(field string) error {
	for _, known := range Roles {
		if r == known {
			return nil
		}
	}
	return Invalid(field, "%q is not a role; use system, developer, user, assistant or tool", Excerpt(string(r)))
}

// Status says whether a message was written to its end.
type Status string

// The statuses of a message.
const (
	StatusComplete    Status = "complete"
	StatusStreaming   Status = "streaming"
	StatusCancelled   Status = "cancelled"
	StatusInterrupted Status = "interrupted"
)

// Message is a stored message and its place in the tree.
type Message struct {
	Ref Ref
	// Parent is the conversation's own ref for a root.
	Parent Ref
	ID     string
	Body   PackedBody
	// Digest identifies the message as it was first sent under a caller's id.
	Digest    int64
	Revision  int64
	CreatedAt Time
	UpdatedAt Time

	// The rest is filled in for replies.
	ConversationID string
	ParentID       Nullable
	// SiblingIDs is nil when the message is its parent's only child.
	SiblingIDs  []string
	Attachments []Attachment
	// Filled says that a streaming message's body has taken in its chunks.
	Filled bool
}

// ImportedDigest is the Digest of every message that an import added.
const ImportedDigest = -1

// MessageDraft is a message that has not been stored yet.
type MessageDraft struct {
	// ID is generated when it is empty.
	ID   string
	Body Body
	// Files are attachments sent with the message, in order.
	Files []FileDraft
	// Parent is absent to follow the active leaf, and null for a new root.
	Parent     Optional[string]
	ExpectLeaf Optional[string]
	// Inactive leaves the active leaf where it is.
	Inactive  bool
	CreatedAt Time
	// Past is set for a message from Hansard's own export.
	Past *Past
}

// Past is a message's history.
type Past struct {
	Revision  int64
	UpdatedAt Time
	Revisions []Revision
	// Files are the attachments that its revisions name.
	Files     []FileDraft
	Forgotten []int64
}

// Revision is what a message was before an edit.
type Revision struct {
	Number int64
	At     Time
	Body   Body
}

// MessagePatch is a merge patch of a message's body.
type MessagePatch struct {
	// Body and Files hold the new values of the fields that Sent names.
	Body      Body
	Files     []FileDraft
	Sent      map[string]bool
	CreatedAt Time
}

// FileDraft names an uploaded attachment by its ID, or brings a new one's bytes.
type FileDraft struct {
	ID       string
	Name     string
	MIMEType string
	Caption  string
	Metadata JSON
	Open     func() (io.ReadCloser, error)
	// Kept, from Hansard's own export, gives it its id and its times.
	Kept *Attachment
}

// MessagePage is a page of messages, oldest first.
type MessagePage struct {
	Page[Message]
	// Newer continues forward from a page that was centred on a message.
	Newer Cursor
}
