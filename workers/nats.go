package workers

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// pingEvery is how often a quiet connection is tried. It is given up at the third ping without an answer.
const pingEvery = 5 * time.Second

// NATS describes an outside NATS.
type NATS struct {
	// URL is one address, or several with commas between. It may hold a secret, so it is never logged.
	URL string
	// Creds, CA, Cert and Key are files, which are read again for each connection.
	Creds, CA, Cert, Key string
	// Replicas is how many servers keep the stream. With 0 it is one for a new stream, and an old one stays as it is.
	Replicas int
	// Name sets apart two databases of which one is a block-for-block copy of the other.
	Name string
}

// addresses returns the addresses without their credentials, and the first credentials that any of them has.
func (n NATS) addresses() (plain []string, user *url.Userinfo, err error) {
	for i, given := range strings.Split(n.URL, ",") {
		address, err := url.Parse(strings.TrimSpace(given))
		// The parser's own error would quote the password.
		if err != nil || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, address.Scheme) || address.Host == "" ||
			strings.Contains(address.Path+address.RawQuery+address.Fragment, "@") {
			return nil, nil, fmt.Errorf("--nats-url: address %d is not like nats://user:password@host:4222; percent-encode a password's punctuation", i+1)
		}
		if user == nil {
			user = address.User
		} else if address.User != nil && address.User.String() != user.String() {
			return nil, nil, errors.New("--nats-url: the addresses have different credentials; give them once, in the first")
		}
		address.User = nil
		plain = append(plain, address.String())
	}
	return plain, user, nil
}

// dialling returns where to connect, and how.
func (n NATS) dialling() (addresses string, options []nats.Option, err error) {
	plain, user, err := n.addresses()
	if err != nil {
		return "", nil, err
	}
	options = []nats.Option{nats.PingInterval(pingEvery), nats.FlusherTimeout(2 * pingEvery)}
	if password, given := user.Password(); given {
		options = append(options, nats.UserInfo(user.Username(), password))
	} else if user != nil {
		options = append(options, nats.Token(user.Username()))
	}
	if n.Creds != "" {
		options = append(options, nats.UserCredentials(n.Creds))
	}
	if n.CA != "" {
		options = append(options, nats.RootCAs(n.CA))
	}
	if n.Cert != "" {
		options = append(options, nats.ClientCert(n.Cert, n.Key))
	}
	return strings.Join(plain, ","), options, nil
}

// watchConnection keeps the connection's state, and logs its troubles: the first few reasons, each once a minute.
func (b *bus) watchConnection() []nats.Option {
	const mostReasons = 8
	var reasons []string // The client runs its callbacks one at a time.
	var since time.Time
	report := func(_ *nats.Conn, err error) {
		if time.Since(since) > time.Minute {
			reasons, since = nil, time.Now()
		}
		if err != nil && len(reasons) < mostReasons && !slices.Contains(reasons, err.Error()) {
			reasons = append(reasons, err.Error())
			slog.Warn("NATS is out of reach or refuses this process, which keeps trying", "error", err)
		}
	}
	connected := func(conn *nats.Conn) {
		b.connections.Add(1)
		if b.up.Store(true); b.embedded == nil {
			slog.Info("connected to NATS", "server", conn.ConnectedAddr(), "stream", b.name)
		}
	}
	return []nats.Option{
		nats.ConnectHandler(connected), nats.ReconnectHandler(connected), nats.ReconnectErrHandler(report),
		nats.DisconnectErrHandler(func(conn *nats.Conn, err error) { b.up.Store(false); report(conn, err) }),
		nats.ErrorHandler(func(conn *nats.Conn, _ *nats.Subscription, err error) { report(conn, err) }),
	}
}

func (b *bus) connected() int64 {
	if b.up.Load() {
		return 1
	}
	return 0
}
