// Hansard is a backend for chat history and memory. Run "hansard --help" for its commands.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve  serveCommand  `cmd:"" help:"Run the API, the web page, the workers and an embedded NATS."`
	Worker workerCommand `cmd:"" help:"Run only the workers, beside servers on PostgreSQL and an outside NATS."`
	Import importCommand `cmd:"" help:"Import exports of chats into a running server."`
	Export exportCommand `cmd:"" help:"Export all that a user owns from a running server."`
	Search searchCommand `cmd:"" help:"Search a user's messages, titles, entries and attachments."`
	Sync   syncCommand   `cmd:"" help:"Keep namespaces equal on two running servers."`
	MCP    mcpCommand    `cmd:"" name:"mcp" help:"Give an agent a running server's MCP tools, over standard input and output."`
	Tenant tenantCommand `cmd:"" help:"Manage tenants, with the operator key."`
	Key    keyCommand    `cmd:"" help:"Manage a tenant's keys, with one of its tenant keys."`

	Backup  backupCommand  `cmd:"" help:"Write a store to one file, while its server runs or not."`
	Restore restoreCommand `cmd:"" help:"Make a new store from a backup."`
	Check   checkCommand   `cmd:"" help:"Verify a store's database, files and search index, changing nothing."`
	Reindex reindexCommand `cmd:"" help:"Rebuild every user's search index."`
	Copy    copyCommand    `cmd:"" help:"Copy a stopped SQLite store to PostgreSQL, and its attachments to a bucket."`
	Version versionCommand `cmd:"" help:"Print this build's version, commit and schema."`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "hansard:", printable(err.Error()))
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal drains; a second one ends the process at once.
	context.AfterFunc(ctx, stop)

	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	parsed := kong.Parse(&commands{},
		kong.Name("hansard"), kong.Description("A backend for chat history and memory."),
		kong.DefaultEnvars("HANSARD"), kong.ShortUsageOnError(), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), limitDefaults(), kong.Writers(os.Stdout, redacting{os.Stderr}),
	)
	return parsed.Run()
}
