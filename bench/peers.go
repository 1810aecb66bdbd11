package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// peer is a program that serves Hansard's routes for appending and reading messages.
type peer struct {
	name    string
	command func(data string) *exec.Cmd
	// ready matches what it prints at its start: its address, and its operator and tenant keys if it has them.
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
		ready: regexp.MustCompile(`(?s)Console: http://(\S+)/.*Operator key:\s+(\S+).*Tenant key \(default\):\s+(\S+)\n`),
	}, {
		name:    "plain",
		command: func(data string) *exec.Cmd { return exec.Command(self, "-serve-plain", data) },
		ready:   regexp.MustCompile(`listening on (\S+)()()\n`),
	}}, err
}

// with returns the peer with more arguments.
func (p peer) with(arguments ...string) peer {
	plain := p.command
	p.command = func(data string) *exec.Cmd {
		command := plain(data)
		command.Args = append(command.Args, arguments...)
		return command
	}
	return p
}

// server is a peer that is running.
type server struct {
	address, operatorKey, key string
	// user is whom call acts for.
	user string
	pid  int
	stop func()
}

func (p peer) start(folder string) (s server, err error) {
	data, err := os.MkdirTemp(folder, "data-")
	if err != nil {
		return s, err
	}
	command := p.command(data)
	log, err := os.Create(filepath.Join(data, "log"))
	if err != nil {
		return s, err
	}
	defer log.Close()
	command.Stderr, command.Env = log, []string{} // No HANSARD_ setting may reach it.
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return s, err
	}
	s.pid = command.Process.Pid
	s.stop = func() { _, _, _ = command.Process.Kill(), command.Wait(), os.RemoveAll(data) }
	printed := ""
	for lines := bufio.NewScanner(output); lines.Scan(); {
		printed += lines.Text() + "\n"
		if match := p.ready.FindStringSubmatch(printed); match != nil {
			s.address, s.operatorKey, s.key = match[1], match[2], match[3]
			return s, nil
		}
	}
	cause, _ := os.ReadFile(log.Name())
	s.stop()
	return s, fmt.Errorf("it ended before it was ready: %s", cause)
}

func (s server) as(user string) server {
	s.user = user
	return s
}

// settle waits for Hansard's workers, so that one workload's backlog is not charged to the next.
func (s server) settle() error {
	for pending := len(s.key); pending > 0; time.Sleep(20 * time.Millisecond) {
		var status struct{ Pending int }
		body, err := s.call(s.key, http.MethodGet, "/v1/status", "")
		if err := errors.Join(err, json.Unmarshal(body, &status)); err != nil {
			return err
		}
		pending = status.Pending
	}
	return nil
}

// call is for the requests that are not measured under load.
func (s server) call(key, method, path, body string) ([]byte, error) {
	return s.send(key, method, path, strings.NewReader(body))
}

func (s server) send(key, method, path string, body io.Reader) ([]byte, error) {
	request, err := http.NewRequest(method, "http://"+s.address+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + key}, "Hansard-User": {cmp.Or(s.user, "u0")}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s %s: %s", method, path, reply)
	}
	return reply, err
}
