package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
)

var (
	postgresReady = regexp.MustCompile(`ready to accept connections`)
	redisReady    = regexp.MustCompile(`Ready to accept connections`)
)

// findPostgres returns the folder of PostgreSQL's programs.
func findPostgres() (string, error) {
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		candidates = append(candidates, onPath)
	}
	if len(candidates) == 0 {
		return "", errors.New(`PostgreSQL is missing: run "apt-get install postgresql", or leave postgres out of -peers`)
	}
	return filepath.Dir(candidates[len(candidates)-1]), nil
}

func findRedis() (string, error) {
	program, err := exec.LookPath("redis-server")
	if err != nil {
		return "", errors.New(`redis-server is missing: run "apt-get install redis-server", or leave redis out of -peers`)
	}
	return program, nil
}

func startPostgres(data string) (*process, string, error) {
	programs, missing := findPostgres()
	port, err := freePort()
	if err := errors.Join(missing, err); err != nil {
		return nil, "", err
	}
	// PostgreSQL refuses to be root, so root runs it as nobody.
	var prefix []string
	if os.Geteuid() == 0 {
		const nobody = 65534
		if err := errors.Join(os.Chmod(filepath.Dir(data), 0o711), os.Chown(data, nobody, nobody)); err != nil {
			return nil, "", err
		}
		prefix = []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
	}
	command := func(program string, arguments ...string) *exec.Cmd {
		words := append(append(prefix, filepath.Join(programs, program), "-D", data), arguments...)
		c := exec.Command(words[0], words[1:]...)
		c.Dir = data
		return c
	}
	if output, err := command("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale").CombinedOutput(); err != nil {
		return nil, "", fmt.Errorf("initdb (under root, the user nobody must be able to reach -dir): %w: %s", err, output)
	}
	running, _, err := launch(command("postgres", "-h", "127.0.0.1", "-p", port, "-c", "unix_socket_directories=",
		"-c", "fsync=on", "-c", "synchronous_commit=on", "-c", "shared_buffers=512MB", "-c", "max_wal_size=4GB"),
		filepath.Dir(data), postgresReady, syscall.SIGQUIT)
	return running, "postgres://postgres@127.0.0.1:" + port + "/postgres?sslmode=disable", err
}

// startRedis spares it snapshots and rewrites of its log, which would also run during the other peers' turns.
func startRedis(data string) (*process, string, error) {
	program, missing := findRedis()
	port, err := freePort()
	if err := errors.Join(missing, err); err != nil {
		return nil, "", err
	}
	running, _, err := launch(exec.Command(program, "--bind", "127.0.0.1", "--port", port, "--dir", data,
		"--appendonly", "yes", "--appendfsync", "always", "--save", "", "--auto-aof-rewrite-percentage", "0"),
		filepath.Dir(data), redisReady, os.Kill)
	return running, "127.0.0.1:" + port, err
}
