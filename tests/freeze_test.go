package tests

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

var freezing = flag.String("freeze", "", "make the fixtures of a release with this name; scripts/freeze sets it")

func TestFreezeARelease(t *testing.T) {
	if *freezing == "" {
		t.Skip("scripts/freeze runs this")
	}
	apptest.OnlyOnSQLite(t)
	app := apptest.Start(t)
	r := release{folder: filepath.Join(releasesFolder, *freezing), TenantKey: app.Operator().Post("/v1/tenants", `{"id":"kept"}`).Want(201).Text("key")}
	app.Know("kept", r.TenantKey)
	tenant, ana := app.Tenant("kept"), app.As("kept", "ana")
	r.fill(t, app)
	r.record(tenant)
	r.Elapsed = app.Now().Sub(apptest.Epoch)

	backup, err := os.ReadFile(backUp(t, locationOf(app)))
	apptest.Must(t, err)
	files := map[string][]byte{"backup.zip": backup, "export.zip": ana.Get("/v1/export").Want(200).Body}
	files["answers.json"], err = json.Marshal(r)
	apptest.Must(t, err)
	app.Stop()
	var data bytes.Buffer
	packer := zip.NewWriter(&data)
	apptest.Must(t, packer.AddFS(os.DirFS(app.Config.Data)))
	apptest.Must(t, packer.Close())
	files["data.zip"] = data.Bytes()
	for name, content := range files {
		apptest.Must(t, os.WriteFile(filepath.Join(r.folder, name), content, 0o644))
	}
}

func (r *release) fill(t *testing.T, app *apptest.App) {
	tenant, ana, ben := app.Tenant("kept"), app.As("kept", "ana"), app.As("kept", "ben")
	tenant.Put("/v1/consumers/audit", `{}`).Want(201)
	stock(t, app, ana)
	addTask(ana, "first", "")
	addTask(ana, "second", "")
	ana.Put(tasks+"/second/dependencies/first", "").Want(201)
	app.Advance(time.Second)
	ana.Post(tasks+"/first/claim", `{"actor":"builder"}`).Want(200)
	ana.Post(tasks+"/first/comments", `{"text":"Half done"}`).Want(201)

	furnish(app, ben)
	ben.Header("Idempotency-Key", "once").Post(create, aMessage).Want(201)
	ben.Post(prefs+"/daily", `{"content":"Saw a walrus"}`).Want(201)
	briefing := ben.Post(prefs+"/briefing", `{"freeze":true}`).Text("id")
	r.Others = append(r.Others, recorded{User: "ben", Path: prefs + "/briefings/" + briefing})
	tenant.Post("/v1/channels/room/messages", `{"external_id":"1","author":"cy","role":"user","content":"Hello"}`).Want(201)
	tenant.Post("/v1/keys", `{"user":"ana","read_only":true}`).Want(201)
	app.Settle()
}

// record leaves out rankings, which may improve.
func (r *release) record(tenant apptest.Client) {
	r.Owned = []recorded{{User: "ana", Path: tasks}}
	for _, seen := range everything(asked(tenant, "ana")) {
		if path, _, _ := strings.Cut(seen, " "); !strings.HasPrefix(path, "/v1/search") {
			r.Owned = append(r.Owned, recorded{User: "ana", Path: path})
		}
	}
	for user, paths := range map[string][]string{
		"":    {"/v1/users", "/v1/keys", "/v1/settings", "/v1/usage", "/v1/consumers", "/v1/channels"},
		"ana": {"/v1/events?after=0&limit=1000"},
		"ben": {"/v1/conversations", "/v1/conversations/long/messages?limit=10", messages, "/v1/state", prefs + "/entries", prefs + "/daily", drink + "/versions"},
	} {
		for _, path := range paths {
			r.Others = append(r.Others, recorded{User: user, Path: path})
		}
	}
	for _, answers := range [][]recorded{r.Owned, r.Others} {
		for i, answer := range answers {
			if body := asked(tenant, answer.User).Get(answer.Path).Want(200).Body; json.Valid(body) {
				answers[i].JSON = body
			} else {
				answers[i].Bytes = body
			}
		}
	}
}
