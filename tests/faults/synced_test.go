package faults

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// receipt is an acknowledged write, and how to know its parts in a trace.
type receipt struct {
	what, requestID string
	sent            int64
	// row is in what it adds to the database, and blob in its file, if it has one.
	row, blob string
}

// A kill leaves the page cache whole, so it cannot show a missing sync. The order of system calls can.
func TestEachWriteIsSyncedBeforeItsReply(t *testing.T) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		wantSynced(t, onSQLite(t), "hansard.db-wal", t.TempDir())
	})
	t.Run("PostgreSQL whose default is not to wait", func(t *testing.T) {
		traces := t.TempDir()
		postgres := apptest.StartPostgres(t, "-c synchronous_commit=off", traceInto(t, traces)...)
		wantSynced(t, deployment{t: t, data: t.TempDir(), environment: []string{"HANSARD_DATABASE_URL=" + postgres.NewDatabase(t)}}, "/pg_wal/", traces)
	})
}

func wantSynced(t *testing.T, d deployment, log, databaseTraces string) {
	parent, err := filepath.EvalSymlinks(d.data)
	apptest.Must(t, err)
	d.data = filepath.Join(parent, "made", "by-the-server")
	traces := t.TempDir()
	server := d.server("--workers=false").start(traceInto(t, traces)...)
	tenant := server.with(server.tenantKey())

	// One user writes alone, and then several at once, who share syncs.
	receipts := [][]receipt{writeOfEachKind(t, tenant, 0), nil, nil, nil}
	var writing sync.WaitGroup
	for i := 1; i < len(receipts); i++ {
		writing.Go(func() { receipts[i] = writeOfEachKind(t, tenant, i) })
	}
	writing.Wait()
	server.process.End(syscall.SIGTERM) // A kill could keep the last reply out of the trace.

	calls := readTrace(t, traces, databaseTraces)
	unsynced := slices.DeleteFunc(slices.Clone(calls), call.isSync)
	for _, r := range slices.Concat(receipts...) {
		if err := calls.durable(r, log); err != nil {
			t.Fatalf("%s: %v", r.what, err)
		}
		if unsynced.durable(r, log) == nil {
			t.Errorf("%s would pass without any sync", r.what)
		}
	}
	t.Logf("%d writes were checked against %d calls", len(slices.Concat(receipts...)), len(calls))
}

// durable wants a write's blob to be on disk before its row is logged, and the log before the reply.
func (calls trace) durable(r receipt, log string) error {
	reply, err := calls.write(r.sent, "socket:", "X-Request-Id: "+r.requestID)
	if err != nil {
		return err
	}
	row, err := calls.write(r.sent, log, r.row)
	if err != nil {
		return err
	}
	if err := cmp.Or(calls.synced(row.file, row, reply), calls.reachable(row.file, reply)); err != nil || r.blob == "" {
		return err
	}
	blob, err := calls.write(r.sent, "/blobs/", r.blob)
	if err != nil {
		return err
	}
	path, err := calls.placed(blob.file)
	return cmp.Or(err, calls.synced(blob.file, blob, row), calls.reachable(path, row))
}

func writeOfEachKind(t *testing.T, tenant apptest.Client, number int) (receipts []receipt) {
	random, user := dice(300+number), tenant.Header("Hansard-User", fmt.Sprint("user", number))
	// A mark is written twice, since the end of a page of the log may cut one.
	newMark := func() string { return strings.Repeat(fmt.Sprintf("mark%016x", random.Uint64()), 2) }
	write := func(c apptest.Client, method, path string, body any, row, blob string) {
		r := receipt{what: method + " " + path, requestID: fmt.Sprintf("%016x", random.Uint64()), sent: time.Now().UnixNano(), row: marks.FindString(row), blob: blob}
		if reply := c.Header("X-Request-Id", r.requestID).Do(method, path, body); reply.Status >= 300 {
			t.Errorf("it was not acknowledged: %s", reply)
		}
		receipts = append(receipts, r)
	}
	marked := func(method, path, body string) string {
		mark := newMark()
		write(user, method, strings.ReplaceAll(path, "MARK", mark), strings.ReplaceAll(body, "MARK", mark), mark, "")
		return mark
	}
	const history, entries = "/v1/conversations/c/messages", "/v1/namespaces/n/entries/"

	name, content := newMark(), newMark()
	write(user, "POST", "/v1/attachments?name="+name, "\x00"+content, name, content)
	marked("POST", "/v1/conversations", `{"id":"c","title":"MARK"}`)
	id := marked("POST", history, `{"id":"MARK","role":"user","content":"x"}`)
	marked("POST", history, `{"messages":[{"role":"user","content":"x"},{"role":"user","content":"MARK"}]}`)
	marked("PATCH", history+"/"+id, `{"content":"MARK"}`)
	write(user, "DELETE", history+"/"+id, nil, id, "") // Its event holds the id.
	marked("POST", history, `{"id":"s","role":"assistant","status":"streaming","author":"MARK"}`)
	marked("POST", history+"/s/chunks", `{"index":0,"text":"MARK"}`)
	marked("POST", history+"/s/finish", `{"content":"MARK"}`)
	name, content = newMark(), newMark()
	inline := object{"name": "inline", "data": base64.StdEncoding.EncodeToString([]byte("\x00" + content))}
	write(user, "POST", history, object{"role": "user", "content": name, "attachments": []object{inline}}, name, content)
	key := marked("PUT", entries+"MARK", `{"content":"x"}`)
	marked("PUT", entries+key, `{"content":"MARK"}`)
	write(user, "DELETE", entries+key+"?purge=true", nil, key, "")
	marked("PATCH", "/v1/state", `{"mood":"MARK"}`)
	marked("POST", "/v1/namespaces/n/tasks", `{"title":"MARK"}`)
	name, content = newMark(), newMark()
	write(user, "POST", "/v1/imports?name="+name, `[{"id":"`+content+`","mapping":{}}]`, name, content)
	name = newMark()
	write(tenant, "POST", "/v1/keys", object{"name": name}, name, "")
	return receipts
}
