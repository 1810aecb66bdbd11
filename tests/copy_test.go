package tests

import (
	"crypto/sha256"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/upkeep"
	"github.com/hansard-db/hansard/repository"
)

// startToCopy runs a server on SQLite, and returns where to copy it to.
func startToCopy(t *testing.T) (*apptest.App, apptest.Client, upkeep.Location) {
	apptest.OnlyOnPostgres(t)
	server, ana := start(t, func(c *apptest.Config) { c.DatabaseURL = "" })
	return server, ana, upkeep.Location{Data: server.Config.Data, DatabaseURL: apptest.DatabaseURL(t)}
}

func fingerprints(t *testing.T, server *apptest.App) map[string][sha256.Size]byte {
	sums := map[string][sha256.Size]byte{}
	for _, path := range server.Files() {
		content, err := os.ReadFile(path)
		apptest.Must(t, err)
		sums[path] = sha256.Sum256(content)
	}
	return sums
}

func wantFailedCopy(t *testing.T, to upkeep.Location, cause string) {
	t.Helper()
	_, err := upkeep.Copy(t.Context(), to)
	wantError(t, err, cause)
	apptest.Must(t, repository.RequireEmptyPostgres(t.Context(), to.DatabaseURL))
}

func TestACopyServesWhatItsOriginalDidAndLeavesItAlone(t *testing.T) {
	server, ana, to := startToCopy(t)
	to.BlobURL = newBucket(t).url
	attachment := furnish(server, ana)
	stock(t, server, server.As("acme", "bo"))
	before := everything(server.As("acme", "bo"))
	wantFailedCopy(t, to, "stop it first")
	server.Stop()

	original := fingerprints(t, server)
	copied, err := upkeep.Copy(t.Context(), to)
	apptest.Must(t, err)
	if copied.Rows < 100 || copied.Blobs < 2 {
		t.Errorf("copied only %+v", copied)
	}
	_, err = upkeep.Copy(t.Context(), to)
	wantError(t, err, "the database is not empty")
	wantFailedCopy(t, upkeep.Location{Data: to.Data, DatabaseURL: apptest.DatabaseURL(t), BlobURL: to.BlobURL}, "is not empty")
	equal(t, "the original's files", fingerprints(t, server), original)

	server.Restart(func(c *apptest.Config) { c.Data, c.DatabaseURL, c.BlobURL = t.TempDir(), to.DatabaseURL, to.BlobURL })
	t.Cleanup(server.Stop)
	equal(t, "what a user has", everything(server.As("acme", "bo")), before)
	wantContent(t, ana, attachment, []byte("a narwhal's tusk"))
	find(ana, "puffin").Lists("message.id", "m3")
	say(ana, "after", "m", "hello")
	equal(t, "problems", problemsOf(t, locationOf(server)), "")
}

func TestAnInterruptedCopyIsNoStoreAndCanBeRunAgain(t *testing.T) {
	server, ana, to := startToCopy(t)
	b := newBucket(t)
	to.BlobURL = b.url
	kept, deleted := upload(ana, "name=a.bin", "\x00kept"), upload(ana, "name=b.bin", "\x00deleted")
	server.Stop()

	// The bucket goes away once both files are in it, so the copy cannot clear up.
	var down atomic.Bool
	b.refuse(func(r *http.Request) bool {
		if r.Method == http.MethodGet && strings.Contains(r.URL.Path, bucketPrefix+"1/") {
			apptest.Eventually(t, "both files have arrived", func() bool { return len(b.objects()) == 2 })
			down.Store(true)
		}
		return down.Load()
	})
	wantFailedCopy(t, to, "cannot be used")
	b.mend()
	equal(t, "objects left", len(b.objects()), 2)
	config := server.Config
	config.Data, config.BlobURL = t.TempDir(), b.url
	_, err := app.Open(t.Context(), config)
	wantError(t, err, "another database's blobs")

	server.Restart()
	ana.Delete("/v1/attachments/" + deleted).Want(204)
	server.Stop()
	_, err = upkeep.Copy(t.Context(), to)
	apptest.Must(t, err)
	equal(t, "objects", len(b.objects()), 1)
	server.Restart(func(c *apptest.Config) { c.DatabaseURL, c.BlobURL = to.DatabaseURL, to.BlobURL })
	t.Cleanup(server.Stop)
	wantContent(t, ana, kept, []byte("\x00kept"))
}

func TestACopyThatDoesNotVerifyIsUndone(t *testing.T) {
	server, ana, to := startToCopy(t)
	to.BlobURL = t.TempDir()
	upload(ana, "name=a.bin", "\x00whole")
	say(ana, "c", "m", "hello")
	server.Stop()
	from := locationOf(server)

	inflict(t, from, `UPDATE users SET messages = messages + 1`)
	wantFailedCopy(t, to, "the store is damaged")
	inflict(t, from, `UPDATE users SET messages = messages - 1`)

	files, _ := filepath.Glob(filepath.Join(from.Data, "blobs", "1", "*"))
	apptest.Must(t, os.WriteFile(files[0], []byte("\x00wrong"), 0o600))
	wantFailedCopy(t, to, "does not match its SHA-256")
	apptest.Must(t, os.WriteFile(files[0], []byte("\x00whole"), 0o600))

	// A destination that changes a value as it stores it.
	inflict(t, to, `
		CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.name := NEW.name || 'x'; RETURN NEW; END $$;
		CREATE FUNCTION arm() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
			IF to_regclass('users') IS NOT NULL THEN CREATE OR REPLACE TRIGGER garble BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION garble(); END IF;
		END $$;
		CREATE EVENT TRIGGER arm ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION arm()`)
	wantFailedCopy(t, to, "verify the table users")
	left, _ := filepath.Glob(filepath.Join(to.BlobURL, "*", "*"))
	equal(t, "files left at the destination", left, nil)

	inflict(t, to, `DROP EVENT TRIGGER arm`)
	_, err := upkeep.Copy(t.Context(), to)
	apptest.Must(t, err)
	equal(t, "problems", problemsOf(t, to), "")
}
