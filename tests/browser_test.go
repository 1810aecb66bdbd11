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

func TestThePageAsksForAKeyAndLinksToTheReference(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	app, _ := start(t)
	dom := apptest.Browse(t, app.URL+"/")
	for _, want := range []string{"Sign in", `openapi.yaml"`} {
		equal(t, "the page has "+want, strings.Contains(dom, want), true)
	}
	app.With("").Get("/openapi.yaml").Want(200).Says("openapi: 3")
	app.With("").Get("/assets/nope.js").Want(404)
}

func TestABrowserOnAnotherOriginWritesAndFollowsAStream(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	site := newWitness(t)
	app, ana := start(t, func(c *apptest.Config) { c.CORSOrigins = []string{site.URL} })
	begin(ana, "Hel")
	// The page does not finish loading until its script has asked for /done.
	done := make(chan struct{})
	site.mux.HandleFunc("/done", func(http.ResponseWriter, *http.Request) { close(done) })
	site.mux.HandleFunc("/held", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-done:
		case <-r.Context().Done():
		}
	})
	dom := apptest.Browse(t, site.serve("/page", "text/html", fmt.Sprintf(`<img src="/held"><script>
		const base = %q, token = %q;
		const post = (path, body) => fetch(base + path, {method: "POST", headers: {Authorization: "Bearer " + token}, body: JSON.stringify(body)});
		const source = new EventSource(base + "/stream?access_token=" + token);
		let text = "";
		source.addEventListener("chunk", (event) => {
			text += JSON.parse(event.data).text;
			text === "Hel" ? post("/messages/a/chunks", {index: 1, text: "lo"}) : post("/messages/a/finish", {});
		});
		source.addEventListener("end", (event) => { text += " " + JSON.parse(event.data).status });
		source.onerror = () => {
			if (source.readyState === EventSource.CLOSED) { document.title = text + ", then closed"; fetch("/done") }
		};
	</script>`, app.URL+conversation, tokenOf(app, "ana"))))
	equal(t, "the page's title", strings.Contains(dom, "<title>Hello complete, then closed</title>"), true)
}
