package apptest

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Program is the path of the binary that MainBuilt has built.
var Program string

// MainBuilt builds the binary, and runs a package's tests once.
func MainBuilt(m *testing.M) int {
	folder, err := os.MkdirTemp("", "hansard-bin-")
	if err != nil {
		fmt.Println("FAIL:", err)
		return 1
	}
	defer os.RemoveAll(folder)
	Program = filepath.Join(folder, "hansard")
	build := exec.Command("go", "build", "-o", Program, "./cmd/hansard")
	build.Dir = Root()
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Printf("FAIL: go build: %v: %s", err, output)
		return 1
	}
	return m.Run()
}

// Process is a program that runs until the test ends.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	ended   chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// Launch starts a command, and collects what it prints.
func Launch(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, command: command, ended: make(chan struct{})}
	command.Stdout, command.Stderr = p, p
	Must(t, command.Start())
	go func() { _ = command.Wait(); close(p.ended) }()
	t.Cleanup(func() { p.End(syscall.SIGKILL) })
	return p
}

// Write takes the process's output.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

// Output is what the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// End sends a signal, and returns the exit code.
func (p *Process) End(signal syscall.Signal) int {
	_ = p.command.Process.Signal(signal) // It fails only for a process that has ended.
	<-p.ended
	return p.command.ProcessState.ExitCode()
}

// Printed waits for a whole line that matches a pattern, and returns the pattern's last group.
func (p *Process) Printed(pattern string) (group string) {
	p.t.Helper()
	line := regexp.MustCompile(pattern + `.*\n`)
	Eventually(p.t, "it prints "+pattern, func() bool {
		ended := false
		select {
		case <-p.ended:
			ended = true
		default:
		}
		match := line.FindStringSubmatch(p.Output())
		if match != nil {
			group = match[len(match)-1]
		} else if ended {
			p.t.Fatalf("it ended without printing %s: %.5000s", pattern, p.Output())
		}
		return match != nil
	})
	return group
}

// Served is the built binary, serving a new SQLite store.
type Served struct {
	*Process
	// TenantKey is of the tenant "default", and UserKey of its user "me".
	URL, TenantKey, UserKey string
}

// Serve runs "hansard serve" until the test ends. Its operator key is OperatorKey.
func Serve(t testing.TB, flags ...string) Served {
	t.Helper()
	always := []string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--operator-key", OperatorKey}
	p := Launch(t, exec.Command(Program, append(always, flags...)...))
	t.Cleanup(func() {
		if strings.Contains(p.Output(), "level=ERROR") || strings.Contains(p.Output(), `"level":"ERROR"`) {
			t.Errorf("the server logged an error: %.5000s", p.Output())
		}
	})
	return Served{p, p.Printed(`Console: (http://[^/\s]+)/`), p.Printed(`Tenant key.*:\s+(hsd_\S+)`), p.Printed(`User key.*:\s+(hsd_\S+)`)}
}

// As returns a client that acts for a user with the tenant's key.
func (s Served) As(user string) Client {
	return NewClient(s.t, s.URL, s.TenantKey).Header("Hansard-User", url.PathEscape(user))
}

// Environment tells another program where the server is, and gives it both keys.
func (s Served) Environment() []string {
	return []string{"HANSARD_URL=" + s.URL, "HANSARD_KEY=" + s.UserKey, "HANSARD_TENANT_KEY=" + s.TenantKey}
}

// Run runs a command in a folder of the project, with more variables, and wants it to succeed. It returns what it printed.
func Run(t testing.TB, folder string, environment []string, name string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, arguments...)
	if command.Dir = folder; !filepath.IsAbs(folder) {
		command.Dir = filepath.Join(Root(), folder)
	}
	command.Env = slices.Concat(os.Environ(), environment)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.20000s", name, strings.Join(arguments, " "), err, output)
	}
	return string(output)
}

// NeedsPackages skips a test, or in CI fails it, unless npm has installed a folder's packages.
func NeedsPackages(t testing.TB, folder string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(Root(), folder, "node_modules")); err != nil {
		Missing(t, "npm ci --prefix "+folder)
	}
}
