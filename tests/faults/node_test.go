package faults

import (
	"bytes"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// deployment is the settings that some processes share. Without any, it is SQLite and the embedded NATS.
type deployment struct {
	t           *testing.T
	environment []string
	// data is the folder of the one process. Without it, each has its own.
	data string

	databaseURL, blobURL string
}

func onSQLite(t *testing.T) deployment { return deployment{t: t, data: t.TempDir()} }

func onCluster(t *testing.T, databaseURL string, nats *natsCluster) deployment {
	d := deployment{t: t, databaseURL: databaseURL, blobURL: apptest.StartS3(t)}
	d.environment = append(nats.environment(), "HANSARD_DATABASE_URL="+d.databaseURL, "HANSARD_BLOB_URL="+d.blobURL)
	return d
}

func (d deployment) withFolder() deployment {
	if d.data == "" {
		d.data = d.t.TempDir()
	}
	return d
}

// run runs a command such as "check" on the store, and wants it to succeed.
func (d deployment) run(command string) {
	d.t.Helper()
	apptest.Run(d.t, ".", append(slices.Clip(d.environment), "HANSARD_DATA="+d.withFolder().data), apptest.Program, command)
}

// node is a server or a worker, which keeps its folder from one life to the next.
type node struct {
	deployment
	arguments []string
	process   *apptest.Process
	address   atomic.Pointer[string]
}

func (d deployment) server(flags ...string) *node {
	return &node{deployment: d.withFolder(), arguments: append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)}
}

func (d deployment) worker() *node {
	return &node{deployment: d.withFolder(), arguments: []string{"worker", "--monitor-addr", "127.0.0.1:0"}}
}

// command returns how to start the node, under a wrapper such as strace.
func (n *node) command(wrapper ...string) *exec.Cmd {
	all := slices.Concat(wrapper, []string{apptest.Program}, n.arguments, []string{"--data", n.data, "--operator-key", apptest.OperatorKey, "--log-level", "warn"})
	command := exec.Command(all[0], all[1:]...)
	command.Env = n.environment
	return command
}

func (n *node) launch(wrapper ...string) { n.process = apptest.Launch(n.t, n.command(wrapper...)) }

var greeting = regexp.MustCompile(`(?:Console|Health): (http://[^/\s]+)/`)

func (n *node) await() *node {
	n.t.Helper()
	n.address.Store(new(n.process.Printed(greeting.String())))
	return n
}

// noteAddress is await for a node that may die first, and does not wait.
func (n *node) noteAddress() {
	if match := greeting.FindStringSubmatch(n.process.Output()); match != nil {
		n.address.Store(&match[1])
	}
}

func (n *node) start(wrapper ...string) *node {
	n.t.Helper()
	n.launch(wrapper...)
	return n.await()
}

func (n *node) url() string { return *n.address.Load() }

func (n *node) tenantKey() string { return n.process.Printed(`Tenant key.*:\s+(hsd_\S+)`) }

func (n *node) with(credential string) apptest.Client {
	return apptest.NewClient(n.t, n.url(), credential)
}

// kill wants the node to have been alive, and to have logged no secret and no fault of its own.
func (n *node) kill() {
	n.t.Helper()
	if code := n.process.End(syscall.SIGKILL); code != -1 {
		n.t.Fatalf("it had ended by itself, with %d: %s", code, n.process.Output())
	}
	for line := range strings.Lines(n.process.Output()) {
		if strings.Contains(line, natsPassword) || strings.Contains(line, "level=ERROR") && !strings.Contains(line, "database_unreachable") {
			n.t.Errorf("%s logged: %s", n.arguments[0], line)
		}
	}
}

var stepTaken = regexp.MustCompile(`hansard_worker_steps_total\{result="ok"`)

// hasWorked reports whether the node has taken a worker's step since it started.
func (n *node) hasWorked() bool {
	return stepTaken.Match(n.with(apptest.OperatorKey).Get("/metrics").Want(200).Body)
}

// settle waits until the workers have done all of a tenant's work.
func settle(t *testing.T, tenant apptest.Client) {
	t.Helper()
	apptest.Eventually(t, "the workers have no backlog", func() bool { return tenant.Get("/v1/status").Want(200).Int("pending") == 0 })
}

// strace returns the start of a command under which a program stays the test's own child.
func strace(t *testing.T, options ...string) []string {
	t.Helper()
	wrapper := []string{"strace", "--daemonize", "--follow-forks", "--seccomp-bpf", "-qq", "--signal=none"}
	if output, err := exec.Command(wrapper[0], append(wrapper[1:], "--trace=chdir", "true")...).CombinedOutput(); err != nil || len(output) > 0 {
		apptest.Missing(t, "strace, and leave to trace: "+string(output))
	}
	return append(wrapper, options...)
}

// The timeout only ends a test that would hang.
var plainClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}, Timeout: time.Minute}

// send makes a request that may fail in any way.
func send(method, url string, header http.Header, body []byte) (status int, reply []byte, err error) {
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	// Without GetBody net/http sends nothing twice by itself, so the caller sees each attempt.
	if request.GetBody = nil; header != nil {
		request.Header = header
	}
	response, err := plainClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}
