// Package apptest runs Hansard for tests: over real HTTP, on a real database
// and real NATS. Only the clock and model endpoints are stood in for.
package apptest

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/chat"
)

// OperatorKey is the operator key of every App.
const OperatorKey = "hsd_op_for-tests-only-0123456789abcdef"

// Epoch is when every App's clock starts. The clock stands still until Advance.
var Epoch = time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC)

// Config is the configuration that an Option changes.
type Config = app.Config

// An Option changes an App's configuration before it starts.
type Option func(*Config)

// NoWorkers starts an App in which nothing is indexed, extracted or swept in the background.
func NoWorkers(config *Config) { config.Workers = false }

// App is a running server with a store of its own.
type App struct {
	URL    string
	Config Config
	// Routes lists what the server serves, as "METHOD /path/:parameter".
	Routes []string

	t       testing.TB
	elapsed atomic.Int64
	process *app.App
	stop    func()

	mu         sync.Mutex
	tenantKeys map[string]string
}

// Start runs a server until the test ends, on the database of this pass of
// the suite. Its scheduler runs only when the test calls Settle or Until.
func Start(t testing.TB, options ...Option) *App {
	t.Helper()
	a := &App{t: t, tenantKeys: map[string]string{}, stop: func() {}}
	a.Config = Config{
		Data: t.TempDir(), DatabaseURL: appDatabase(t), OperatorKey: OperatorKey,
		Workers: true, Limits: chat.DefaultLimits(), Clock: a.Now, SweepEvery: time.Hour,
	}
	t.Cleanup(func() { a.stop() })
	a.Restart(options...)
	return a
}

// Restart stops the server, and starts another on the same store.
func (a *App) Restart(options ...Option) {
	a.t.Helper()
	a.stop()
	for _, option := range options {
		option(&a.Config)
	}
	process, err := app.Open(context.Background(), a.Config)
	Must(a.t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(a.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- process.Serve(ctx, listener) }()
	a.process, a.Routes, a.URL = process, process.Routes, "http://"+listener.Addr().String()
	a.stop = sync.OnceFunc(func() {
		transport.CloseIdleConnections()
		cancel()
		Must(a.t, cmp.Or(<-served, process.Close()))
	})
}

// Stop ends the server before the test ends.
func (a *App) Stop() { a.stop() }

// Now is the time on the server's clock.
func (a *App) Now() time.Time { return Epoch.Add(time.Duration(a.elapsed.Load())) }

// Advance moves the server's clock on.
func (a *App) Advance(d time.Duration) { a.elapsed.Add(int64(d)) }

// With returns a client that sends a credential, or none if it is empty.
func (a *App) With(credential string) Client {
	return newClient(a.t, func() string { return a.URL }, credential)
}

// Operator returns a client with the operator key.
func (a *App) Operator() Client { return a.With(OperatorKey) }

// Tenant returns a client with a tenant's key. The tenant is made on first use, with titles off: their events would come at any time.
func (a *App) Tenant(id string) Client {
	a.t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.tenantKeys[id] == "" {
		a.tenantKeys[id] = a.Operator().Post("/v1/tenants", Object{"id": id, "titles": false}).Want(201).Text("key")
	}
	return a.With(a.tenantKeys[id])
}

// Know gives the App a tenant that the test has made itself.
func (a *App) Know(tenant, key string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tenantKeys[tenant] = key
}

// As returns a client that acts for a user with the tenant's key.
func (a *App) As(tenant, user string) Client {
	a.t.Helper()
	return a.Tenant(tenant).Header("Hansard-User", url.PathEscape(user))
}

// Until runs the scheduler again and again, until a condition holds.
func (a *App) Until(what string, holds func() bool) {
	a.t.Helper()
	Eventually(a.t, what, func() bool {
		a.process.Workers.Nudge()
		return holds()
	})
}

// Settle returns once no worker has a backlog for the named tenants or, without any, for all.
func (a *App) Settle(tenants ...string) {
	a.t.Helper()
	a.Until("the workers have no backlog", func() bool {
		for id, key := range a.tenantKeys {
			if len(tenants) > 0 && !slices.Contains(tenants, id) {
				continue
			}
			for _, pending := range a.With(key).Get("/v1/status").Texts("workers.#.pending") {
				if pending != "0" {
					return false
				}
			}
		}
		return true
	})
}
