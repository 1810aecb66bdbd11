package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/hansard-db/hansard/client"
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
	return parent.Remote.run("", func(server *caller) error {
		tenant, err := server.CreateTenant(ctx, c.ID, client.TenantPatch{})
		return server.show(err, func() { printSecret(tenant.Key, "the key of the tenant "+tenant.ID) })
	})
}

// printSecret leaves only the secret on standard output, for $(…).
func printSecret(secret, what string) {
	fmt.Fprintf(os.Stderr, "This is %s. It is shown only once.\n", printable(what))
	fmt.Println(secret)
}

type listTenants struct{}

func (*listTenants) Run(ctx context.Context, parent *tenantCommand) error {
	return parent.Remote.run("", func(server *caller) error {
		tenants, err := listAll(ctx, server, server.ListTenants(client.ListOptions{PageSize: chat.MaxPageSize}))
		return server.show(err, func() {
			for _, tenant := range tenants {
				fmt.Printf("%s  %s\n", day(tenant.CreatedAt), printable(tenant.ID))
			}
		})
	})
}

type deleteTenant struct {
	ID string `arg:"" help:"The tenant's id."`
}

func (c *deleteTenant) Run(ctx context.Context, parent *tenantCommand) error {
	return parent.Remote.run("", func(server *caller) error { return server.DeleteTenant(ctx, c.ID) })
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
	User     *string `placeholder:"ID" help:"The one user that the key acts for."`
	Name     string  `placeholder:"TEXT" help:"A label for the key."`
	ReadOnly bool    `help:"The key cannot write."`
	TTL      string  `name:"ttl" placeholder:"DURATION" help:"How long the key lasts, such as 90d."`
}

func (c *createKey) Run(ctx context.Context, parent *keyCommand) error {
	ttl, err := durationOrZero("--ttl", c.TTL)
	if err != nil {
		return err
	}
	draft := client.KeyDraft{Name: c.Name, ReadOnly: c.ReadOnly, TTL: ttl}
	if c.User != nil {
		draft.User = client.Set(*c.User)
	}
	return parent.issue(func(server *caller) (client.Key, error) { return server.CreateKey(ctx, draft) })
}

func durationOrZero(flag, text string) (client.Duration, error) {
	parsed, err := chat.ParseDuration(cmp.Or(text, "0"))
	return client.Duration(parsed.Std()), chat.Within(flag, err)
}

func (k *keyCommand) issue(call func(*caller) (client.Key, error)) error {
	return k.Remote.run("", func(server *caller) error {
		key, err := call(server)
		return server.show(err, func() { printSecret(key.Secret, fmt.Sprintf("the %s key %s", key.Kind, key.ID)) })
	})
}

type listKeys struct {
	User string `placeholder:"ID" help:"List only this user's keys."`
}

func (c *listKeys) Run(ctx context.Context, parent *keyCommand) error {
	return parent.Remote.run("", func(server *caller) error {
		keys, err := listAll(ctx, server, server.ListKeys(client.ListKeysOptions{User: c.User, PageSize: chat.MaxPageSize}))
		return server.show(err, func() { describeKeys(keys) })
	})
}

func describeKeys(keys []client.Key) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "ID\tSTARTS\tUSER\tACCESS\tEXPIRES\tNAME")
	for _, key := range keys {
		access, expires := "write", "never"
		if key.ReadOnly {
			access = "read"
		}
		if !key.ExpiresAt.IsZero() {
			expires = day(key.ExpiresAt)
		}
		fmt.Fprintf(table, "%s\t%s…\t%s\t%s\t%s\t%s\n", key.ID, key.Hint, printable(cmp.Or(key.User, "(any)")), access, expires, printable(key.Name))
	}
}

type rotateKey struct {
	ID    string `arg:"" help:"The key's id."`
	Grace string `placeholder:"DURATION" help:"How long the old key goes on working, such as 1h. Without it, 0, or 5m if it is the --key."`
}

func (c *rotateKey) Run(ctx context.Context, parent *keyCommand) error {
	grace, err := durationOrZero("--grace", c.Grace)
	if err != nil {
		return err
	}
	var options client.RotateKeyOptions
	if c.Grace != "" {
		options.Grace = client.Set(grace)
	}
	return parent.issue(func(server *caller) (client.Key, error) { return server.RotateKey(ctx, c.ID, options) })
}

type revokeKey struct {
	ID string `arg:"" help:"The key's id."`
}

func (c *revokeKey) Run(ctx context.Context, parent *keyCommand) error {
	return parent.Remote.run("", func(server *caller) error { return server.RevokeKey(ctx, c.ID) })
}
