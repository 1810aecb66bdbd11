package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	messages = "/v1/conversations/c/messages"
	create   = messages + "?create=true"
	learned  = "/v1/namespaces/default/entries"
)

func TestTheFirstStartPrintsKeysAndACurlThatWorks(t *testing.T) {
	sh := newShell(t)
	first := sh.serve()
	operator, me := first.key("Operator key"), first.key("User key")
	first.client(first.key("Tenant key")).Get("/v1/status").Want(200)
	reply, err := exec.Command("sh", "-c", first.printed(`  (curl .*)`)).Output()
	apptest.Must(t, err)
	contains(t, string(reply), `"conversation_id":"hello"`)
	apptest.Eventually(t, "the fact is learned", func() bool { return first.client(me).Get(learned).Int("data.#") == 1 })
	first.client("").Get("/").Want(200).Says("Hansard")
	first.end(syscall.SIGTERM)

	second := sh.serve()
	second.client(operator).Get("/v1/tenants").Lists("id", "default")
	second.client(me).Get("/v1/conversations").Lists("id", "hello")
	if second.end(syscall.SIGTERM); strings.Contains(second.stdout.String()+first.stderr.String(), "hsd_") {
		t.Errorf("a key was printed again: %s%s", &second.stdout, &first.stderr)
	}
}

func TestALostTenantKeyCanBeReplaced(t *testing.T) {
	sh := newShell(t)
	sh.serve().end(syscall.SIGTERM)
	again := sh.serve("--issue-key", "default")
	again.client(again.key("A new tenant key")).Get("/v1/keys").Want(200)
}

func TestSettingsComeFromFlagsOrTheEnvironment(t *testing.T) {
	sh := newShell(t)
	running := sh.with("HANSARD_MAX_MESSAGE_SIZE=1KiB", "HANSARD_OPERATOR_KEY="+apptest.OperatorKey).serve("--max-batch=2")
	running.client(apptest.OperatorKey).Get("/v1/tenants").Want(200)
	me := running.client(running.key("User key"))
	me.Post(create, apptest.Object{"role": "user", "content": strings.Repeat("x", 1025)}).Refused(413, "content")
	me.Post(create, `{"messages":[{},{},{}]}`).Refused(413, "messages")

	sh.fails("--max-depth", "serve", "--max-depth=0")
	sh.fails("--cors-origins", "serve", "--cors-origins=example.com")
	sh.fails("--addr", "serve", "--addr", strings.TrimPrefix(running.url, "http://"))
}

func TestSIGTERMLetsARequestFinish(t *testing.T) {
	sh := newShell(t)
	running := sh.serve()
	address, me := strings.TrimPrefix(running.url, "http://"), running.key("User key")
	connection, err := net.Dial("tcp", address)
	apptest.Must(t, err)
	defer connection.Close()
	replies := bufio.NewReader(connection)
	exchange := func(text string, want int) {
		_, _ = connection.Write([]byte(text))
		reply, err := http.ReadResponse(replies, nil)
		apptest.Must(t, err)
		if _ = reply.Body.Close(); reply.StatusCode != want {
			t.Fatalf("want %d, got %s", want, reply.Status)
		}
	}
	const body = `{"id":"late","role":"user","content":"x"}`
	exchange(fmt.Sprintf("POST %s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", create, me, len(body)), 100)

	running.signal(syscall.SIGTERM)
	apptest.Eventually(t, "it takes no new requests", func() bool {
		_, err := running.client("").Try("GET", "/healthz", nil)
		return err != nil
	})
	exchange(body, 201)
	if code := running.wait(); code != 0 {
		t.Errorf("it ended with %d: %s", code, &running.stderr)
	}
	sh.serve().client(me).Get(messages).Lists("id", "late")
}

func TestNothingAcknowledgedIsLostToSIGKILL(t *testing.T) {
	sh := newShell(t)
	running := sh.serve()
	key := running.key("User key")
	var acknowledged sync.Map
	for round := range 3 {
		var writers sync.WaitGroup
		var count atomic.Int64
		me := running.client(key)
		for writer := range 8 {
			writers.Go(func() {
				for i := 0; ; i++ {
					id := fmt.Sprintf("m%dx%dx%d", round, writer, i)
					if reply, err := me.Try("POST", create, apptest.Object{"id": id, "role": "user", "content": "Remember that it is " + id}); err != nil || reply.Status != 201 {
						return
					}
					acknowledged.Store(id, true)
					count.Add(1)
				}
			})
		}
		apptest.Eventually(t, "writes are under way", func() bool { return count.Load() > 60 })
		running.end(syscall.SIGKILL)
		writers.Wait()
		running = sh.serve()
	}

	me := running.client(key)
	stored := me.Walk(messages+"?limit=1000", "id")
	for id := range acknowledged.Range {
		if !slices.Contains(stored, id.(string)) {
			t.Errorf("%s was acknowledged and lost", id)
		}
	}
	apptest.Eventually(t, "each message is found, and has taught one entry", func() bool {
		return len(me.Walk("/v1/search?q=remember&in=messages&limit=1000", "type")) == len(stored) && len(me.Walk(learned+"?limit=1000", "key")) == len(stored)
	})
	if repeats := slices.Compact(me.Walk(learned+"?limit=1000", "duplicate_count")); !slices.Equal(repeats, []string{"0"}) {
		t.Errorf("a message was learned from twice: the duplicate counts are %v", repeats)
	}
}

func TestANewerSchemaIsRefusedUntouched(t *testing.T) {
	sh := newShell(t)
	sh.serve().end(syscall.SIGTERM)
	db := apptest.OpenDatabase(t, sh.data(), sh.databaseURL)
	_, err := db.Exec("UPDATE schema_migrations SET version = 9999, dirty = TRUE")
	apptest.Must(t, err)
	apptest.Must(t, db.Close())
	file := func() []byte { content, _ := os.ReadFile(filepath.Join(sh.data(), "hansard.db")); return content }
	before := file()

	sh.fails("newer than this build's", "serve")
	if !bytes.Equal(file(), before) {
		t.Error("the database file changed")
	}
	if left := apptest.Column(t, apptest.OpenDatabase(t, sh.data(), sh.databaseURL), "SELECT version FROM schema_migrations WHERE dirty"); !slices.Equal(left, []string{"9999"}) {
		t.Errorf("the version is now %v", left)
	}
}

func TestAMigrationThatWasCutOffIsRunAgain(t *testing.T) {
	sh := newShell(t)
	apptest.Must(t, os.Mkdir(sh.data(), 0o700))
	db := apptest.OpenDatabase(t, sh.data(), sh.databaseURL)
	_, err := db.Exec("CREATE TABLE schema_migrations (version BIGINT PRIMARY KEY, dirty BOOLEAN); INSERT INTO schema_migrations VALUES (1, TRUE)")
	apptest.Must(t, err)
	apptest.Must(t, db.Close())
	running := sh.serve()
	running.client(running.key("User key")).Get("/v1/conversations").Want(200)
}

func TestASQLiteFolderAdmitsOneProcess(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	sh.serve()
	sh.fails("another Hansard is using", "serve")
	sh.fails("--database-url", "worker")
}

func TestABuildWithoutCgoSaysSo(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	var err error
	sh.program, err = install(t.TempDir(), "CGO_ENABLED=0")
	apptest.Must(t, err)
	sh.fails("built without cgo", "serve")
}

func TestAcknowledgedChunksOutliveTheirWriterAndTheServer(t *testing.T) {
	sh := newShell(t)
	running := sh.serve("--stream-timeout=3s")
	key := running.key("User key")
	running.client(key).Post(create, `{"id":"a","role":"assistant","status":"streaming"}`).Want(201)
	running.client(key).Post(messages+"/a/chunks", `{"chunks":[{"index":0,"text":"Hel"},{"index":1,"text":"lo"}]}`).Want(201)
	running.end(syscall.SIGKILL)

	events := sh.serve().client(key).Follow("/v1/conversations/c/stream?message_id=a").Rest()
	contains(t, events[len(events)-1], `"content":"Hello"`, `"status":"interrupted"`)
}

func TestABadDatabaseAddressIsNotRepeated(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	for _, arguments := range [][]string{
		{"serve", "--database-url", "host=127.0.0.1 password = SECRET sslmode=bad"},
		{"serve", "--database-url", "postgres://u:the@SECRET@127.0.0.1/x?sslmode=bad"},
		{"serve", "postgres://u:SECRET@127.0.0.1/x"},
	} {
		if output := sh.fails("postgres://", arguments...); strings.Contains(output, "SECRET") {
			t.Errorf("the password is shown: %s", output)
		}
	}
}
