package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"text/tabwriter"

	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

type tenantCommand struct {
	Remote remote       `embed:""`
	Create createTenant `cmd:"" help:"Create a tenant, and print its first key."`
	List   listTenants  `cmd:"" help:"List the tenants."`
	Delete deleteTenant `cmd:"" help:"Delete a tenant with all its users' data."`
}

type createTenant struct {
	ID string `arg:"" help:"The new tenant's id."`
}

func (c *createTenant) Run(ctx context.Context, parent *tenantCommand) error {
	var tenant auth.NewTenant
	reply, err := parent.Remote.send(ctx, jsonRequest(http.MethodPost, "/v1/tenants", map[string]string{"id": c.ID}), &tenant)
	return parent.Remote.show(reply, err, func() { printSecret(tenant.Key, "the key of the tenant "+tenant.ID) })
}

// printSecret leaves only the secret on standard output, for $(…).
func printSecret(secret, what string) {
	fmt.Fprintf(os.Stderr, "This is %s. It is shown only once.\n", printable(what))
	fmt.Println(secret)
}

type listTenants struct{}

func (*listTenants) Run(ctx context.Context, parent *tenantCommand) error {
	tenants, reply, err := listAll[chat.Tenant](ctx, parent.Remote, "/v1/tenants", url.Values{})
	return parent.Remote.show(reply, err, func() {
		for _, tenant := range tenants {
			fmt.Printf("%s  %s\n", day(tenant.CreatedAt), printable(tenant.ID))
		}
	})
}

type deleteTenant struct {
	ID string `arg:"" help:"The tenant's id."`
}

func (c *deleteTenant) Run(ctx context.Context, parent *tenantCommand) error {
	_, err := parent.Remote.send(ctx, request{method: http.MethodDelete, path: "/v1/tenants/" + url.PathEscape(c.ID)}, nil)
	return err
}

type keyCommand struct {
	Remote remote    `embed:""`
	Create createKey `cmd:"" help:"Create a tenant key or, with --user, a user's key."`
	List   listKeys  `cmd:"" help:"List the keys, without their secrets."`
	Rotate rotateKey `cmd:"" help:"Replace a key with a new one."`
	Revoke revokeKey `cmd:"" help:"End a key, and the tokens made with it."`
}

type createKey struct {
	// A pointer, so that an empty --user is an error and not a tenant key.
	User     *string `json:"user,omitzero" placeholder:"ID" help:"The one user that the key acts for."`
	Name     string  `json:"name" placeholder:"TEXT" help:"A label for the key."`
	ReadOnly bool    `json:"read_only" help:"The key cannot write."`
	TTL      string  `json:"ttl,omitzero" name:"ttl" placeholder:"DURATION" help:"How long the key lasts, such as 90d."`
}

func (c *createKey) Run(ctx context.Context, parent *keyCommand) error {
	return parent.issue(ctx, jsonRequest(http.MethodPost, "/v1/keys", c))
}

func (k *keyCommand) issue(ctx context.Context, req request) error {
	var key auth.Issued
	reply, err := k.Remote.send(ctx, req, &key)
	return k.Remote.show(reply, err, func() { printSecret(key.Secret, fmt.Sprintf("the %s key %s", key.Kind, key.ID)) })
}

type listKeys struct {
	User string `placeholder:"ID" help:"List only this user's keys."`
}

func (c *listKeys) Run(ctx context.Context, parent *keyCommand) error {
	keys, reply, err := listAll[chat.Key](ctx, parent.Remote, "/v1/keys", url.Values{"user": {c.User}})
	return parent.Remote.show(reply, err, func() {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		defer table.Flush()
		fmt.Fprintln(table, "ID\tSTARTS\tUSER\tACCESS\tEXPIRES\tNAME")
		for _, key := range keys {
			access, expires := "write", "never"
			if key.ReadOnly {
				access = "read"
			}
			if key.ExpiresAt != 0 {
				expires = day(key.ExpiresAt)
			}
			fmt.Fprintf(table, "%s\t%s…\t%s\t%s\t%s\t%s\n", key.ID, key.Hint, printable(cmp.Or(string(key.User), "(any)")), access, expires, printable(key.Name))
		}
	})
}

type rotateKey struct {
	ID    string `arg:"" json:"-" help:"The key's id."`
	Grace string `json:"grace,omitzero" placeholder:"DURATION" help:"How long the old key goes on working, such as 1h."`
}

func (c *rotateKey) Run(ctx context.Context, parent *keyCommand) error {
	return parent.issue(ctx, jsonRequest(http.MethodPost, "/v1/keys/"+url.PathEscape(c.ID)+"/rotate", c))
}

type revokeKey struct {
	ID string `arg:"" help:"The key's id."`
}

func (c *revokeKey) Run(ctx context.Context, parent *keyCommand) error {
	_, err := parent.Remote.send(ctx, request{method: http.MethodDelete, path: "/v1/keys/" + url.PathEscape(c.ID)}, nil)
	return err
}
