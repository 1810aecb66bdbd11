package tests

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// witness is a web site of the test's own, which notes what scripts report to it.
type witness struct {
	*httptest.Server
	mux     *http.ServeMux
	mu      sync.Mutex
	reports []string
}

func newWitness(t *testing.T) *witness {
	w := &witness{mux: http.NewServeMux()}
	w.Server = httptest.NewServer(w.mux)
	t.Cleanup(w.Close)
	w.mux.HandleFunc("/ran", func(_ http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.reports = append(w.reports, r.URL.RawQuery)
	})
	return w
}

func (w *witness) serve(path, mediaType, content string) string {
	w.mux.HandleFunc(path, func(reply http.ResponseWriter, _ *http.Request) {
		reply.Header().Set("Content-Type", mediaType)
		_, _ = reply.Write([]byte(content))
	})
	return w.URL + path
}

// script reports the host that it runs on. The request is synchronous, so it is made before its page has loaded.
func (w *witness) script() string {
	return `<script>const r = new XMLHttpRequest(); r.open("GET", "` + w.URL + `/ran?" + location.host, false); r.send()</script>`
}

func TestAnUploadNeverRunsInABrowser(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	_, ana := start(t)
	site := newWitness(t)
	signed := func(name, mediaType, content string) string {
		id := upload(ana.Header("Content-Type", mediaType), "name="+url.QueryEscape(name), content)
		return html.EscapeString(ana.Post("/v1/attachments/"+id+"/url", nil).Want(200).Text("url"))
	}
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">` + site.script() + `</svg>`
	files := [][3]string{
		{"a.html", "text/html", "<!doctype html>" + site.script()},
		{"b.png", "text/html", "only text at first" + site.script()},
		{"c.svg", "image/svg+xml", svg},
		{"d.xhtml", "application/xhtml+xml", `<html xmlns="http://www.w3.org/1999/xhtml">` + site.script() + `</html>`},
		{"e.xml", "text/xml", `<?xml version="1.0"?>` + svg},
	}
	page := `<img src="` + signed("shown.svg", "image/svg+xml", svg) + `" onload="document.title = 'width ' + this.naturalWidth">`
	for _, file := range files {
		// The same file from a naive server must run, or else this test could not fail.
		page += fmt.Sprintf(`<iframe src="%s"></iframe><iframe src="%s"></iframe>`, signed(file[0], file[1], file[2]), site.serve("/"+file[0], file[1], file[2]))
	}
	dom := apptest.Browse(t, site.serve("/page", "text/html", page))

	site.Close()
	equal(t, "hosts on which scripts ran", site.reports, slices.Repeat([]string{strings.TrimPrefix(site.URL, "http://")}, len(files)))
	equal(t, "an SVG still shows in an img", strings.Contains(dom, "<title>width 7</title>"), true)
}

func TestThePageShowsTheQuickStartAndLinksToTheReference(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	app, _ := start(t)
	dom := apptest.Browse(t, app.URL+"/")
	for _, want := range []string{"curl", `openapi.yaml"`} {
		equal(t, "the page has "+want, strings.Contains(dom, want), true)
	}
	app.With("").Get("/openapi.yaml").Want(200).Says("openapi: 3")
	app.With("").Get("/assets/nope.js").Want(404)
}
