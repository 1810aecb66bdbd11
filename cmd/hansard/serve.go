package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

type storeFlags struct {
	Data        string      `default:"./hansard-data" help:"The folder for attachments and the SQLite database."`
	DatabaseURL string      `name:"database-url" placeholder:"URL" help:"Use this PostgreSQL database in place of SQLite."`
	BlobURL     string      `name:"blob-url" placeholder:"URL" help:"Keep attachments in this S3-compatible bucket, or folder, in place of --data."`
	AdoptBlobs  bool        `help:"Take the attachments over from another copy of this database, which is no longer in use."`
	NATS        natsFlags   `embed:"" group:"NATS"`
	Memory      memoryFlags `embed:"" group:"Memory"`
	Models      modelFlags  `embed:"" group:"Models"`
	Limits      limitFlags  `embed:"" group:"Limits"`
	Log         logFlags    `embed:""`
}

func (f storeFlags) config() app.Config {
	config := app.Config{Data: f.Data, DatabaseURL: f.DatabaseURL, BlobURL: f.BlobURL, AdoptBlobs: f.AdoptBlobs, Limits: f.Limits.limits()}
	f.NATS.apply(&config)
	f.Models.apply(&config)
	f.Memory.apply(&config)
	return config
}

type serveCommand struct {
	Addr          string     `default:"127.0.0.1:8420" help:"Where to listen."`
	Store         storeFlags `embed:""`
	OperatorKey   string     `placeholder:"KEY" help:"The operator's key. Without it, one is generated and printed once."`
	Workers       bool       `default:"true" help:"Run the workers here; --workers=false leaves them to other processes."`
	CORSOrigins   []string   `name:"cors-origins" placeholder:"ORIGIN" help:"Web origins that may call the API, or *."`
	PublicURL     string     `name:"public-url" placeholder:"URL" help:"The address that clients use, for signed URLs behind a proxy."`
	StreamTimeout duration   `default:"60s" help:"How long a streaming message may be silent before it is interrupted."`
	IssueKey      string     `placeholder:"TENANT" help:"Print a new key for a tenant that has lost its own."`
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	for i, origin := range c.CORSOrigins {
		c.CORSOrigins[i] = strings.TrimRight(strings.TrimSpace(origin), "/")
		if origin = c.CORSOrigins[i]; origin != "*" && (!isWebAddress(origin) || strings.Count(origin, "/") > 2) {
			return fmt.Errorf("--cors-origins: %q is not an origin; write one like https://chat.example.com, or *", origin)
		}
	}
	if c.PublicURL != "" && !isWebAddress(c.PublicURL) {
		return fmt.Errorf("--public-url: %q is not an address; write one like https://hansard.example.com", c.PublicURL)
	}
	return nil
}

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme != "" && parsed.Host != ""
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	c.Store.Log.install()
	// The port is taken first, so that keys are never printed by a server that then fails.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	config := c.Store.config()
	config.OperatorKey, config.Workers, config.CORSOrigins, config.PublicURL = c.OperatorKey, c.Workers, c.CORSOrigins, c.PublicURL
	config.Limits.StreamTimeout = chat.Duration(c.StreamTimeout)
	server, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	if err := c.greet(ctx, server.Auth, localURL(listener.Addr().(*net.TCPAddr))); err != nil {
		return err
	}
	if !c.Workers && c.Store.DatabaseURL == "" {
		slog.Warn("no other process can work on a SQLite folder: imports, extraction and sweeping wait until the server runs with workers")
	}
	easeCollector()
	return server.Serve(ctx, listener)
}

func localURL(addr *net.TCPAddr) string {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port))
}

// greet makes and prints the first keys, which are never shown again.
func (c *serveCommand) greet(ctx context.Context, credentials *auth.Service, address string) error {
	keys, err := credentials.Bootstrap(ctx)
	if err != nil {
		return err
	}
	console := strings.TrimRight(cmp.Or(c.PublicURL, address), "/") + "/"
	if keys.Tenant != "" {
		// A browser sends a fragment to no server, so the key reaches no log.
		console += "#key=" + keys.Tenant + "&user=me"
	}
	fmt.Printf("Hansard is ready. Console: %s\n", console)
	if keys.Operator+keys.Tenant != "" {
		fmt.Print("\nKeep these keys; they are shown only once.\n\n")
	}
	if keys.Operator != "" {
		fmt.Printf("  Operator key:          %s\n", keys.Operator)
	}
	if keys.Tenant != "" {
		fmt.Printf("  Tenant key (default):  %s\n  User key (me):         %s\n", keys.Tenant, keys.User)
		fmt.Printf(firstSteps, keys.User, address, ownName())
	}
	if c.IssueKey == "" {
		return nil
	}
	key, err := credentials.RecoverTenant(ctx, c.IssueKey)
	if err == nil {
		fmt.Printf("\nA new tenant key for %s, shown only once: %s\n", c.IssueKey, key.Secret)
	}
	return err
}

const firstSteps = `
Store a message:

  curl -H 'Authorization: Bearer %[1]s' '%[2]s/v1/conversations/hello/messages?create=true' -d '{"role": "user", "content": "Remember that I take my tea without milk."}'

Import a ChatGPT export, and search:

  export HANSARD_URL=%[2]s HANSARD_KEY=%[1]s
  %[3]s import chatgpt-export.zip
  %[3]s search tea

`

// ownName returns how to run this program again.
func ownName() string {
	if strings.Contains(filepath.ToSlash(os.Args[0]), "/go-build") {
		return "go run ./cmd/hansard"
	}
	return os.Args[0]
}

type workerCommand struct {
	Store   storeFlags   `embed:""`
	Monitor monitorFlags `embed:""`
}

func (c *workerCommand) Run(ctx context.Context) error {
	if c.Store.DatabaseURL == "" || c.Store.NATS.URL == "" {
		return errors.New("a worker needs --database-url, --nats-url and the same --blob-url or --data folder as the servers; " +
			"a SQLite folder admits one writing process, so there the workers run inside \"hansard serve\"")
	}
	c.Store.Log.install()
	config := c.Store.config()
	config.Workers, config.NeedsBlobs, config.OperatorKey = true, true, c.Monitor.OperatorKey
	worker, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	easeCollector()
	return errors.Join(c.Monitor.watch(ctx, worker.Monitor), worker.Close())
}
