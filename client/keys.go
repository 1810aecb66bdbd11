package client

import (
	"context"
	"time"
)

// A Key is a lasting credential. Its methods take a tenant key.
type Key struct {
	ID string `json:"id"`
	// Secret is given only when the key is issued.
	Secret string `json:"key,omitzero"`
	// Kind is "tenant" or "user".
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	User     string `json:"user"`
	ReadOnly bool   `json:"read_only"`
	// Hint is enough of the secret to recognise it.
	Hint      string    `json:"hint"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	CreatedAt time.Time `json:"created_at"`
}

// A KeyDraft is a key to issue.
type KeyDraft struct {
	// User makes it that user's key. It is an Optional so that an empty id is refused, and does not give a tenant key.
	User     Optional[string] `json:"user,omitzero"`
	Name     string           `json:"name,omitzero"`
	ReadOnly bool             `json:"read_only,omitzero"`
	TTL      Duration         `json:"ttl,omitzero"`
}

// CreateKey issues a tenant key, or a user's key.
func (c *Client) CreateKey(ctx context.Context, draft KeyDraft) (Key, error) {
	return call[Key](ctx, c, post("/v1/keys").json(draft))
}

// ListKeysOptions filter keys.
type ListKeysOptions struct {
	User     string `query:"user"`
	PageSize int    `query:"limit"`
}

// ListKeys lists keys, without their secrets.
func (c *Client) ListKeys(options ListKeysOptions) List[Key] {
	return list[Key](c, get("/v1/keys").params(options))
}

// RotateKeyOptions are for [Client.RotateKey].
type RotateKeyOptions struct {
	// Grace is how long the old key goes on working. Unless it is set, that is no time, or five minutes for a key that
	// rotates itself, so that a lost reply can be asked for again.
	Grace Optional[Duration] `json:"grace,omitzero"`
}

// RotateKey replaces a key with a new one.
func (c *Client) RotateKey(ctx context.Context, id string, options RotateKeyOptions) (Key, error) {
	return call[Key](ctx, c, post("/v1/keys/%s/rotate", id).json(options))
}

// RevokeKey ends a key, and the tokens that it issued.
func (c *Client) RevokeKey(ctx context.Context, id string) error {
	return c.do(ctx, del("/v1/keys/%s", id))
}

// A Caller is whom a credential speaks for.
type Caller struct {
	// Kind is "tenant" or "user" for a key, "token" or "jwt".
	Kind   string `json:"kind"`
	Tenant string `json:"tenant"`
	// User is empty for a tenant key that acts for no user.
	User      string    `json:"user"`
	ReadOnly  bool      `json:"read_only"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
}

// GetCaller says whom the client's credential speaks for.
func (c *Client) GetCaller(ctx context.Context) (Caller, error) {
	return call[Caller](ctx, c, get("/v1/me"))
}

// A Token is a short-lived credential for one user.
type Token struct {
	Secret    string    `json:"token"`
	User      string    `json:"user"`
	ReadOnly  bool      `json:"read_only"`
	ExpiresAt time.Time `json:"expires_at"`
}

// A TokenDraft is a token to issue.
type TokenDraft struct {
	User     string `json:"user"`
	ReadOnly bool   `json:"read_only,omitzero"`
	// TTL is an hour by default.
	TTL Duration `json:"ttl,omitzero"`
}

// CreateToken issues a token. It takes a tenant key.
func (c *Client) CreateToken(ctx context.Context, draft TokenDraft) (Token, error) {
	return call[Token](ctx, c, post("/v1/tokens").json(draft))
}
