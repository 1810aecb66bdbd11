package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// binary is the program as "go install" makes it. Each test runs it in a folder of its own.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "hansard-bin-")
	if err == nil {
		binary, err = install(folder)
	}
	code := 1
	if err == nil {
		code = apptest.Main(m)
	} else {
		fmt.Println("FAIL:", err)
	}
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

func install(folder string, environment ...string) (string, error) {
	command := exec.Command("go", "install", ".")
	command.Env = slices.Concat(os.Environ(), environment, []string{"GOBIN=" + folder})
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go install: %w: %s", err, output)
	}
	return filepath.Join(folder, "hansard"), nil
}

// shell is a working folder and an environment to run the program in.
type shell struct {
	t           *testing.T
	program     string
	folder      string
	databaseURL string
	environment []string
}

func newShell(t *testing.T) shell {
	t.Parallel()
	s := shell{t: t, program: binary, folder: t.TempDir(), databaseURL: apptest.DatabaseURL(t)}
	return s.with("HANSARD_ADDR=127.0.0.1:0", "HANSARD_DATABASE_URL="+s.databaseURL)
}

func (s shell) with(variables ...string) shell {
	s.environment = slices.Concat(s.environment, variables)
	return s
}

func (s shell) data() string { return filepath.Join(s.folder, "hansard-data") }

// output is what a process has printed so far.
type output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}

type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr output
	ended          chan struct{}
}

func (s shell) start(arguments ...string) *process {
	s.t.Helper()
	p := &process{t: s.t, command: exec.Command(s.program, arguments...), ended: make(chan struct{})}
	p.command.Dir, p.command.Env, p.command.Stdout, p.command.Stderr = s.folder, s.environment, &p.stdout, &p.stderr
	apptest.Must(s.t, p.command.Start())
	go func() { _ = p.command.Wait(); close(p.ended) }()
	s.t.Cleanup(func() { p.end(syscall.SIGKILL) })
	return p
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// wait returns the exit code.
func (p *process) wait() int {
	p.t.Helper()
	apptest.Eventually(p.t, p.command.String()+" ends", p.hasEnded)
	return p.command.ProcessState.ExitCode()
}

func (p *process) signal(signal syscall.Signal) {
	if err := p.command.Process.Signal(signal); !errors.Is(err, os.ErrProcessDone) {
		apptest.Must(p.t, err)
	}
}

func (p *process) end(signal syscall.Signal) int {
	p.signal(signal)
	return p.wait()
}

// printed waits for a line that matches a pattern, and returns the pattern's group.
func (p *process) printed(pattern string) (group string) {
	p.t.Helper()
	line := regexp.MustCompile(pattern + `.*\n`)
	apptest.Eventually(p.t, "it prints "+pattern, func() bool {
		ended, match := p.hasEnded(), line.FindStringSubmatch(p.stdout.String())
		if match != nil {
			group = match[len(match)-1]
		} else if ended {
			p.t.Fatalf("it ended without printing %s: %s%s", pattern, &p.stdout, &p.stderr)
		}
		return match != nil
	})
	return group
}

// run wants a command to succeed, and returns its standard output.
func (s shell) run(arguments ...string) string {
	s.t.Helper()
	p := s.start(arguments...)
	if code := p.wait(); code != 0 {
		s.t.Fatalf("%v ended with %d: %s%s", arguments, code, &p.stdout, &p.stderr)
	}
	return strings.TrimSpace(p.stdout.String())
}

// fails wants a command to fail, and to give a cause.
func (s shell) fails(cause string, arguments ...string) (complaint string) {
	s.t.Helper()
	p := s.start(arguments...)
	if p.wait() == 0 || !strings.Contains(p.stderr.String(), cause) {
		s.t.Errorf("%v must fail with %q, and printed: %s%s", arguments, cause, &p.stdout, &p.stderr)
	}
	return p.stderr.String()
}

type server struct {
	*process
	url string
}

func (s shell) serve(flags ...string) server {
	s.t.Helper()
	p := s.start(append([]string{"serve"}, flags...)...)
	return server{p, p.printed(`Console: (\S+)/`)}
}

func (s server) key(label string) string { return s.printed(label + `.*:\s+(hsd_\S+)`) }

func (s server) client(key string) apptest.Client { return apptest.NewClient(s.t, s.url, key) }

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in: %s", want, text)
		}
	}
}
