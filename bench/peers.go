package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	hansardCreated  = regexp.MustCompile(`(?s)Console: http://(\S+)/.*Operator key:\s+(\S+).*Tenant key \(default\):\s+(\S+)\n`)
	hansardReopened = regexp.MustCompile(`Console: http://(\S+)/()()`)
	thinReady       = regexp.MustCompile(`listening on (\S+)()()\n`)
)

// peer is a program that serves some of Hansard's routes.
type peer struct {
	name string
	// command lacks only its last argument: the data folder, or the address of the database.
	command []string
	// ready matches what it prints at its start: its address, and its operator and tenant keys if it has them.
	ready *regexp.Regexp
	// database is set if the peer has a database server behind it.
	database func(data string) (running *process, address string, err error)
}

// buildHansard builds it from the folder above.
func buildHansard(folder string) (peer, error) {
	binary := filepath.Join(folder, "hansard")
	return peer{name: "Hansard", command: []string{binary, "serve", "--addr=127.0.0.1:0", "--data"}, ready: hansardCreated},
		goBuild(folder, "-C", "..", "-o", binary, "./cmd/hansard")
}

// buildFTS5 builds this program again, with the tag that puts FTS5 into SQLite.
func buildFTS5(folder string) (peer, error) {
	binary := filepath.Join(folder, "bench-fts5")
	return thinPeer("FTS5", binary, "fts5"), goBuild(folder, "-tags", "sqlite_fts5", "-o", binary, ".")
}

func goBuild(folder string, arguments ...string) error {
	command := exec.CommandContext(interrupted, "go", append([]string{"build"}, arguments...)...)
	command.Env = append(os.Environ(), "GOTMPDIR="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s (run this in the bench folder): %w: %s", command, err, output)
	}
	return nil
}

func thinPeer(name, binary, kind string) peer {
	return peer{name: name, command: []string{binary, "-serve", kind, "-source"}, ready: thinReady}
}

// choosePeers returns the peers that -peers names, or says what to install for them.
func choosePeers(value string) (peers []peer, err error) {
	kinds, err := choose(value, []string{"plain", "postgres", "redis"}, func(kind string) string { return kind })
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		p := thinPeer(plainName, self, kind)
		switch kind {
		case "postgres":
			p.name, p.database = postgresName, startPostgres
			_, err = findPostgres()
		case "redis":
			p.name, p.database = redisName, startRedis
			_, err = findRedis()
		}
		if err != nil {
			return nil, err
		}
		peers = append(peers, p)
	}
	return peers, nil
}

// with returns the peer with more arguments.
func (p peer) with(arguments ...string) peer {
	p.command = slices.Insert(slices.Clone(p.command), len(p.command)-1, arguments...)
	return p
}

// start runs the peer on an empty store, which stop removes.
func (p peer) start(folder string) (server, error) {
	data, err := os.MkdirTemp(folder, "data-")
	if err != nil {
		return server{}, err
	}
	source, stopDatabase := data, func() {}
	if p.database != nil {
		database, address, err := p.database(data)
		if err != nil {
			return server{}, err
		}
		source, stopDatabase = address, database.kill
	}
	s, err := p.open(folder, source)
	if err != nil {
		stopDatabase()
		return s, err
	}
	s.stop = func() {
		s.kill()
		stopDatabase()
		_ = os.RemoveAll(data)
	}
	return s, nil
}

// open runs the peer on a store that outlasts it. Its log goes in the folder.
func (p peer) open(folder, source string) (server, error) {
	running, printed, err := launch(exec.Command(p.command[0], append(slices.Clone(p.command[1:]), source)...), folder, p.ready, os.Kill)
	if err != nil {
		return server{}, err
	}
	return server{process: running, address: printed[0], operatorKey: printed[1], key: printed[2], stop: running.kill}, nil
}

// keys are what Hansard prints only at a store's first start.
type keys struct{ Operator, Tenant string }

// reopen runs Hansard on a store that it has made before.
func (p peer) reopen(folder, data string, k keys) (server, error) {
	p.ready = hansardReopened
	s, err := p.open(folder, data)
	s.operatorKey, s.key = k.Operator, k.Tenant
	return s, err
}
