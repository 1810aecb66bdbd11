package clients

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

const typeScriptClient = "web/client"

var buildTypeScript = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("npm", "run", "--prefix", filepath.Join(apptest.Root(), typeScriptClient), "build").CombinedOutput()
})

// builtTypeScript returns the folder of the client's compiled modules, which are no older than their source.
func builtTypeScript(t *testing.T) string {
	t.Helper()
	apptest.NeedsPackages(t, "web")
	if output, err := buildTypeScript(); err != nil {
		t.Fatalf("npm run build: %v\n%s", err, output)
	}
	return filepath.Join(apptest.Root(), typeScriptClient, "dist")
}

func TestTheTypeScriptClientPassesItsOwnTests(t *testing.T) {
	t.Parallel()
	apptest.NeedsPackages(t, "web")
	files, err := filepath.Glob(filepath.Join(apptest.Root(), typeScriptClient, "test", "*.test.ts"))
	if len(files) == 0 {
		t.Fatalf("no tests were found: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			environment := append(apptest.Serve(t).Environment(), "HANSARD_OPERATOR_KEY="+apptest.OperatorKey)
			apptest.Run(t, typeScriptClient, environment, "node", "--import=tsx", "--test", "--test-reporter=spec", "--test-timeout=60000", file)
		})
	}
}

func TestTheTypeScriptClientKnowsTheCurrentReference(t *testing.T) {
	t.Parallel()
	apptest.NeedsPackages(t, "web")
	apptest.Run(t, typeScriptClient, nil, "node", "--import=tsx", "scripts/generate.ts", "--check")
}

func TestThePackedTypeScriptClientWorksInAnotherProject(t *testing.T) {
	t.Parallel()
	builtTypeScript(t)
	server, project, installed := apptest.Serve(t), t.TempDir(), filepath.Join(apptest.Root(), "web", "node_modules")
	apptest.Must(t, os.CopyFS(project, os.DirFS(filepath.Join(apptest.Root(), typeScriptClient, "test", "consumer"))))
	apptest.Must(t, os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"type": "module"}`), 0o600))
	apptest.Run(t, typeScriptClient, nil, "npm", "pack", "--ignore-scripts", "--pack-destination", project)
	packed, err := filepath.Glob(filepath.Join(project, "*.tgz"))
	apptest.Must(t, err)
	apptest.Run(t, project, nil, "npm", append([]string{"install", "--offline", "--no-audit", "--no-fund"}, packed...)...)

	prints := func(name, want string, flags ...string) {
		t.Helper()
		flags = append(flags, "--strict", "--module", "nodenext", "--target", "es2022", name+".ts")
		apptest.Run(t, project, nil, filepath.Join(installed, ".bin", "tsc"), flags...)
		if got := apptest.Run(t, project, server.Environment(), "node", name+".js"); strings.TrimSpace(got) != want {
			t.Errorf("%s.ts printed %q, not %q", name, got, want)
		}
	}
	prints("main", "Hello role")
	apptest.Must(t, os.Symlink(filepath.Join(installed, "ai"), filepath.Join(project, "node_modules", "ai")))
	prints("chat", `[{"type":"text","text":"Hello"}]`, "--skipLibCheck")
}

func TestTheTypeScriptClientWorksInABrowser(t *testing.T) {
	t.Parallel()
	routes, done := http.NewServeMux(), make(chan struct{})
	routes.Handle("/dist/", http.StripPrefix("/dist", http.FileServer(http.Dir(builtTypeScript(t)))))
	routes.Handle("/", http.FileServer(http.Dir(filepath.Join(apptest.Root(), typeScriptClient, "test", "browser"))))
	// The page does not finish loading until its script has asked for /done.
	routes.HandleFunc("/done", func(http.ResponseWriter, *http.Request) { close(done) })
	routes.HandleFunc("/held", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-done:
		case <-r.Context().Done():
		}
	})
	site := httptest.NewServer(routes)
	defer site.Close()
	server := apptest.Serve(t, "--cors-origins", site.URL)

	dom := apptest.Browse(t, site.URL+"/#url="+server.URL+"&credential="+server.UserKey)
	const want = `<output>chunk end | version_mismatch with a request id | 300000 of 300000 bytes in big.bin | 400 timezone | AbortError</output>`
	if !strings.Contains(dom, want) {
		t.Errorf("the page lacks %s: %s", want, dom)
	}
	server.As("me").Get("/v1/conversations/c/messages").Lists("content", "Hello")
}
