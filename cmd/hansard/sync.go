package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/syncer"
)

const (
	maxSyncBackoff = 5 * time.Minute
	// syncTimeout ends a request well within the lease.
	syncTimeout = 45 * time.Second
)

type syncCommand struct {
	Server    userRemote `embed:""`
	Remote    string     `placeholder:"URL" help:"The other server's address."`
	RemoteKey string     `placeholder:"KEY" help:"The credential for it."`
	Namespace []string   `placeholder:"NS" sep:"none" help:"A namespace to keep equal, with those below it. Repeat it for more."`
	Watch     bool       `help:"Go on until stopped, and wait longer after each failure."`
	Interval  duration   `default:"2s" help:"The pause between passes, with --watch."`
	Full      bool       `help:"Compare everything, and refill a server whose user was erased."`
	Status    bool       `help:"Only say how the syncs that are run from this server stand."`
}

func (c *syncCommand) check() error {
	switch {
	case c.Remote == "" || c.RemoteKey == "":
		return errors.New("give the other server with --remote and --remote-key")
	case len(c.Namespace) == 0:
		return errors.New("give at least one --namespace")
	case c.Interval <= 0:
		return errors.New("--interval must be above 0")
	}
	for _, namespace := range c.Namespace {
		if err := chat.CheckNamespace("--namespace", namespace); err != nil {
			return err
		}
	}
	return nil
}

// side connects to one server. flags turns the advice in its errors to that server's own flags.
func (c *syncCommand) side(r remote, flags *strings.Replacer) (syncer.Side, error) {
	explain := func(err error) error {
		if err = r.explain(err); err == nil || errors.Is(err, context.Canceled) {
			return err
		} else if _, refused := errors.AsType[*client.Error](err); refused {
			return fmt.Errorf("%s: %s", withoutPassword(r.address()), flags.Replace(err.Error()))
		}
		return errors.New(flags.Replace(err.Error()))
	}
	connected, err := r.connect(c.Server.User, client.Config{HTTPClient: &http.Client{Timeout: syncTimeout}, MaxAttempts: 3})
	return syncer.Side{Client: connected, Explain: explain}, explain(err)
}

func withoutPassword(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		parsed.User = nil
		return parsed.String()
	}
	return address
}

func (c *syncCommand) Run(ctx context.Context) error {
	local, err := c.side(c.Server.Remote, strings.NewReplacer())
	if err != nil {
		return err
	} else if c.Status {
		return c.showStatus(ctx, local)
	} else if err := c.check(); err != nil {
		return err
	}
	other := remote{URL: c.Remote, Key: c.RemoteKey}
	far, err := c.side(other, strings.NewReplacer("--url", "--remote", "--key", "--remote-key"))
	if err != nil {
		return err
	}
	host, _ := os.Hostname()
	link, err := syncer.New(ctx, local, far, withoutPassword(other.address()), c.Namespace, fmt.Sprint(host, "/", os.Getuid()))
	if err != nil {
		return err
	}
	lock, err := lockLink(link.Name)
	if err != nil {
		return err
	}
	defer lock.Close()
	defer link.Release(ctx)
	if c.Watch {
		c.watch(ctx, link)
		return nil
	}
	result, err := link.Pass(ctx, c.Full)
	if err == nil || result.Sent+result.Received > 0 {
		c.show(result)
	}
	return err
}

// lockLink admits one runner on this machine. The servers' leases do the same between machines,
// and let this one take over at once from a runner of its own that was killed.
func lockLink(name string) (*flock.Flock, error) {
	folder, err := os.UserCacheDir()
	if folder = filepath.Join(folder, "hansard"); err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = os.TempDir()
	}
	lock := flock.New(filepath.Join(folder, "sync-"+name+".lock"))
	if locked, err := lock.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, errors.New("another sync of these namespaces is running on this machine; stop it first"))
	}
	return lock, nil
}

func (c *syncCommand) watch(ctx context.Context, link *syncer.Link) {
	interval, full := chat.Duration(c.Interval).Std(), c.Full
	for pause, first := interval, true; ; first = false {
		result, err := link.Pass(ctx, full)
		if result.Sent+result.Received > 0 || (first && err == nil) {
			c.show(result)
		}
		if full = full && !result.Full; err == nil {
			pause = interval
		} else if ctx.Err() == nil {
			pause = max(interval, min(2*pause, maxSyncBackoff))
			fmt.Fprintf(os.Stderr, "hansard: %s; trying again within %s\n", printable(err.Error()), pause)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause - rand.N(pause/4+1)):
		}
	}
}

func (c *syncCommand) show(result syncer.Result) {
	if c.Server.Remote.JSON {
		_ = json.NewEncoder(os.Stdout).Encode(result)
	} else {
		fmt.Printf("Compared %d, sent %d, received %d.\n", result.Compared, result.Sent, result.Received)
	}
}

func (c *syncCommand) showStatus(ctx context.Context, local syncer.Side) error {
	links, err := syncer.Statuses(ctx, local)
	switch {
	case err != nil:
		return err
	case c.Server.Remote.JSON:
		return json.NewEncoder(os.Stdout).Encode(map[string][]syncer.Running{"data": append([]syncer.Running{}, links...)})
	case len(links) == 0:
		fmt.Println("No sync has been run from this server.")
	}
	for _, l := range links {
		last := "never"
		if !l.LastSuccess.IsZero() {
			last = l.LastSuccess.Format(time.RFC3339)
		}
		fmt.Printf("%s with %s\n  last equal: %s\n", printable(strings.Join(l.Namespaces, ", ")), printable(l.Remote), last)
		if l.Holder != "" {
			fmt.Printf("  running on: %s\n", printable(l.Holder))
		}
		if l.Failures > 0 {
			fmt.Printf("  failures:   %d; the last: %s\n", l.Failures, printable(l.LastError))
		}
	}
	return nil
}
