package chat

// Attachment describes a stored file.
type Attachment struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	MIMEType string `json:"mime_type"`
	Size     int64  `json:"size"`
	SHA256   string `json:"sha256"`
	Width    int    `json:"width,omitzero"`
	Height   int    `json:"height,omitzero"`
	Caption  string `json:"caption"`
	Metadata JSON   `json:"metadata"`
	// Keep spares the attachment when no message uses it.
	Keep bool `json:"keep"`
	// ExpiresAt is when it goes unless a message uses it first.
	ExpiresAt Time `json:"expires_at"`
	CreatedAt Time `json:"created_at"`

	Ref  Ref  `json:"-"`
	Blob Blob `json:"-"`
	// InlinePrefix is what stood before the base64 when the file came inside
	// a message's parts, such as "data:image/png;base64,".
	InlinePrefix string `json:"-"`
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
	Since        Time
}
