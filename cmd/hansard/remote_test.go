package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

const anExport = `[{"id":"trip","title":"Trip","mapping":{"m":{"parent":null,"message":
	{"author":{"role":"user"},"content":{"content_type":"text","parts":["Where do walruses \u001b[2J live?"]}}}}}]`

func TestImportAndSearchFromTheCommandLine(t *testing.T) {
	sh := newShell(t)
	running := sh.serve()
	sh = sh.with("HANSARD_URL="+running.url, "HANSARD_KEY="+running.key("User key"))
	for name, content := range map[string]string{"export.json": anExport, "notes.txt": "plain words"} {
		apptest.Must(t, os.WriteFile(filepath.Join(sh.folder, name), []byte(content), 0o600))
	}
	sh.fails("missing.zip", "import", "missing.zip", "notes.txt", "export.json")
	contains(t, sh.run("import", "export.json"), "added 0 conversations", "nothing new")

	found := sh.run("search", "walrus")
	contains(t, found, "Trip", "Where do walruses")
	if strings.Contains(found, "\x1b") {
		t.Errorf("a message's escape code reached the terminal: %q", found)
	}
	contains(t, gjson.Get(sh.run("search", "--json", "walrus"), "data.0.message.conversation_id").Str, "trip")
	sh.fails("--user", "search", "--key", running.key("Tenant key"), "walrus")
	running.end(syscall.SIGTERM)
	sh.fails(running.url, "search", "walrus")
}

func TestTenantsAndKeysFromTheCommandLine(t *testing.T) {
	sh := newShell(t)
	running := sh.serve()
	sh = sh.with("HANSARD_URL=" + running.url)
	operator := sh.with("HANSARD_KEY=" + running.key("Operator key"))
	acme := sh.with("HANSARD_KEY=" + operator.run("tenant", "create", "acme"))
	contains(t, operator.run("tenant", "list"), "acme", "default")

	first := gjson.Parse(acme.run("key", "create", "--json", "--user", "ana", "--name", "phone", "--read-only"))
	contains(t, acme.run("key", "list"), "phone", "ana", "read")
	second := gjson.Parse(acme.run("key", "rotate", "--json", first.Get("id").Str))
	running.client(first.Get("key").Str).Get("/v1/conversations").Want(401)
	running.client(second.Get("key").Str).Get("/v1/conversations").Want(200)
	acme.run("key", "revoke", second.Get("id").Str)
	running.client(second.Get("key").Str).Get("/v1/conversations").Want(401)

	acme.fails("operator key", "tenant", "delete", "default")
	operator.run("tenant", "delete", "acme")
	acme.fails("credential", "key", "list")
}
