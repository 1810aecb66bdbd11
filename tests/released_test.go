package tests

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const releasesFolder = "testdata/released"

// A release is what one released version stored, and what it answered from that.
type release struct {
	folder    string
	TenantKey string
	Elapsed   time.Duration
	// Owned are the answers that an export must reproduce for the user ana. Others come only from a whole store.
	Owned, Others []recorded
}

// recorded has a reply's JSON, or else its bytes.
type recorded struct {
	User, Path string
	JSON       json.RawMessage `json:",omitempty"`
	Bytes      []byte          `json:",omitempty"`
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	folders, _ := filepath.Glob(releasesFolder + "/*")
	equal(t, "there is a release", len(folders) > 0, true)
	for _, folder := range folders {
		r := release{folder: folder}
		apptest.Must(t, json.Unmarshal(r.read(t, "answers.json"), &r))
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, r) })
	}
}

func (r release) read(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join(r.folder, name))
	apptest.Must(t, err)
	return content
}

// start returns an empty server whose clock is where the release's stopped.
func (r release) start(t *testing.T) *apptest.App {
	app := apptest.Start(t)
	app.Advance(r.Elapsed)
	return app
}

func asked(tenant apptest.Client, user string) apptest.Client {
	if user == "" {
		return tenant
	}
	return tenant.Header("Hansard-User", user)
}

// wantAnswers lets a reply have gained fields, and no other change.
func wantAnswers(t *testing.T, tenant apptest.Client, answers []recorded) {
	t.Helper()
	equal(t, "there are answers", len(answers) > 0, true)
	for _, answer := range answers {
		if reply := asked(tenant, answer.User).Get(answer.Path).Want(200); answer.JSON != nil {
			reply.Has(string(answer.JSON))
		} else {
			equal(t, answer.Path, reply.Body, answer.Bytes)
		}
	}
}

// wantWholeStore also writes to the store, since old rows must work with new ones.
func (r release) wantWholeStore(t *testing.T, app *apptest.App) {
	app.Know("kept", r.TenantKey)
	tenant := app.Tenant("kept")
	wantAnswers(t, tenant, r.Owned)
	wantAnswers(t, tenant, r.Others)
	ben := asked(tenant, "ben")
	find(ben, "puffin").Lists("message.id", "m3")
	find(ben, "number77").Lists("message.id", "m77")
	find(ben, "narwhal").Says("a.txt")
	ben.Post(chunks, `{"index":2,"text":" on"}`).Want(201)
	ben.Header("Idempotency-Key", "once").Post(create, aMessage).Want(201).Has(ben.Get(messages).Raw("data.@reverse.0"))
	ben.Post("/v1/conversations/long/messages", `{"id":"new","role":"user","content":"another puffin"}`).Want(201)
	ben.Delete("/v1/conversations/long/messages/m3").Want(204)
	app.Settle()
	find(ben, "puffin").Lists("message.id", "new")
	equal(t, "problems", problemsOf(t, locationOf(app)), "")
}

func TestEveryReleasedDataFolderOpensWhole(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	eachRelease(t, func(t *testing.T, r release) {
		packed, err := zip.OpenReader(filepath.Join(r.folder, "data.zip"))
		apptest.Must(t, err)
		defer packed.Close()
		data := t.TempDir()
		apptest.Must(t, os.CopyFS(data, packed))
		app := r.start(t)
		app.Restart(func(c *apptest.Config) { c.Data = data })
		r.wantWholeStore(t, app)
	})
}

func TestEveryReleasedBackupRestoresWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		app := r.start(t)
		moveTo(t, app, filepath.Join(r.folder, "backup.zip"), newLocation(t))
		r.wantWholeStore(t, app)
	})
}

func TestEveryReleasedExportImportsWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		app := r.start(t)
		importFile(app, app.As("acme", "ana"), "", r.read(t, "export.zip")).Has(`{"status":"done","errors":[],"notes":[]}`)
		wantAnswers(t, app.Tenant("acme"), r.Owned)
	})
}
