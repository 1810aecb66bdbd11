package chat

import (
	"slices"
	"strings"
)

// Attachment describes a stored file.
type Attachment struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Name     string   `json:"name"`
	MIMEType string   `json:"mime_type"`
	Size     int64    `json:"size"`
	SHA256   string   `json:"sha256"`
	Width    int      `json:"width,omitzero"`
	Height   int      `json:"height,omitzero"`
	Duration Duration `json:"duration,omitzero"`
	Caption  string   `json:"caption"`
	Metadata JSON     `json:"metadata"`
	// TextStatus says how much of its content can be searched, and TextReason why not all.
	TextStatus TextStatus `json:"text_status"`
	TextReason Nullable   `json:"text_reason"`
	// Keep spares the attachment when no message uses it.
	Keep bool `json:"keep"`
	// ExpiresAt is when it goes. Unless it is kept, a message that uses it first clears this.
	ExpiresAt Time `json:"expires_at"`
	CreatedAt Time `json:"created_at"`

	Ref  Ref  `json:"-"`
	Blob Blob `json:"-"`
	// InlinePrefix is what stood before the base64 when the file came inside
	// a message's parts, such as "data:image/png;base64,".
	InlinePrefix string `json:"-"`
	// Text is what was read from its content. Only some reads set it.
	Text string `json:"-"`
	// Withheld keeps it from models.
	Withheld bool `json:"-"`
}

// TextStatus says whether an attachment's content has been read.
type TextStatus string

// The statuses of an attachment's text.
const (
	TextPending  TextStatus = "pending"
	TextComplete TextStatus = "complete"
	TextPartial  TextStatus = "partial"
	TextNone     TextStatus = "none"
)

// SearchText is all that an attachment is found by.
func (a *Attachment) SearchText() string {
	metadata := ObjectOf(a.Metadata)
	return joinLines(a.Name, a.Caption, metadata.Text("prompt"), metadata.Text("revised_prompt"), a.Text)
}

// joinLines leaves out the lines that are empty, or repeat the one before.
func joinLines(lines ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(lines, func(line string) bool { return line == "" })), "\n")
}

// Blob is one owner's copy of some bytes. Equal bytes share a blob, and a blob
// that has been given up is never used again, so removing its file cannot
// race a new upload of the same bytes.
type Blob struct {
	Row  int64
	Path string
}

// Hold keeps a blob from collection while it is written and until a row
// refers to it.
type Hold struct {
	Row  int64
	Blob Blob
}

// AttachmentFilter narrows a list of attachments.
type AttachmentFilter struct {
	Type string
	// Conversation, if not zero, selects those that its messages use.
	Conversation Ref
	// Role, if not empty, selects those that messages of that role use.
	Role  Role
	Since Time
	// OldestFirst turns the order round, and AfterID starts after an attachment.
	OldestFirst bool
	AfterID     string
}
