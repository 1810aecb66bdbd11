package main

import (
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAKilledServersStoreIsCopiedWithWhatItsLogHolds(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	sh := newShell(t)
	sh.fails("there is no store", "copy")
	first := sh.with("HANSARD_DATABASE_URL=").serve()
	key := first.key("User key")
	id := first.client(key).Post("/v1/attachments?name=a.txt", "walrus").Want(201).Text("id")
	sh.fails("stop it first", "copy")
	first.end(syscall.SIGKILL)

	contains(t, sh.run("copy", "--blob-url", "./moved"), "Copied and verified", "1 file")
	sh.fails("give the --blob-url", "serve")
	sh.fails("give the --blob-url", "backup", "--out", "b.zip")
	sh = sh.with("HANSARD_DATA=other", "HANSARD_BLOB_URL=./moved")
	contains(t, sh.run("reindex"), "of 1 user")
	contains(t, sh.run("check"), "No problems")
	sh.serve().client(key).Get("/v1/attachments/" + id + "/content").Want(200).Says("walrus")
}
