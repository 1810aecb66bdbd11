package client

import (
	"context"
	"time"
)

// A User is someone for whom something has been written. Its methods take a tenant key.
type User struct {
	ID string `json:"id"`
	Stored
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Stored is what a user or a tenant holds now.
type Stored struct {
	Conversations int64 `json:"conversations"`
	Messages      int64 `json:"messages"`
	// Bytes is what counts toward storage quotas.
	Bytes int64 `json:"bytes"`
}

// GetUser returns what a user holds.
func (c *Client) GetUser(ctx context.Context, id string) (User, error) {
	return call[User](ctx, c, get("/v1/users/%s", id))
}

// ListUsersOptions filter users.
type ListUsersOptions struct {
	Prefix   string `query:"prefix"`
	PageSize int    `query:"limit"`
}

// ListUsers lists them by id.
func (c *Client) ListUsers(options ListUsersOptions) List[User] {
	return list[User](c, get("/v1/users").params(options))
}

// Usage is one day's messages from one model, or from none.
type Usage struct {
	// Day is YYYY-MM-DD.
	Day          string `json:"day"`
	Model        string `json:"model"`
	Messages     int64  `json:"messages"`
	Bytes        int64  `json:"bytes"`
	InputTokens  int64  `json:"input_tokens"`
	OutputTokens int64  `json:"output_tokens"`
	TotalTokens  int64  `json:"total_tokens"`
}

// ListUsageOptions filter usage.
type ListUsageOptions struct {
	User     string    `query:"user"`
	Since    time.Time `query:"since"`
	Until    time.Time `query:"until"`
	PageSize int       `query:"limit"`
}

// ListUsage lists a tenant's usage, oldest first. It takes a tenant key.
func (c *Client) ListUsage(options ListUsageOptions) List[Usage] {
	return list[Usage](c, get("/v1/usage").params(options))
}

// GetStored returns what all of a tenant's users hold. It takes a tenant key.
func (c *Client) GetStored(ctx context.Context) (Stored, error) {
	reply, err := call[struct{ Stored Stored }](ctx, c, get("/v1/usage").param("limit", 1))
	return reply.Stored, err
}
