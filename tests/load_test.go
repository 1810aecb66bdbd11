package tests

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/chat"
)

// rawCall is a request that a test sends and reads by hand.
type rawCall struct {
	net.Conn
	t       *testing.T
	replies *bufio.Reader
}

func dial(t *testing.T, app *apptest.App, request, headers string) rawCall {
	connection, err := net.Dial("tcp", strings.TrimPrefix(app.URL, "http://"))
	apptest.Must(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "%s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\n%s\r\n", request, tokenOf(app, "ana"), headers)
	apptest.Must(t, err)
	return rawCall{connection, t, bufio.NewReader(connection)}
}

func (c rawCall) reply() (status int, body string, whole bool) {
	response, err := http.ReadResponse(c.replies, nil)
	apptest.Must(c.t, err)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	return response.StatusCode, string(read), err == nil
}

func metric(app *apptest.App, line string) int {
	found := regexp.MustCompile(regexp.QuoteMeta(line) + ` (\d+)`).FindSubmatch(app.Operator().Get("/metrics").Want(200).Body)
	if found == nil {
		return 0
	}
	figure, _ := strconv.Atoi(string(found[1]))
	return figure
}

func wantUnavailable(t *testing.T, reply apptest.Reply, cause string) {
	t.Helper()
	reply.Want(503).Has(`{"error":{"code":"unavailable"}}`).Says(cause)
	equal(t, "it has a Retry-After", reply.Header.Get("Retry-After") != "", true)
}

func TestATenantPastItsShareIsTurnedAwayAndOthersAreNot(t *testing.T) {
	app, ana := start(t, func(c *apptest.Config) { c.Limits.Requests = 8 })
	other := app.As("other", "ben")
	var held []rawCall
	for i := range 4 {
		if i == 3 {
			wantUnavailable(t, ana.Post(create, object{"role": "user", "content": strings.Repeat("x", 260<<10)}), "overloaded")
		}
		held = append(held, dial(t, app, "POST "+create, fmt.Sprintf("Content-Length: %d\r\nExpect: 100-continue\r\n", len(aMessage))))
		status, _, _ := held[i].reply()
		equal(t, "the server waits for the body", status, 100)
	}
	wantUnavailable(t, ana.Get("/v1/conversations"), "overloaded")
	say(other, "c", "m", "served")
	app.With("").Get("/readyz").Want(200)
	equal(t, "refusals counted", metric(app, `hansard_troubles_total{trouble="overloaded"}`), 2)
	for _, call := range held {
		_, _ = io.WriteString(call, aMessage)
		status, _, _ := call.reply()
		equal(t, "a request that was let in", status, 201)
	}
	ana.Get(conversation).Has(`{"message_count":4}`)
}

// blockWrites holds a lock that ana's writes need, until the function that it returns is called.
func blockWrites(t *testing.T, app *apptest.App) (release func()) {
	lock, err := apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL).Begin()
	apptest.Must(t, err)
	_, err = lock.Exec(`UPDATE users SET bytes = bytes WHERE name = 'ana'`)
	apptest.Must(t, err)
	return func() { apptest.Must(t, lock.Rollback()) }
}

func TestAWriteThatGetsNoTurnIsRefusedAndNeverStored(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers, func(c *apptest.Config) { c.Limits.QueueTime = chat.Second / 2 })
	say(ana, "c", "first", "x")
	var once sync.Once
	release := blockWrites(t, app)
	statuses := race(40, func(int) apptest.Reply {
		reply := ana.Post(messages, aMessage)
		once.Do(release)
		return reply
	})
	equal(t, "some are refused and the rest stored", statuses[503] > 0 && statuses[503]+statuses[201] == 40, true)
	equal(t, "messages", ana.Get(conversation).Int("message_count"), 1+statuses[201])
}

func TestATenantsWriteDoesNotWaitBehindAnothersFlood(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	app, ana := start(t, apptest.NoWorkers)
	const writes, flood = `hansard_database_transactions_total{kind="write"}`, 60
	other := app.As("other", "ben")
	say(ana, "c", "first", "x")
	before, release := metric(app, writes), blockWrites(t, app)
	var calls sync.WaitGroup
	for i := range flood + 1 {
		c, id := ana, fmt.Sprint("flood", i)
		if i == flood {
			apptest.Eventually(t, "the flood is queued", func() bool { return metric(app, writes) == before+flood })
			c, id = other, "other"
		}
		calls.Go(func() { c.Post("/v1/conversations", object{"id": id}) })
	}
	apptest.Eventually(t, "all are queued", func() bool { return metric(app, writes) == before+flood+1 })
	release()
	calls.Wait()
	order := apptest.Column(t, apptest.OpenDatabase(t, app.Config.Data, ""), `SELECT name FROM conversations ORDER BY id`)
	if place := slices.Index(order, "other"); place < 0 || place > 5 {
		t.Errorf("the other tenant's write was number %d of %d", place, len(order))
	}
}

func TestOtherTenantsAreServedInTheMiddleOfAnImport(t *testing.T) {
	app, ana := start(t)
	other := app.As("other", "ben")
	say(other, "c", "first", "x")
	const conversations = 1000
	line := `{"messages":[{"role":"user","content":"Question %d"},{"role":"assistant","content":"Answer"}]}` + "\n"
	var file strings.Builder
	for i := range conversations {
		fmt.Fprintf(&file, line, i)
	}
	job := "/v1/imports/" + ana.Post("/v1/imports", file.String()).Want(202).Text("id")
	imported := func() int { return app.Tenant("acme").Get("/v1/users/ana").Want(200).Int("conversations") }
	within := 0
	for ana.Get(job).Text("status") == "running" {
		began := imported() > 0
		if other.Post(messages, aMessage).Want(201); began && imported() < conversations {
			within++
		}
	}
	equal(t, "conversations imported", imported(), conversations)
	equal(t, "a write was answered between the import's first commit and its last", within > 0, true)
}

func TestSlowClientsTimeOut(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	app, ana := start(t)
	file := upload(ana, "name=big", strings.Repeat("\x00", 24<<20))
	app.Restart(func(c *apptest.Config) { c.Limits.ClientTimeout = chat.Second })
	var stalled []rawCall
	for _, path := range []string{create, "/v1/attachments", "/v1/imports", "/v1/nothing"} {
		stalled = append(stalled, dial(t, app, "POST "+path, "Content-Length: 100\r\n\r\n{"))
	}
	reader := dial(t, app, "GET /v1/attachments/"+file+"/content", "")
	for i, call := range stalled {
		status, body, _ := call.reply()
		equal(t, body, status == 404 || (status == 400 && strings.Contains(body, "stalled")), true)
		equal(t, "it is the unknown route", status == 404, i == 3)
	}
	apptest.Eventually(t, "the download is given up", func() bool {
		return metric(app, `hansard_http_requests_total{method="GET",route="/v1/attachments/:id/content",status="200"}`) == 1
	})
	_, _, whole := reader.reply()
	equal(t, "it passes for whole", whole, false)

	// The server's own waiting does not count against a client.
	ana.Put("/v1/consumers/c", `{}`).Want(201)
	ana.Post("/v1/consumers/c/pull", `{"wait":1.5}`).Want(200)
	ana.Get("/v1/attachments").Lists("id", file)
}

// relay passes connections on to an address while it is open.
type relay struct {
	mu     sync.Mutex
	closed bool
	open   []net.Conn
	// frozen drops the answers, and closes nothing.
	frozen atomic.Bool
}

type answers struct {
	relay *relay
	to    io.Writer
}

func (a answers) Write(p []byte) (int, error) {
	if a.relay.frozen.Load() {
		return len(p), nil
	}
	return a.to.Write(p)
}

func (r *relay) set(closed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, connection := range r.open {
		_ = connection.Close()
	}
	r.closed, r.open = closed, nil
}

func (r *relay) serve(listener net.Listener, address string) {
	for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
		far, err := net.Dial("tcp", address)
		r.mu.Lock()
		if err == nil && !r.closed {
			r.open = append(r.open, near, far)
			go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
			go func() { _, _ = io.Copy(answers{r, near}, far); _ = near.Close() }()
		} else if _ = near.Close(); err == nil {
			_ = far.Close()
		}
		r.mu.Unlock()
	}
}

func TestADatabaseThatIsAwayGives503UntilItIsBack(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	apptest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	var line relay
	app, ana := start(t, apptest.NoWorkers, func(c *apptest.Config) {
		address, err := url.Parse(c.DatabaseURL)
		apptest.Must(t, err)
		go line.serve(listener, address.Host)
		address.Host = listener.Addr().String()
		c.DatabaseURL, c.Limits.QueueTime = address.String(), chat.Second
	})
	say(ana, "c", "before", "x")
	line.frozen.Store(true)
	wantUnavailable(t, ana.Get(messages), "the database does not answer")
	line.frozen.Store(false)
	line.set(true)
	for range 3 {
		wantUnavailable(t, ana.Post(messages, aMessage), "the database does not answer")
	}
	app.With("").Get("/readyz").Want(503)
	app.With("").Get("/healthz").Want(200)
	line.set(false)
	apptest.Eventually(t, "it is ready", func() bool { return app.With("").Get("/readyz").Status == 200 })
	say(ana, "c", "after", "x")
	ana.Get(messages).Lists("id", "before", "after")
}
