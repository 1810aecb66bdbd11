package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"
)

// peer is a program that serves Hansard's routes for appending and reading messages.
type peer struct {
	name    string
	command func(data string) *exec.Cmd
	// ready matches what it prints at its start: its address and then, if it has one, its key.
	ready *regexp.Regexp
}

// buildPeers returns Hansard, built from the folder above, and then the plain build.
func buildPeers(folder string) ([]peer, error) {
	binary := filepath.Join(folder, "hansard")
	if output, err := exec.Command("go", "build", "-C", "..", "-o", binary, "./cmd/hansard").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("build Hansard (run this in the bench folder): %w: %s", err, output)
	}
	self, err := os.Executable()
	return []peer{{
		name: "Hansard",
		command: func(data string) *exec.Cmd {
			return exec.Command(binary, "serve", "--addr=127.0.0.1:0", "--data", data)
		},
		ready: regexp.MustCompile(`(?s)Console: http://(\S+)/.*Tenant key \(default\):\s+(\S+)\n`),
	}, {
		name:    "plain",
		command: func(data string) *exec.Cmd { return exec.Command(self, "-serve-plain", data) },
		ready:   regexp.MustCompile(`listening on (\S+)()\n`),
	}}, err
}

// server is a peer that is running.
type server struct {
	address, key string
	stop         func()
}

func (p peer) start(folder string) (s server, err error) {
	data, err := os.MkdirTemp(folder, "data-")
	if err != nil {
		return s, err
	}
	command := p.command(data)
	command.Stderr, command.Env = os.Stderr, []string{} // No HANSARD_ setting may reach it.
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return s, err
	}
	s.stop = func() { _, _, _ = command.Process.Kill(), command.Wait(), os.RemoveAll(data) }
	printed := ""
	for lines := bufio.NewScanner(output); lines.Scan(); {
		printed += lines.Text() + "\n"
		if match := p.ready.FindStringSubmatch(printed); match != nil {
			s.address, s.key = match[1], match[2]
			return s, nil
		}
	}
	s.stop()
	return s, errors.New("it ended before it was ready")
}

// settle waits for Hansard's workers, so that one workload's backlog is not charged to the next.
func (s server) settle() error {
	for pending := len(s.key); pending > 0; time.Sleep(20 * time.Millisecond) {
		request, err := http.NewRequest(http.MethodGet, "http://"+s.address+"/v1/status", nil)
		if err != nil {
			return err
		}
		request.Header.Set("Authorization", "Bearer "+s.key)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		var status struct{ Pending int }
		if err := errors.Join(json.NewDecoder(response.Body).Decode(&status), response.Body.Close()); err != nil {
			return err
		}
		pending = status.Pending
	}
	return nil
}
