package client

import "context"

// EraseUser destroys all that a user owns, and revokes their credentials. It takes a tenant key.
func (c *Client) EraseUser(ctx context.Context, id string) error {
	return c.do(ctx, del("/v1/users/%s", id))
}

// EraseSelf is [Client.EraseUser] for the calling user.
func (c *Client) EraseSelf(ctx context.Context) error { return c.do(ctx, del("/v1/me")) }

// EraseAuthorOptions are for [Client.EraseAuthor].
type EraseAuthorOptions struct {
	// AllUsers erases from every user's data. It takes a tenant key that acts for no user.
	AllUsers bool `query:"all_users"`
}

// EraseAuthor destroys what one speaker said in the user's conversations, and the entries about them.
func (c *Client) EraseAuthor(ctx context.Context, author string, options EraseAuthorOptions) error {
	return c.do(ctx, del("/v1/authors/%s", author).params(options))
}
