package tests

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/upkeep"
)

func locationOf(app *apptest.App) upkeep.Location {
	return upkeep.Location{Data: app.Config.Data, DatabaseURL: app.Config.DatabaseURL, BlobURL: app.Config.BlobURL}
}

func newLocation(t *testing.T) upkeep.Location {
	return upkeep.Location{Data: filepath.Join(t.TempDir(), "new", "data"), DatabaseURL: apptest.DatabaseURL(t)}
}

func backUp(t *testing.T, from upkeep.Location) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "backup.zip")
	_, err := upkeep.Backup(t.Context(), from, out)
	apptest.Must(t, err)
	return out
}

// moveTo restores a backup, checks it, and has the server serve that store from now on.
func moveTo(t *testing.T, app *apptest.App, backup string, to upkeep.Location) {
	t.Helper()
	_, err := upkeep.Restore(t.Context(), backup, to)
	apptest.Must(t, err)
	equal(t, "problems after the restore", problemsOf(t, to), "")
	app.Restart(func(c *apptest.Config) {
		c.Data, c.DatabaseURL, c.BlobURL, c.NeedsBlobs = to.Data, to.DatabaseURL, to.BlobURL, true
	})
	t.Cleanup(app.Stop)
}

// furnish gives a user something of most kinds, and an index with a segment and a tail.
func furnish(app *apptest.App, c apptest.Client) (attachment string) {
	c.Post("/v1/conversations", `{"id":"long","title":"Walrus notes","metadata":{"a":1}}`).Want(201)
	c.Put(drink, `{"content":"oolong"}`).Want(201)
	c.Put(drink, `{"content":"sencha"}`).Want(200)
	c.Put(prefs+"/entries/brief", `{"content":"fleeting","ttl":"1m"}`).Want(201)
	attachment = upload(c, "name=a.txt", "a narwhal's tusk")
	attach(c, "long", attachment).Want(201)
	begin(c, "still swim")
	c.Post("/v1/conversations/long/messages", numbered(100, func(i int) string { return fmt.Sprint("walrus \x00 number", i) })).Want(201)
	app.Settle()
	c.Post(chunks, `{"index":1,"text":"ming"}`).Want(201)
	c.Patch("/v1/conversations/long/messages/m3", `{"content":"a puffin"}`).Want(200)
	c.Delete("/v1/conversations/long/messages/m5").Want(204)
	c.Patch("/v1/state", `{"mood":"calm"}`).Want(200)
	say(c, "short", "s", "I live in Oslo.")
	app.Settle()
	return attachment
}

// churn writes, uploads and deletes until it is stopped, and counts its rounds.
// Round n leaves the message "n" in the conversation "kept".
func churn(t *testing.T, c apptest.Client) (rounds *atomic.Int64, stop func()) {
	var stopped atomic.Bool
	var running sync.WaitGroup
	rounds = new(atomic.Int64)
	running.Go(func() {
		for n := 0; !stopped.Load(); n++ {
			attach(c, fmt.Sprint("passing", n), upload(c, "name=f.txt", fmt.Sprint("file ", n))).Want(201)
			c.Post(fmt.Sprint("/v1/conversations/passing", n, "/messages"), numbered(30, func(int) string { return "soon gone" })).Want(201)
			say(c, "kept", fmt.Sprint(n), "lasting")
			if n >= 2 {
				c.Delete(fmt.Sprint("/v1/conversations/passing", n-2)).Want(204)
			}
			rounds.Add(1)
		}
	})
	stop = func() { stopped.Store(true); running.Wait() }
	t.Cleanup(stop)
	apptest.Eventually(t, "the load has begun", func() bool { return rounds.Load() >= 5 })
	return rounds, stop
}

func TestABackupUnderLoadRestoresWhatWasAcknowledged(t *testing.T) {
	app, ana := start(t)
	attachment := furnish(app, ana)
	before := ana.Get("/v1/conversations/long/messages?limit=1000").Texts("data.#.content")
	bo := app.As("other", "bo")
	rounds, stop := churn(t, bo)
	var backup string
	var acknowledged int64
	for range 4 {
		equal(t, "problems under load", problemsOf(t, locationOf(app)), "")
		acknowledged = rounds.Load()
		backup = backUp(t, locationOf(app))
	}
	stop()
	info, err := os.Stat(backup)
	apptest.Must(t, err)
	equal(t, "mode", info.Mode(), 0o600)
	beside, _ := os.ReadDir(filepath.Dir(backup))
	equal(t, "files beside the backup", len(beside), 1)

	to := newLocation(t)
	moveTo(t, app, backup, to)
	equal(t, "messages", ana.Get("/v1/conversations/long/messages?limit=1000").Texts("data.#.content"), before)
	ana.Get("/v1/attachments/" + attachment + "/content").Want(200).Says("a narwhal's tusk")
	ana.Get(drink).Has(`{"content":"sencha","version":2}`)
	find(ana, "puffin").Lists("message.id", "m3")
	for n := range acknowledged {
		bo.Get(fmt.Sprint("/v1/conversations/kept/messages/", n)).Want(200)
	}
	furnish(app, app.As("third", "cy"))
	app.Advance(time.Hour)
	equal(t, "problems before a sweep", problemsOf(t, to), "")
	app.Settle()
	equal(t, "problems after new writes", problemsOf(t, to), "")
}

func TestABackupCrossesDatabasesAndReusesNoID(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	app, ana := start(t)
	furnish(app, ana)
	say(ana, "newest", "m", "hello")
	const newest = `SELECT max(id) FROM conversations`
	used := apptest.Column(t, apptest.OpenDatabase(t, "", app.Config.DatabaseURL), newest)
	ana.Delete("/v1/conversations/newest").Want(204)

	moveTo(t, app, backUp(t, locationOf(app)), upkeep.Location{Data: t.TempDir()})
	find(ana, "puffin").Lists("message.id", "m3")
	moveTo(t, app, backUp(t, locationOf(app)), newLocation(t))
	say(ana, "newer", "m", "hello")
	if next := apptest.Column(t, apptest.OpenDatabase(t, "", app.Config.DatabaseURL), newest); next[0] <= used[0] {
		t.Errorf("conversation %s came after %s", next, used)
	}
}

func TestAFileDeletedDuringABackupGoesAfterIt(t *testing.T) {
	app, ana := start(t)
	id := upload(ana, "name=a.bin", "\x00narwhal")
	path := apptest.Column(t, apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL), `SELECT path FROM blobs`)[0]
	folder := blobs.Folder(filepath.Join(app.Config.Data, "blobs"))
	release, err := folder.Pin(t.Context())
	apptest.Must(t, err)
	ana.Delete("/v1/attachments/" + id).Want(204)
	app.Settle()
	file, err := folder.Open(t.Context(), path)
	apptest.Must(t, err)
	apptest.Must(t, file.Close())
	apptest.Must(t, release())
	equal(t, "copies after it", len(app.Traces("narwhal")), 0)
}

// repacked returns a backup with its members changed.
func repacked(t *testing.T, backup []byte, change func(members map[string][]byte)) []byte {
	reader, err := zip.NewReader(bytes.NewReader(backup), int64(len(backup)))
	apptest.Must(t, err)
	members := map[string][]byte{}
	for _, file := range reader.File {
		content, err := file.Open()
		apptest.Must(t, err)
		members[file.Name], err = io.ReadAll(content)
		apptest.Must(t, err)
	}
	change(members)
	packed := new(bytes.Buffer)
	writer := zip.NewWriter(packed)
	for name, content := range members {
		member, err := writer.CreateHeader(&zip.FileHeader{Name: name})
		apptest.Must(t, err)
		_, _ = member.Write(content)
	}
	apptest.Must(t, writer.Close())
	return packed.Bytes()
}

func failsWith(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %q", err, cause)
	}
}

func TestRestoreRefusesABadBackupAndLeavesNothing(t *testing.T) {
	app, ana := start(t)
	upload(ana, "name=a.txt", "narwhal")
	path := backUp(t, locationOf(app))
	good, err := os.ReadFile(path)
	apptest.Must(t, err)
	blob := "blobs/" + apptest.Column(t, apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL), `SELECT path FROM blobs`)[0]
	replace := func(members map[string][]byte, old, with string) {
		members["manifest.json"] = bytes.Replace(members["manifest.json"], []byte(old), []byte(with), 1)
	}
	alter := func(statement string) []byte {
		return repacked(t, good, func(m map[string][]byte) {
			folder, old := t.TempDir(), m["hansard.db"]
			apptest.Must(t, os.WriteFile(filepath.Join(folder, "hansard.db"), old, 0o600))
			db := apptest.OpenDatabase(t, folder, "")
			_, err := db.Exec(statement)
			apptest.Must(t, err)
			apptest.Must(t, db.Close())
			m["hansard.db"], _ = os.ReadFile(filepath.Join(folder, "hansard.db"))
			replace(m, fmt.Sprintf("%x", sha256.Sum256(old)), fmt.Sprintf("%x", sha256.Sum256(m["hansard.db"])))
		})
	}
	flipped := slices.Clone(good)
	flipped[500] ^= 1
	bad := map[string][]byte{
		"truncated":                 good[:len(good)/2],
		"hansard.db does not match": flipped,
		blob + " does not match":    repacked(t, good, func(m map[string][]byte) { m[blob] = []byte("narwhaL") }),
		blob + " is missing":        repacked(t, good, func(m map[string][]byte) { delete(m, blob) }),
		"not a Hansard backup":      repacked(t, good, func(m map[string][]byte) { delete(m, "manifest.json") }),
		"format 2, which is newer":  repacked(t, good, func(m map[string][]byte) { replace(m, `"version":1`, `"version":2`) }),
		"which has no place":        repacked(t, good, func(m map[string][]byte) { m["blobs/../../x"] = m[blob]; replace(m, blob, "blobs/../../x") }),
		"the path of blob 1":        alter(`UPDATE blobs SET path = '../x'`),
		"lacks the file of blob 1":  alter(`UPDATE blobs SET path = '1/other'`),
		"schema version 99":         alter(`UPDATE schema_migrations SET version = 99`),
	}
	if apptest.OnPostgres() {
		bad["load the table users"] = alter(`UPDATE users SET tenant_id = 99`)
	}
	to := newLocation(t)
	for cause, content := range bad {
		from := filepath.Join(t.TempDir(), "bad.zip")
		apptest.Must(t, os.WriteFile(from, content, 0o600))
		_, err := upkeep.Restore(t.Context(), from, to)
		failsWith(t, err, cause)
		left, _ := os.ReadDir(filepath.Dir(filepath.Dir(to.Data)))
		equal(t, "left after "+cause, len(left), 0)
	}
	moveTo(t, app, path, to)
	_, err = upkeep.Restore(t.Context(), path, to)
	failsWith(t, err, to.Data+" is not empty")
	if to.Data = t.TempDir(); apptest.OnPostgres() {
		_, err = upkeep.Restore(t.Context(), path, to)
		failsWith(t, err, "the database is not empty")
	}
}
