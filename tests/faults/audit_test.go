package faults

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

// auditor compares what a server holds for one user with the ledgers of that user's writers.
type auditor struct {
	*load
	server *node
	user   string
	// texts has the text of each thing that search should find, by id or key.
	texts map[string]string
}

// audit runs once the writers have finished and the workers have settled.
func (l *load) audit(server *node) {
	kept, lost := 0, 0
	for i, user := range users {
		a := &auditor{load: l, server: server, user: user, texts: map[string]string{}}
		writers := l.writers[i*writersPerUser:][:writersPerUser]
		for _, w := range writers {
			a.graves(w)
			whole := a.messages(w)
			kept, lost = kept+whole, lost+len(w.doubtful)-whole
			a.entries(w)
		}
		a.files(writers)
		a.facts(writers)
		a.events()
		a.search()
	}
	l.t.Logf("%d writes acknowledged, %d cut off, %d refused with 503; of the batches without an answer %d are whole and %d absent",
		l.acknowledged.Load(), l.cutOff.Load(), l.refused.Load(), kept, lost)
	if kept+lost == 0 {
		l.t.Error("every batch was answered, so none shows whether they are whole or absent")
	}
}

// wantNoStrayObject wants the bucket to hold nothing that the database has given up, or has never heard of.
func wantNoStrayObject(t *testing.T, databaseURL, blobURL string) {
	client, bucket := apptest.S3Client(t, blobURL)
	wanted := append(apptest.Column(t, apptest.OpenDatabase(t, "", databaseURL), `SELECT path FROM blobs WHERE sha256 IS NOT NULL`), "store-id")
	apptest.Eventually(t, "the bucket holds only files that are wanted", func() bool {
		for object := range client.ListObjectsIter(t.Context(), bucket, minio.ListObjectsOptions{Recursive: true}) {
			if apptest.Must(t, object.Err); !slices.Contains(wanted, object.Key) && !strings.HasSuffix(object.Key, "/") {
				return false
			}
		}
		return true
	})
}

func (a *auditor) get(path string, want int) []byte {
	a.t.Helper()
	status, body, err := send("GET", a.server.url()+path, http.Header{"Authorization": {"Bearer " + a.key}, "Hansard-User": {a.user}}, nil)
	if err != nil || status != want {
		a.t.Errorf("GET %s: want %d, got %d %.300s (%v)", path, want, status, body, err)
	}
	return body
}

// list returns all of a list's items. The path must end with "?" or "&".
func (a *auditor) list(path string) (items []gjson.Result) {
	a.t.Helper()
	for cursor := ""; ; {
		page := gjson.ParseBytes(a.get(path+"limit=1000"+cursor, 200))
		if items = append(items, page.Get("data").Array()...); page.Get("next_cursor").String() == "" {
			return items
		}
		cursor = "&cursor=" + page.Get("next_cursor").String()
	}
}

// lines joins some fields of each item.
func lines(items []gjson.Result, fields ...string) (all []string) {
	for _, item := range items {
		var values []string
		for _, field := range fields {
			values = append(values, item.Get(field).String())
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(values, " ")), " "))
	}
	return all
}

// same wants two lists to be equal, and not for being empty.
func same(t *testing.T, what string, got, want []string) {
	t.Helper()
	if len(want) == 0 {
		t.Errorf("%s: the test made none", what)
	}
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Errorf("%s: got %d and want %d, which differ from %d on: got %.80q, want %.80q", what, len(got), len(want), i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
			return
		}
	}
}

func sorted(values []string) []string { return slices.Sorted(slices.Values(values)) }

// graves wants what was deleted to stay so, even when the request that made it comes again.
func (a *auditor) graves(w *writer) {
	for _, g := range w.graves {
		if g.made.user = a.user; g.made.key != "" {
			if status, reply, _ := a.attempt(a.server, g.made); status != http.StatusGone {
				a.t.Errorf("a late retry for %s got %d %s", g.path, status, reply.Raw)
			}
		}
		a.get(g.path, 404)
	}
}

// messages wants the acknowledged ones once each and in order. It counts the doubtful batches that are there.
func (a *auditor) messages(w *writer) (whole int) {
	stored := lines(a.list(w.history()+"?from=start&"), "id", "content")
	linesOf := func(messages []message) (all []string) {
		for _, m := range messages {
			all, a.texts[m.id] = append(all, m.id+" "+m.content), m.content
		}
		return all
	}
	// Of a batch that was stored in part, the part is left over, and fails the comparison.
	for _, batch := range w.doubtful {
		if at := slices.Index(stored, batch[0].id+" "+batch[0].content); at >= 0 {
			end := min(at+len(batch), len(stored))
			same(a.t, "a batch without an answer", stored[at:end], linesOf(batch))
			stored, whole = slices.Delete(stored, at, end), whole+1
		}
	}
	same(a.t, "messages of "+w.name, stored, linesOf(w.messages))
	return whole
}

func (a *auditor) entries(w *writer) {
	same(a.t, "entries of "+w.name, sorted(lines(a.list("/v1/namespaces/"+w.name+"/entries?"), "key")), w.keys())
	for key, contents := range w.entries {
		var want []string
		for i, content := range slices.Backward(contents) {
			want = append(want, fmt.Sprint(i+1, " ", content))
		}
		same(a.t, "versions of "+key, lines(a.list(w.entry(key)+"/versions?"), "version", "content"), want)
		a.texts[key] = contents[len(contents)-1]
	}
}

func (a *auditor) files(writers []*writer) {
	var ids []string
	for _, w := range writers {
		for _, f := range w.files {
			ids, a.texts[f.id] = append(ids, f.id), f.content
			if content := string(a.get("/v1/attachments/"+f.id+"/content", 200)); content != f.content {
				a.t.Errorf("the attachment %s holds %q, want %q", f.id, content, f.content)
			}
		}
	}
	same(a.t, "attachments of "+a.user, sorted(lines(a.list("/v1/attachments?"), "id")), sorted(ids))
}

// facts wants the extractor to have acted once on each: a second time would count as a duplicate.
func (a *auditor) facts(writers []*writer) {
	var told, want []string
	for _, w := range writers {
		for _, id := range w.facts {
			told, want = append(told, id), append(want, id+" 1 0")
		}
	}
	same(a.t, "facts told by "+a.user, sorted(lines(a.list("/v1/conversations/facts/messages?"), "id")), sorted(told))
	learned := lines(a.list("/v1/namespaces/default/entries?"), "sources.0.message_id", "version", "duplicate_count")
	same(a.t, "facts learned of "+a.user, sorted(learned), sorted(want))
}

// events wants a feed without gaps, from which the messages that stand can be worked out.
func (a *auditor) events() {
	standing := map[string]bool{}
	for i, event := range a.list("/v1/events?") {
		id, kind := event.Get("message_id").String(), event.Get("type").String()
		if event.Get("seq").String() != strconv.Itoa(i+1) || kind == "message.created" && standing[id] || kind == "message.deleted" && !standing[id] {
			a.t.Fatalf("event %d of %s is out of place: %s", i+1, a.user, event.Raw)
		}
		switch kind {
		case "message.created":
			standing[id] = true
		case "message.deleted":
			delete(standing, id)
		}
	}
	var stored []string
	for _, conversation := range lines(a.list("/v1/conversations?"), "id") {
		stored = append(stored, lines(a.list("/v1/conversations/"+conversation+"/messages?"), "id")...)
	}
	same(a.t, "messages by the feed of "+a.user, slices.Sorted(maps.Keys(standing)), sorted(stored))
}

func (a *auditor) hits(word string, more ...string) []string {
	return lines(a.list("/v1/search?in=messages,entries,attachments&q="+word+"&"), append(more, "message.id", "entry.key", "attachment.id")...)
}

func (a *auditor) search() {
	for _, word := range vocabulary {
		var want []string
		for id, text := range a.texts {
			if strings.Contains(text, word) {
				want = append(want, id)
			}
		}
		same(a.t, "hits of "+a.user+" for "+word, sorted(a.hits(word)), sorted(want))
	}
}

// rankings returns every user's hits for every word, in order and with their scores.
func (l *load) rankings(server *node) (all []string) {
	for _, user := range users {
		for _, word := range vocabulary {
			all = append(all, (&auditor{load: l, server: server, user: user}).hits(word, "score")...)
		}
	}
	return all
}
