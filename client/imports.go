package client

import (
	"context"
	"io"
	"time"
)

// An Import is the reading of one file. Its counts are what it added.
type Import struct {
	ID string `json:"id"`
	// Status is "running", "done" or "failed".
	Status        string `json:"status"`
	Name          string `json:"name"`
	Format        string `json:"format"`
	Conversations int64  `json:"conversations"`
	Messages      int64  `json:"messages"`
	Entries       int64  `json:"entries"`
	Attachments   int64  `json:"attachments"`
	Tasks         int64  `json:"tasks"`
	// Skipped counts the conversations that added nothing, being known or broken.
	Skipped int64 `json:"skipped"`
	// Notes say what was assumed or left out.
	Notes     []string        `json:"notes"`
	Errors    []ImportProblem `json:"errors"`
	CreatedAt time.Time       `json:"created_at"`
	UpdatedAt time.Time       `json:"updated_at"`
}

// An ImportProblem is a part of a file that could not be imported.
type ImportProblem struct {
	Where   string `json:"where"`
	Message string `json:"message"`
}

// StartImportOptions describe a file.
type StartImportOptions struct {
	Name string `query:"name"`
	// Format is found from the content unless given.
	Format string `query:"format"`
	// Timezone is for times without one: UTC by default.
	Timezone string `query:"timezone"`
	// DateOrder is "dmy", "mdy" or "ymd", for WhatsApp's dates.
	DateOrder string `query:"date_order"`
	// Extract learns entries from the messages, and Embed sends them to the embeddings endpoint.
	Extract bool `query:"extract"`
	Embed   bool `query:"embed"`
}

// StartImport streams an export of chats to the server, as [Client.UploadAttachment] does a file. The import goes on
// after it returns: poll [Client.GetImport].
func (c *Client) StartImport(ctx context.Context, content io.Reader, options StartImportOptions) (Import, error) {
	return call[Import](ctx, c, post("/v1/imports").params(options).stream(content, ""))
}

// GetImport returns an import's progress.
func (c *Client) GetImport(ctx context.Context, id string) (Import, error) {
	return call[Import](ctx, c, get("/v1/imports/%s", id))
}

// ListImports lists the newest first.
func (c *Client) ListImports(options ListOptions) List[Import] {
	return list[Import](c, get("/v1/imports").params(options))
}

// ExportOptions are for [Client.Export].
type ExportOptions struct {
	// Format is "zip" (the default), "jsonl" or "markdown".
	Format string `query:"format"`
	// ConversationID exports only that conversation.
	ConversationID string `query:"conversation_id"`
}

// Export streams all that the user owns. Close the reader. The export is whole only if reading ends with [io.EOF].
func (c *Client) Export(ctx context.Context, options ExportOptions) (io.ReadCloser, error) {
	reply, err := c.open(ctx, get("/v1/export").params(options))
	if err != nil {
		return nil, err
	}
	return reply.Body, nil
}
