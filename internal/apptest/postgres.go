package apptest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// databaseVariable holds the URL of a server on which tests may create databases, or "none".
const databaseVariable = "HANSARD_TEST_POSTGRES"

type cluster struct {
	url  url.URL
	stop func()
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
		return &cluster{*address, func() {}}, nil
	}
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		candidates = append(candidates, onPath)
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	return startPostgres(filepath.Dir(candidates[len(candidates)-1]))
}

func startPostgres(programs string) (*cluster, error) {
	folder, err := os.MkdirTemp("", "hansard-postgres-")
	if err != nil {
		return nil, err
	}
	run := func(program string, arguments ...string) error {
		return runUnprivileged(folder, append([]string{filepath.Join(programs, program), "-D", "data"}, arguments...))
	}
	address, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(address)
	if err := run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"); err != nil {
		return nil, err
	}
	settings := "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c max_connections=400"
	if err := run("pg_ctl", "start", "-w", "-l", "log", "-o", settings); err != nil {
		return nil, err
	}
	stop := func() {
		_ = run("pg_ctl", "stop", "-m", "immediate")
		_ = os.RemoveAll(folder)
	}
	return &cluster{url.URL{Scheme: "postgres", User: url.User("postgres"), Host: address, Path: "/postgres"}, stop}, nil
}

// runUnprivileged runs a command in a folder. PostgreSQL refuses to be root, so root runs it as nobody.
func runUnprivileged(folder string, command []string) error {
	if os.Geteuid() == 0 {
		const nobody = 65534
		if err := os.Chown(folder, nobody, nobody); err != nil {
			return err
		}
		command = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command...)
	}
	process := exec.Command(command[0], command[1:]...)
	process.Dir = folder
	if output, err := process.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", process, err, output)
	}
	return nil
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
	name, address := "hansard_test_"+strings.ToLower(rand.Text()), postgres.url
	Must(t, postgres.exec("CREATE DATABASE "+name))
	t.Cleanup(func() { Must(t, postgres.exec("DROP DATABASE "+name+" WITH (FORCE)")) })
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
