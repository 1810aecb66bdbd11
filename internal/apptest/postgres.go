package apptest

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// databaseVariable holds the URL of a server on which tests may create databases, or "none".
const databaseVariable = "HANSARD_TEST_POSTGRES"

type cluster struct {
	url  url.URL
	stop func()
	pool pool
}

// findPostgres returns the server that the environment names, or else starts
// one from the programs installed here. With neither it returns nil.
func findPostgres() (*cluster, error) {
	switch given := os.Getenv(databaseVariable); given {
	case "none":
		return nil, nil
	case "":
	default:
		address, err := url.Parse(given)
		if err != nil {
			return nil, err
		}
		return &cluster{url: *address, stop: func() {}}, nil
	}
	programs := postgresPrograms()
	if programs == "" {
		return nil, nil
	}
	// No test stops this server, so none could tell whether it syncs. Those of faults start their own.
	server, err := newPostgres(programs, nil, "-c fsync=off -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0")
	if err != nil {
		return nil, err
	}
	return &server.cluster, nil
}

// FreeAddress returns a local address on which nothing listens.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// DatabaseURL returns an empty PostgreSQL database that lasts until the test
// ends. In the pass on SQLite it returns "".
func DatabaseURL(t testing.TB) string {
	t.Helper()
	if postgres == nil {
		return ""
	}
	t.Log("on PostgreSQL")
	return postgres.newDatabase(t, "template1")
}

// CloneDatabase copies a database that no one is connected to.
func CloneDatabase(t testing.TB, databaseURL string) string {
	t.Helper()
	address, err := url.Parse(databaseURL)
	Must(t, err)
	return postgres.newDatabase(t, address.Path[1:])
}

func (c *cluster) newDatabase(t testing.TB, template string) string {
	t.Helper()
	name := c.create(t, template)
	t.Cleanup(func() { Must(t, c.drop(name)) })
	return c.urlOf(name)
}

func (c *cluster) create(t testing.TB, template string) (name string) {
	t.Helper()
	name = "hansard_test_" + strings.ToLower(rand.Text())
	Must(t, c.exec("CREATE DATABASE "+name+" TEMPLATE "+template))
	return name
}

func (c *cluster) drop(name string) error { return c.exec("DROP DATABASE " + name + " WITH (FORCE)") }

func (c *cluster) urlOf(name string) string {
	address := c.url
	address.Path = "/" + name
	return address.String()
}

func (c *cluster) exec(statement string) error {
	ctx := context.Background()
	connection, err := pgx.Connect(ctx, c.url.String())
	if err != nil {
		return err
	}
	defer connection.Close(ctx)
	_, err = connection.Exec(ctx, statement)
	return err
}
