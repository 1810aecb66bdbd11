package main

import (
	"os"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAStoreIsBackedUpRestoredCheckedAndReindexed(t *testing.T) {
	sh := newShell(t)
	sh.fails("there is no store", "check")
	sh.fails("there is no store", "reindex")
	sh.fails("there is no store", "backup", "--out", "b.zip")
	if left, _ := os.ReadDir(sh.folder); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	first := sh.serve()
	key := first.key("User key")
	first.client(key).Post(create, `{"id":"m","role":"user","content":"walrus"}`).Want(201)
	contains(t, sh.run("backup", "--out", "b.zip"), "Wrote b.zip")
	sh.fails("already exists", "backup", "--out", "b.zip")
	sh.fails("is not empty", "restore", "--from", "b.zip")
	contains(t, sh.run("check"), "No problems")
	if !apptest.OnPostgres() {
		sh.fails("needs the folder's lock", "reindex")
	}
	first.end(syscall.SIGTERM)
	contains(t, sh.run("check"), "No problems")
	sh.run("backup", "--out", "stopped.zip")

	_, err := apptest.OpenDatabase(t, sh.data(), sh.databaseURL).Exec(`UPDATE users SET messages = 5`)
	apptest.Must(t, err)
	sh.fails("the store has 1 problem", "check")

	sh = sh.with("HANSARD_DATA=restored", "HANSARD_DATABASE_URL="+apptest.DatabaseURL(t))
	contains(t, sh.run("restore", "--from", "b.zip"), "Restored")
	contains(t, sh.run("reindex"), "of 1 user")
	contains(t, sh.run("check"), "No problems")
	sh.serve().client(key).Get("/v1/search?q=walrus").Lists("message.id", "m")
}
