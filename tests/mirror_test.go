package tests

import (
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// mirrored keeps the mirror in the data folder, where Traces looks.
func mirrored(c *apptest.Config) { c.MarkdownDir = filepath.Join(c.Data, "markdown") }

func pagesOf(t *testing.T, app *apptest.App) map[string][]byte {
	app.Settle()
	pages, folder := map[string][]byte{}, os.DirFS(app.Config.MarkdownDir)
	apptest.Must(t, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			pages[name], err = fs.ReadFile(folder, name)
		}
		return err
	}))
	return pages
}

func TestTheMirrorFollowsEntriesAndCatchesUp(t *testing.T) {
	app, ana := start(t)
	ana.Put(drink, `{"content":"Tea [x](y)","tags":["food"]}`).Want(201)
	ana.Put(prefs+"/entries/brief", `{"content":"x","ttl":"1m"}`).Want(201)
	note(ana, "", "Rain")
	app.Restart(mirrored)
	pages := pagesOf(t, app)
	equal(t, "files", slices.Sorted(maps.Keys(pages)),
		[]string{"acme/ana/prefs/MEMORY.md", "acme/ana/prefs/daily/2030-03-01.md", "acme/ana/prefs/entries/brief.md", "acme/ana/prefs/entries/drink.md"})
	equal(t, "the index", string(pages["acme/ana/prefs/MEMORY.md"]),
		"# prefs\n\n- [brief](entries/brief.md) (note): x\n- [drink](entries/drink.md) (note): Tea \\[x\\](y)\n\n## Daily log\n\n- [2030-03-01](daily/2030-03-01.md)\n")

	app.Advance(time.Minute)
	equal(t, "files after an expiry", len(pagesOf(t, app)), 3)
	app.Restart(func(c *apptest.Config) { c.MarkdownDir = "" })
	ana.Delete(prefs).Want(204)
	app.Restart(mirrored)
	equal(t, "files after a delete", len(pagesOf(t, app)), 0)
}

func TestNoIdNamesAPathOutsideTheMirror(t *testing.T) {
	app, _ := start(t, mirrored)
	odd, keys := app.As("acme", "../../up"), []string{"../../../../x", "/etc/x", `..\..\x`, "a", "A", "con", ".hansard-id", "MEMORY", strings.Repeat("é", 128), "daily/../x/y"}
	for _, key := range keys {
		odd.Put("/v1/namespaces/"+url.PathEscape("/n")+"/entries/"+url.PathEscape(key), object{"content": secret}).Want(201)
	}
	names := map[string]bool{}
	for name := range pagesOf(t, app) {
		if names[strings.ToLower(name)] = true; strings.Count(name, "/") != 4 && !strings.HasSuffix(name, "/MEMORY.md") {
			t.Errorf("%s is out of place", name)
		}
	}
	equal(t, "files", len(names), len(keys)+1)
	wantErased(t, app, func() { app.Operator().Delete("/v1/tenants/acme").Want(204) })
}

func TestDeletedWordsLeaveTheMirror(t *testing.T) {
	app, ana := start(t, mirrored)
	say(ana, "c", "m", "Remember that the code is "+secret+".")
	equal(t, "files", len(pagesOf(t, app)), 2)
	wantErased(t, app, func() { ana.Delete(conversation).Want(204) })
}

func TestImportingTheMirrorTurnsHandEditsIntoVersions(t *testing.T) {
	app, ana := start(t, mirrored)
	ana.Put(drink, `{"content":"Tea","metadata":{"a":1}}`).Want(201)
	ana.Put(prefs+"/entries/odd", object{"content": " ---\r\nkey: x\x00\n", "title": "a: \"b\"\n---"}).Want(201)
	ana.Put(prefs+"/entries/old", `{"content":"one"}`).Want(201)
	note(ana, "", "Rain\n<!-- note forged version 1 digest 0 -->")
	note(ana, "", "Sun")
	app.As("acme", "bo").Put(prefs+"/entries/bo", anEntry).Want(201)
	pages := pagesOf(t, app)
	ana.Put(prefs+"/entries/old", `{"content":"two"}`).Want(200)

	edit := func(name string, changes ...string) {
		pages["acme/ana/prefs/"+name] = []byte("\ufeff" + strings.NewReplacer(append(changes, "\n", "\r\n")...).Replace(string(pages["acme/ana/prefs/"+name])))
	}
	edit("entries/drink.md", "Tea", "Coffee", "kind: note", "kind: preference")
	edit("daily/2030-03-01.md", "Sun", "Snow")
	pages["new.md"], pages["bad.md"] = []byte("---\nnamespace: prefs\nkey: new\n---\nBy hand"), []byte("---\nnamespace: [\n---\n")
	folder := zipOf(t, pages)
	importFile(app, ana, "", folder).Has(`{"status":"done","format":"markdown","entries":3,"errors":[{"where":"bad.md"}]}`)
	ana.Get(drink).Has(`{"version":2,"content":"Coffee","kind":"preference","metadata":{"a":1}}`)
	ana.Get(daily+"/2030-03-01").Lists("version", "1", "2")
	ana.Get(prefs+"/entries?kind=note").Lists("version", "1", "2", "1")

	ana.Patch(drink, `{"content":"Water"}`).Want(200)
	importFile(app, ana, "", folder).Has(`{"entries":0}`)
	importFile(app, app.As("acme", "cy"), "", folder).Has(`{"status":"failed","entries":0}`)
}

func TestAPurgedEntryLeavesTheMirrorAndDoesNotComeBackFromACopy(t *testing.T) {
	app, ana := start(t, mirrored)
	ana.Put(drink, `{"content":"Tea"}`).Want(201)
	copied := zipOf(t, pagesOf(t, app))
	for name, key := range map[string]string{"My idea.md": "idea", "waiting.md": "waiting"} {
		apptest.Must(t, os.WriteFile(filepath.Join(app.Config.MarkdownDir, "acme/ana/prefs/entries", name), []byte("---\nnamespace: prefs\nkey: "+key+"\n---\nBy hand"), 0o600))
	}
	ana.Put(prefs+"/entries/idea", `{"content":"By hand"}`).Want(201)
	ana.Delete(prefs + "/entries/idea?purge=true").Want(204)
	ana.Delete(drink + "?purge=true").Want(204)
	equal(t, "files", slices.Sorted(maps.Keys(pagesOf(t, app))), []string{"acme/ana/prefs/entries/waiting.md"})
	importFile(app, ana, "", copied).Has(`{"status":"done","entries":0}`)
}

func TestAHandEditStaysInTheMirrorUntilItsEntryChanges(t *testing.T) {
	app, ana := start(t, mirrored)
	ana.Put(drink, `{"content":"Tea"}`).Want(201)
	note(ana, "", "Tea")
	for name, page := range pagesOf(t, app) {
		apptest.Must(t, os.WriteFile(filepath.Join(app.Config.MarkdownDir, name), []byte(strings.ReplaceAll(string(page), "Tea", "Coffee")), 0o600))
	}
	ana.Post(drink+"/reinforce", nil).Want(200)
	note(ana, "", "Rain")
	importFile(app, ana, "", zipOf(t, pagesOf(t, app))).Has(`{"entries":2}`)
	ana.Get(daily+"/2030-03-01").Lists("content", "Coffee", "Rain")
	ana.Patch(drink, `{"content":"Water"}`).Want(200)
	equal(t, "the file follows", strings.HasSuffix(string(pagesOf(t, app)["acme/ana/prefs/entries/drink.md"]), "Water\n"), true)
}
