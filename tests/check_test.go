package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/upkeep"
)

func problemsOf(t *testing.T, at upkeep.Location) (problems string) {
	t.Helper()
	apptest.Must(t, upkeep.Check(t.Context(), at, func(problem string) { problems += problem + "\n" }))
	return problems
}

func wantProblem(t *testing.T, at upkeep.Location, want string) {
	t.Helper()
	if got := problemsOf(t, at); !strings.Contains(got, want) || strings.Contains(strings.ToLower(got), "walrus") {
		t.Errorf("want %q and no content in: %s", want, got)
	}
}

func inflict(t *testing.T, at upkeep.Location, statement string) {
	t.Helper()
	db := apptest.OpenDatabase(t, at.Data, at.DatabaseURL)
	defer db.Close()
	_, err := db.Exec(statement)
	apptest.Must(t, err)
}

func reindex(t *testing.T, at upkeep.Location) {
	t.Helper()
	_, _, err := upkeep.Reindex(t.Context(), at)
	apptest.Must(t, err)
}

// furnished returns a stopped server with a sound store.
func furnished(t *testing.T) (*apptest.App, apptest.Client, upkeep.Location) {
	app, ana := start(t)
	furnish(app, ana)
	app.Stop()
	equal(t, "problems at first", problemsOf(t, locationOf(app)), "")
	return app, ana, locationOf(app)
}

func TestCheckFindsDamagedRows(t *testing.T) {
	_, _, at := furnished(t)
	for _, damage := range [][2]string{
		{`UPDATE users SET conversations = conversations + 1`, "counter conversations is 4, and its rows make 3"},
		{`UPDATE users SET messages = 0`, "counter messages"},
		{`UPDATE users SET bytes = bytes - 1`, "counter bytes"},
		{`UPDATE conversations SET message_count = 7`, "counter message_count"},
		{`UPDATE namespaces SET active_count = 9`, "counter active_count"},
		{`UPDATE namespaces SET expired_count = 9`, "counter expired_count"},
		{`UPDATE namespaces SET deleted_count = 9`, "counter deleted_count"},
		{`UPDATE namespaces SET active_bytes = 1`, "counter active_bytes"},
		{`DELETE FROM messages WHERE name = 'm50'`, "the parent of message"},
		{`UPDATE conversations SET leaf_seq = 999`, "its leaf, message 999"},
		{`UPDATE conversations SET last_seq = 1`, "numbered outside"},
		{`DELETE FROM entry_versions WHERE version = 2`, "its current version, 2"},
		{`UPDATE messages SET user_id = 99 WHERE name = 'm7'`, "rows of messages that refer to it belong to user 99"},
		{`UPDATE cursors SET seq = 9999`, "cursor, at 9999"},
		{`UPDATE users SET event_seq = 1`, "is past the user's last"},
	} {
		if strings.Contains(problemsOf(t, at), damage[1]) {
			t.Errorf("%q was found before its damage", damage[1])
		}
		inflict(t, at, damage[0])
		wantProblem(t, at, damage[1])
	}
	inflict(t, at, "UPDATE users SET name = '\x01' || name")
	if got := problemsOf(t, at); strings.Contains(got, "counter") || strings.Contains(got, "search index") {
		t.Errorf("an erased user was checked: %s", got)
	}
}

func TestCheckFindsADamagedSQLiteFile(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	_, _, at := furnished(t)
	inflict(t, at, `DELETE FROM namespaces`)
	wantProblem(t, at, "refers to a missing row of namespaces")
	inflict(t, at, `PRAGMA writable_schema = ON;
		UPDATE sqlite_master SET sql = 'CREATE INDEX conversations_by_user ON conversations (turn, id)' WHERE name = 'conversations_by_user'`)
	wantProblem(t, at, "missing from index conversations_by_user")
}

func TestCheckAndBackupFindDamagedFiles(t *testing.T) {
	_, _, at := furnished(t)
	inflict(t, at, `INSERT INTO blobs (user_id, sha256, path) VALUES (1, NULL, '1/gone'), (1, 'abc', '1/coming')`)
	equal(t, "problems with blobs that need no file", problemsOf(t, at), "")
	backUp(t, at)

	files, _ := filepath.Glob(filepath.Join(at.Data, "blobs", "1", "*"))
	for problem, damage := range map[string]func() error{
		"does not match its SHA-256": func() error { return os.WriteFile(files[0], []byte("other"), 0o600) },
		"its file is missing":        func() error { return os.Remove(files[0]) },
	} {
		apptest.Must(t, damage())
		wantProblem(t, at, problem)
		folder := t.TempDir()
		_, err := upkeep.Backup(t.Context(), at, filepath.Join(folder, "backup.zip"))
		failsWith(t, err, problem)
		left, _ := os.ReadDir(folder)
		equal(t, "files left", len(left), 0)
	}
}

func TestReindexMendsWhatCheckFinds(t *testing.T) {
	app, ana, at := furnished(t)
	junk := map[bool]string{false: `x'ffff'`, true: `'\xffff'`}[apptest.OnPostgres()]
	for _, damage := range [][2]string{
		{`UPDATE index_tails SET refs = ` + junk, "damaged"},
		{`UPDATE index_pages SET data = ` + junk, "damaged in segment"},
		{`UPDATE index_pages SET data = substr(data, 1, length(data) - 1) WHERE id & 1 = 1`, "damaged in segment"},
		{`DELETE FROM index_pages`, "damaged in segment"},
		{`UPDATE index_segments SET directory = ` + junk, "damaged"},
		{`UPDATE index_segments SET dead = ` + junk, "damaged"},
		{`UPDATE index_segments SET docs = 1`, "damaged"},
		{`UPDATE index_segments SET live = FALSE, due_at = 1`, "lacks documents"},
		{`DELETE FROM index_segments`, "of its pages are left"},
		{`UPDATE messages SET body = (SELECT body FROM messages WHERE name = 'm11') WHERE name = 'm10'`, "wrong words"},
	} {
		inflict(t, at, damage[0])
		wantProblem(t, at, damage[1])
		reindex(t, at)
		equal(t, "problems after "+damage[0], problemsOf(t, at), "")
	}
	app.Restart()
	find(ana, "puffin").Lists("message.id", "m3")
	for _, word := range []string{"sencha", "swimming", "narwhal", "notes"} {
		equal(t, "hits for "+word, find(ana, word).Int("data.#"), 1)
	}
}

func TestReindexTakesInALargeBacklog(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	for i := range 9 {
		ana.Post(fmt.Sprint("/v1/conversations/c", i, "/messages?create=true"), numbered(1000, func(j int) string { return fmt.Sprint("word", i*1000+j) })).Want(201)
	}
	app.Stop()
	at := locationOf(app)
	equal(t, "problems with nothing indexed", problemsOf(t, at), "")
	reindex(t, at)
	equal(t, "problems", problemsOf(t, at), "")
	app.Restart()
	find(ana, "word8999").Lists("message.id", "m999")
}

func TestReindexRunsBesideServersOnPostgres(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	app, ana := start(t)
	_, stop := churn(t, ana)
	for range 10 {
		reindex(t, locationOf(app))
		equal(t, "problems", problemsOf(t, locationOf(app)), "")
	}
	stop()
	app.Settle()
	equal(t, "problems at rest", problemsOf(t, locationOf(app)), "")
}
