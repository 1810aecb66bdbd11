package tests

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/syncer"
)

// pairing is ana on two servers, with a line between them that can be cut.
type pairing struct {
	t           *testing.T
	apps        [2]*apptest.App
	here, there apptest.Client
	keys        [2]string
	// left is how many requests get through, if it is not negative. With arrives, the next one does too, and only its reply is lost.
	left    int
	arrives bool
}

var errCut = errors.New("the line was cut")

func startPairing(t *testing.T) *pairing {
	app, ana := start(t)
	p := &pairing{t: t, apps: [2]*apptest.App{app, apptest.Start(t)}, here: ana, left: -1}
	p.there = p.apps[1].As("acme", "ana")
	for side, app := range p.apps {
		p.keys[side] = app.Tenant("acme").Post("/v1/keys", `{}`).Want(201).Text("key")
	}
	return p
}

func (p *pairing) RoundTrip(request *http.Request) (*http.Response, error) {
	if p.left == 0 && !p.arrives {
		return nil, errCut
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if p.left != 0 || err != nil {
		p.left--
		return response, err
	}
	p.arrives = false
	_, _ = io.Copy(io.Discard, response.Body)
	return nil, errors.Join(errCut, response.Body.Close())
}

// link is a runner that has just been started.
func (p *pairing) link(holder string) (*syncer.Link, error) {
	var sides [2]syncer.Side
	for side, app := range p.apps {
		connected, err := client.New(client.Config{URL: app.URL, Key: p.keys[side], HTTPClient: &http.Client{Transport: p}, MaxAttempts: 1})
		apptest.Must(p.t, err)
		sides[side] = syncer.Side{Client: connected.As("ana"), Explain: func(err error) error { return err }}
	}
	return syncer.New(p.t.Context(), sides[0], sides[1], "there", []string{"work"}, holder)
}

func (p *pairing) try(full bool) (syncer.Result, error) {
	link, err := p.link("laptop")
	if err != nil {
		return syncer.Result{}, err
	}
	defer link.Release(p.t.Context())
	return link.Pass(p.t.Context(), full)
}

// sync makes a pass, and wants the servers equal after it.
func (p *pairing) sync() syncer.Result {
	p.t.Helper()
	result, err := p.try(false)
	apptest.Must(p.t, err)
	if here, there := contents(p.here), contents(p.there); fmt.Sprint(here) != fmt.Sprint(there) {
		p.t.Fatalf("the servers differ:\n%v\n%v", here, there)
	}
	return result
}

func (p *pairing) advance(d time.Duration) { p.apps[0].Advance(d); p.apps[1].Advance(d) }

// contents is all that must be equal of the synced namespaces.
func contents(c apptest.Client) map[string]string {
	found := map[string]string{}
	for path, fields := range map[string]string{
		work + "/entries?status=all&": "key,status,content,pinned,expires_at,confidence,actor,updated_at",
		tasks + "?":                   "id,title,status,priority,assignee,depends_on,blocked_by,comments,closed_at",
	} {
		for _, page := range c.Pages(path + "descendants=true&limit=1000") {
			for _, item := range page.Texts("data.#.[namespace," + fields + "]") {
				found[item] = ""
			}
		}
	}
	return found
}

func entryAt(key string) string { return work + "/entries/" + url.PathEscape(key) }

func write(c apptest.Client, key, content string) { c.Put(entryAt(key), object{"content": content}) }

func TestTheLaterEditWinsAndTheOtherStaysAVersion(t *testing.T) {
	p := startPairing(t)
	write(p.here, "a/b", "first")
	p.here.Put("/v1/namespaces/work.sub/entries/k", `{"content":"{\"z\":9007199254740993,\"a\":\"<\"}","content_type":"json","metadata":{"z":1.50,"a":"<"}}`).Want(201)
	p.here.Put("/v1/namespaces/works/entries/private", anEntry).Want(201)
	equal(t, "the first pass", p.sync(), syncer.Result{Compared: 2, Sent: 2, Full: true})
	p.there.Get("/v1/namespaces/works").Want(404)
	p.there.Get("/v1/namespaces/work.sub/entries/k").Says(`{"z":1.50,"a":"<"}`)
	p.there.Get("/v1/events").Lists("origin", "sync", "sync")

	write(p.there, "a/b", "earlier")
	p.advance(time.Second)
	write(p.here, "a/b", "later")
	equal(t, "the second", p.sync(), syncer.Result{Compared: 2, Sent: 1, Received: 1})
	p.there.Get(entryAt("a/b")+"/versions").Lists("content", "later", "earlier", "first")
	p.here.Get(entryAt("a/b")+"/versions").Lists("content", "later", "earlier", "later", "first")
	find(p.there, "later").Lists("entry.key", "a/b")

	// An edit follows what it has seen, whatever its server's clock says.
	p.apps[0].Advance(time.Hour)
	write(p.here, "a/b", "from the future")
	p.sync()
	write(p.there, "a/b", "after it")
	p.sync()
	p.here.Get(entryAt("a/b")).Has(`{"content":"after it"}`)
}

func TestPurgesTravelAcrossAGapInTheFeed(t *testing.T) {
	p := startPairing(t)
	for _, key := range []string{"purged", "deleted", "again"} {
		write(p.here, key, key+" "+secret)
	}
	addTask(p.here, "t", `,"description":"`+secret+`"`)
	p.sync()
	p.here.Delete(entryAt("deleted")).Want(204)
	p.sync()
	p.there.Get(entryAt("deleted")).Want(404)

	write(p.there, "purged", "unseen "+secret)
	p.advance(time.Second)
	for _, path := range []string{entryAt("purged") + "?purge=true", entryAt("deleted") + "?purge=true", entryAt("again") + "?purge=true", tasks + "/t"} {
		p.here.Delete(path).Want(204)
	}
	write(p.here, "again", "anew")
	p.advance(40 * 24 * time.Hour)
	p.apps[0].Until("the events are dropped", func() bool { return p.here.Get("/v1/events?after=6").Status == 410 })
	wantErased(t, p.apps[1], func() { equal(t, "it compared everything", p.sync().Full, true) })
	p.there.Get(entryAt("again")+"/versions").Lists("content", "anew")
}

func TestWhatWasLearnedFollowsItsMessageOnBothServers(t *testing.T) {
	p := startPairing(t)
	p.here.Post("/v1/conversations", `{"id":"c","namespace":"work"}`).Want(201)
	says := func(town string) {
		t.Helper()
		p.apps[0].Settle()
		p.sync()
		p.there.Get(work + "/entries").Says(town)
	}
	say(p.here, "c", "home", "I live in Lyon")
	says("Lyon")
	say(p.here, "c", "moved", "I moved to Oslo")
	says("Oslo")
	sayUnder(p.here, "home", "other", "Never mind")
	says("Lyon")
	p.here.Patch(conversation, `{"leaf_id":"moved"}`).Want(200)
	says("Oslo")
	p.here.Delete(messages + "/home").Want(204)
	says("Oslo")
	p.there.Get(entryAt(p.there.Get(work+"/entries").Text("data.0.key"))+"/versions").Lists("content", "I moved to Oslo")

	// A delete repeats the text, so it goes with the message too, and what it deleted stays deleted.
	say(p.here, "c", "again", "I moved to Quito")
	says("Quito")
	at := entryAt(p.there.Get(work + "/entries").Text("data.0.key"))
	p.there.Delete(at).Want(204)
	p.here.Delete(messages + "/again").Want(204)
	p.sync()
	p.here.Get(at+"/versions").Lists("op", "delete", "update").Lists("content", "I moved to Oslo", "I moved to Oslo")
}

func TestARestartedTTLAndReinforcementTravel(t *testing.T) {
	p := startPairing(t)
	const body = `{"content":"x","kind":"insight","ttl":"1m"}`
	p.here.Put(entryAt("k"), body).Want(201)
	p.sync()
	p.advance(40 * time.Second)
	p.there.Post(entryAt("k")+"/reinforce", nil).Want(200)
	p.sync()
	p.advance(40 * time.Second)
	p.here.Put(entryAt("k"), body).Want(200)
	p.advance(40 * time.Second)
	p.apps[1].Settle()
	p.there.Get(entryAt("k")).Want(404)
	p.sync()
	p.there.Get(entryAt("k")).Has(`{"version":1}`)
}

func TestTasksMergeByFieldAndNeverIntoACycle(t *testing.T) {
	p := startPairing(t)
	addTask(p.here, "a", "")
	addTask(p.there, "b", "")
	p.sync()
	p.here.Patch(tasks+"/a", `{"priority":0,"depends_on":["b"]}`).Want(200)
	p.here.Post(tasks+"/a/comments", `{"text":"here"}`).Want(201)
	p.advance(time.Second)
	p.there.Post(tasks+"/a/close", `{"reason":"there"}`).Want(200)
	p.there.Put(tasks+"/b/dependencies/a", nil).Want(201)
	p.sync()
	p.here.Get(tasks + "/a").Has(`{"priority":0,"status":"closed"}`).Says(`"here"`).Says(`"there"`)
	all := p.here.Get(tasks).Says("closed a cycle")
	equal(t, "both dependencies are left", all.Int("data.0.depends_on.#")+all.Int("data.1.depends_on.#") == 2, false)
}

func TestWhatOneServerRefusesHoldsUpNothingElse(t *testing.T) {
	p := startPairing(t)
	p.there.Put("/v1/namespaces/work.small", `{"max_size_bytes":1}`).Want(201)
	p.here.Put("/v1/namespaces/work.small/entries/k", `{"content":"too much"}`).Want(201)
	for i := range 30 {
		write(p.here, "long", strings.Repeat("x", 200_000)+fmt.Sprint(i))
	}
	for range 2 {
		if _, err := p.try(false); err == nil || !strings.Contains(err.Error(), `"k" in "work.small"`) || !errors.Is(err, client.ErrQuotaExceeded) {
			t.Fatalf("want the quota named, and got %v", err)
		}
	}
	p.there.Get(entryAt("long")).Has(`{"version":30}`)
	p.here.Get("/v1/sync/links").Has(`{"data":[{"holder":null,"state":{"failures":2}}]}`)
	p.there.Put("/v1/namespaces/work.small", `{}`).Want(200)
	p.sync()
	p.here.Get("/v1/sync/links").Has(`{"data":[{"state":{"failures":0}}]}`)
}

func TestOneRunnerAtATime(t *testing.T) {
	p := startPairing(t)
	other, err := p.link("desktop")
	apptest.Must(t, err)
	_, err = other.Pass(t.Context(), false)
	apptest.Must(t, err)
	if _, err := p.try(false); !errors.Is(err, client.ErrConflict) {
		t.Errorf("want a conflict, and got %v", err)
	}
	p.advance(time.Minute)
	p.sync()
}

func TestAnErasedUserIsNotFilledAgainUnasked(t *testing.T) {
	for side := range 2 {
		t.Run(fmt.Sprint(side), func(t *testing.T) {
			p := startPairing(t)
			write(p.here, "k", "x")
			p.sync()
			erased := []apptest.Client{p.here, p.there}[side]
			erased.Delete("/v1/me").Want(204)
			for range 2 {
				if _, err := p.try(false); err == nil || !strings.Contains(err.Error(), "--full") {
					t.Fatalf("want a refusal, and got %v", err)
				}
			}
			erased.Get(entryAt("k")).Want(404)
			_, err := p.try(true)
			apptest.Must(t, err)
			p.sync()
			erased.Get(entryAt("k")).Want(200)
		})
	}
}

func TestADependencyThatWasTurnedRoundIsNoCycle(t *testing.T) {
	p := startPairing(t)
	addTask(p.here, "a", "")
	addTask(p.here, "b", `,"depends_on":["a"]`)
	p.sync()
	p.sync()
	p.here.Post(tasks+"/a/comments", `{"text":"first"}`).Want(201)
	p.here.Delete(tasks + "/b/dependencies/a").Want(204)
	p.here.Put(tasks+"/a/dependencies/b", nil).Want(201)
	p.sync()
	p.there.Get(tasks + "/a").Has(`{"depends_on":["b"],"comments":[{"text":"first"}]}`)
}

func TestDeletingANamespaceDestroysOnlyWhatItsServerHad(t *testing.T) {
	p := startPairing(t)
	addTask(p.here, "t", "")
	p.sync()
	write(p.there, "k", "unseen")
	p.advance(time.Second)
	write(p.here, "k", "mine")
	p.here.Delete(work).Want(204)
	p.advance(time.Second)
	p.there.Post(tasks+"/t/comments", `{"text":"late"}`).Want(201)
	p.sync()
	p.here.Get(entryAt("k")+"/versions").Lists("content", "unseen")
	p.here.Get(tasks).Lists("id")
}

func TestATagFromTheOtherServerDoesNotKeepErasedText(t *testing.T) {
	for _, erase := range []string{messages + "/m", "/v1/authors/bo", entryAt("k") + "?purge=true"} {
		for _, tagIsKnown := range []bool{true, false} {
			t.Run(fmt.Sprint(erase, tagIsKnown), func(t *testing.T) {
				p := startPairing(t)
				say(p.here, "c", "m", "x")
				p.here.Put(entryAt("k"), `{"content":"private","subject":"bo","sources":[{"conversation_id":"c","message_id":"m"}]}`).Want(201)
				p.sync()
				p.apps[1].Advance(time.Hour)
				if p.there.Patch(entryAt("k"), `{"tags":["a"]}`).Want(200); tagIsKnown {
					p.sync()
				}
				p.here.Delete(erase).Want(204)
				p.here.Get(entryAt("k") + "/versions").Want(404)
				p.sync()
				p.there.Get(entryAt("k") + "/versions").Want(404)
			})
		}
	}
}
