package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// An Attachment describes a file.
type Attachment struct {
	ID string `json:"id"`
	// Type is "image", "audio", "video" or "file".
	Type     string          `json:"type"`
	Name     string          `json:"name"`
	MIMEType string          `json:"mime_type"`
	Size     int64           `json:"size"`
	SHA256   string          `json:"sha256"`
	Width    int             `json:"width,omitzero"`
	Height   int             `json:"height,omitzero"`
	Duration Duration        `json:"duration,omitzero"`
	Caption  string          `json:"caption"`
	Metadata json.RawMessage `json:"metadata"`
	Keep     bool            `json:"keep"`
	// TextStatus is how much has been read for search: "pending", "complete", "partial" or "none".
	TextStatus string    `json:"text_status"`
	TextReason string    `json:"text_reason"`
	ExpiresAt  time.Time `json:"expires_at,omitzero"`
	CreatedAt  time.Time `json:"created_at"`
}

// An AttachmentDraft is a message's file: the ID of an upload, or Data with the other fields.
type AttachmentDraft struct {
	ID       string          `json:"id,omitzero"`
	Name     string          `json:"name,omitzero"`
	MIMEType string          `json:"mime_type,omitzero"`
	Data     []byte          `json:"data,omitzero"`
	Caption  string          `json:"caption,omitzero"`
	Metadata json.RawMessage `json:"metadata,omitzero"`
}

// UploadAttachmentOptions describe an upload.
type UploadAttachmentOptions struct {
	Name string `query:"name"`
	// MIMEType counts only where the bytes do not tell.
	MIMEType string
	Caption  string          `query:"caption"`
	Metadata json.RawMessage `query:"metadata"`
	// Keep saves it from being collected after 24 hours if no message uses it.
	Keep bool `query:"keep"`
}

// UploadAttachment streams a file to the server, and does not close it. Once some has been read, the request is
// retried only if content is an [io.Seeker].
func (c *Client) UploadAttachment(ctx context.Context, content io.Reader, options UploadAttachmentOptions) (Attachment, error) {
	return call[Attachment](ctx, c, post("/v1/attachments").params(options).stream(content, options.MIMEType))
}

// GetAttachment returns a file's description.
func (c *Client) GetAttachment(ctx context.Context, id string) (Attachment, error) {
	return call[Attachment](ctx, c, get("/v1/attachments/%s", id))
}

// ListAttachmentsOptions filter attachments.
type ListAttachmentsOptions struct {
	Type           string `query:"type"`
	ConversationID string `query:"conversation_id"`
	// Role keeps those that messages of this role use.
	Role     string    `query:"role"`
	Since    time.Time `query:"since"`
	PageSize int       `query:"limit"`
}

// ListAttachments lists the newest first.
func (c *Client) ListAttachments(options ListAttachmentsOptions) List[Attachment] {
	return list[Attachment](c, get("/v1/attachments").params(options))
}

// DeleteAttachment destroys a file, and takes it off its messages.
func (c *Client) DeleteAttachment(ctx context.Context, id string) error {
	return c.do(ctx, del("/v1/attachments/%s", id))
}

// GetAttachmentContentOptions choose a range of a file.
type GetAttachmentContentOptions struct {
	// Offset is the first byte to read. One past the file's end gives an [*Error] with the status 416.
	Offset int64
	// Length, unless 0, is the most bytes to read.
	Length int64
}

// GetAttachmentContent streams a file's bytes, which never change. Close the reader. If reading fails, go on with Offset.
func (c *Client) GetAttachmentContent(ctx context.Context, id string, options GetAttachmentContentOptions) (io.ReadCloser, error) {
	r := get("/v1/attachments/%s/content", id)
	switch {
	case options.Offset < 0 || options.Length < 0:
		return nil, invalid("Range", "cannot have a negative offset or length")
	case options.Length > 0:
		r.header.Set("Range", fmt.Sprintf("bytes=%d-%d", options.Offset, options.Offset+options.Length-1))
	case options.Offset > 0:
		r.header.Set("Range", fmt.Sprintf("bytes=%d-", options.Offset))
	}
	reply, err := c.open(ctx, r)
	if err != nil {
		return nil, err
	}
	if options.Offset > 0 && reply.StatusCode != http.StatusPartialContent {
		reply.Body.Close()
		return nil, foreign(reply.StatusCode, "it ignores the range")
	}
	return reply.Body, nil
}

// AttachmentText is what has been read from a file for search.
type AttachmentText struct {
	Text       string `json:"text"`
	TextStatus string `json:"text_status"`
	TextReason string `json:"text_reason"`
}

// GetAttachmentText returns a file's text.
func (c *Client) GetAttachmentText(ctx context.Context, id string) (AttachmentText, error) {
	return call[AttachmentText](ctx, c, get("/v1/attachments/%s/text", id))
}

// A SignedURL gives a file to whoever has it, without a credential.
type SignedURL struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// SignAttachmentURLOptions are for [Client.SignAttachmentURL].
type SignAttachmentURLOptions struct {
	// TTL is an hour by default.
	TTL Duration `json:"ttl,omitzero"`
}

// SignAttachmentURL makes a URL for an <img> or a link.
func (c *Client) SignAttachmentURL(ctx context.Context, id string, options SignAttachmentURLOptions) (SignedURL, error) {
	return call[SignedURL](ctx, c, post("/v1/attachments/%s/url", id).json(options).readOnly())
}
