package clients

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// The program is the first one in the manual. Without a proxy or a go.sum, it can use no other module.
func TestGoClientWorksFromAnotherModuleWithoutCgo(t *testing.T) {
	s, folder := serveForGo(t), t.TempDir()
	manual := got(os.ReadFile(filepath.Join(apptest.Root(), "docs", "client-go.md"))).in(t)
	const module = "module elsewhere\n\ngo 1.26.0\n\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %[2]q\n"
	apptest.Must(t, os.WriteFile(filepath.Join(folder, "go.mod"), fmt.Appendf(nil, module, "github.com/hansard-db/hansard", apptest.Root()), 0o600))
	apptest.Must(t, os.WriteFile(filepath.Join(folder, "main.go"), regexp.MustCompile("(?s)```go\n(.*?)```").FindSubmatch(manual)[1], 0o600))

	output := apptest.Run(t, folder, append(s.Environment(), "CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off"), "go", "run", ".")
	alike(t, these(strings.TrimSpace(output)), "message: I drink oolong every morning.")
	alike(t, these(s.As("me").Get("/v1/conversations/first/messages").Int("data.#")), 1)
}
