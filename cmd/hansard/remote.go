package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/hansard-db/hansard/client"
)

// remote is a running server, as the client commands reach it.
type remote struct {
	URL  string `name:"url" default:"http://127.0.0.1:8420" help:"The server's address."`
	Key  string `placeholder:"KEY" help:"The credential."`
	JSON bool   `name:"json" help:"Print the server's JSON, for scripts."`
}

// userRemote is a remote that acts for one user.
type userRemote struct {
	Remote remote `embed:""`
	User   string `placeholder:"ID" help:"The user to act for, with a tenant key."`
}

var (
	errNoCredential = errors.New("there is no credential; pass --key, or set HANSARD_KEY to a key that the first \"hansard serve\" printed")
	errNoUser       = errors.New("a tenant key must name the user it acts for; pass --user, or use a user's key")
)

func (r remote) address() string {
	if !strings.Contains(r.URL, "://") {
		return "http://" + strings.TrimRight(r.URL, "/")
	}
	return strings.TrimRight(r.URL, "/")
}

func (r remote) connect(user string, config client.Config) (*client.Client, error) {
	if strings.TrimSpace(r.Key) == "" {
		return nil, errNoCredential
	}
	config.URL, config.Key = r.address(), r.Key
	connected, err := client.New(config)
	if err != nil {
		return nil, fmt.Errorf("--url or --key: %w", err)
	}
	return connected.As(user), nil
}

// explain names the flag that would cure a client's error.
func (r remote) explain(err error) error {
	refused, isRefusal := errors.AsType[*client.Error](err)
	failure, isNetwork := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
	case errors.Is(err, client.ErrUncertain) && isNetwork:
		return fmt.Errorf("no answer from %s (%w); %w", r.URL, failure.Err, client.ErrUncertain)
	case isNetwork:
		return fmt.Errorf("no answer from %s (%w); start \"hansard serve\", or check --url", r.URL, failure.Err)
	case isRefusal && refused.Code == "":
		return fmt.Errorf("%s: %w; check --url", r.URL, err)
	case isRefusal && refused.Field == "Hansard-User" && strings.Contains(refused.Message, "is missing"):
		return errNoUser
	}
	return err
}

// printable keeps users' text on one line, and from controlling the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
