package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/client"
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
	contains(t, sh.run("export", "--format", "markdown"), "Where do walruses")
	sh.fails("missing", "export", "--conversation-id", "missing")
	apptest.Must(t, os.Mkdir(filepath.Join(sh.folder, "saved"), 0o700))
	contains(t, gjson.Get(sh.run("export", "--json", "--format", "jsonl", "-o", "saved/all.jsonl"), "path").Str, "saved/all.jsonl")
	imported := sh.run("import", "--json", "--key", running.key("Tenant key"), "--user", "ana", "saved")
	contains(t, imported, `"status":"done"`, `"messages":1`)
	running.client(running.key("User key")).Post("/v1/namespaces/n/tasks", `{"title":"Pack"}`).Want(201)
	sh.run("export", "-o", "all.zip")
	contains(t, sh.run("import", "--key", running.key("Tenant key"), "--user", "ben", "all.zip"), "1 message, 1 task")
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
	if listed := acme.run("key", "list", "--json"); gjson.Get(listed, "data.#").Int() != 2 || gjson.Get(listed, "data.0.expires_at").Raw != "null" {
		t.Errorf("--json does not give the server's JSON: %s", listed)
	}
	acme.fails("user", "key", "create", "--user", "")
	acme.fails("--ttl", "key", "create", "--ttl", "soon")
	acme.fails("--grace", "key", "rotate", first.Get("id").Str, "--grace", "soon")
	second := gjson.Parse(acme.run("key", "rotate", "--json", first.Get("id").Str))
	running.client(first.Get("key").Str).Get("/v1/conversations").Want(401)
	running.client(second.Get("key").Str).Get("/v1/conversations").Want(200)
	acme.run("key", "revoke", second.Get("id").Str)
	running.client(second.Get("key").Str).Get("/v1/conversations").Want(401)

	acme.fails("operator key", "tenant", "delete", "default")
	operator.run("tenant", "delete", "acme")
	acme.fails("credential", "key", "list")
}

func TestTheFlagsGiveAClientThatActsForTheUser(t *testing.T) {
	running := newShell(t).serve()
	flags := userRemote{Remote: remote{URL: strings.TrimPrefix(running.url, "http://"), Key: running.key("Tenant key")}, User: "zoë"}
	connected, err := flags.Remote.connect(flags.User, client.Config{})
	apptest.Must(t, err)
	_, err = connected.CreateConversation(t.Context(), client.ConversationDraft{ID: "trip"})
	apptest.Must(t, err)
	running.client(flags.Remote.Key).Header("Hansard-User", "zo%C3%AB").Get("/v1/conversations/trip").Want(200)
}

func TestAnAddressThatIsNotHansardsIsNamedAsTheCause(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/search" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write([]byte("<html>"))
	}))
	t.Cleanup(other.Close)
	sh := newShell(t).with("HANSARD_URL="+other.URL, "HANSARD_KEY=any")
	sh.fails("404 Not Found; check --url", "key", "list")
	sh.fails("not Hansard's", "search", "tea")
	sh.fails("--url", "search", "--url", "ftp://", "tea")
}
