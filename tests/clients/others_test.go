package clients

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestOtherPeoplesJavaScriptClients(t *testing.T) {
	apptest.NeedsPackages(t, "tests/js")
	for _, name := range []string{"openai", "agents", "langgraph", "mcp"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			apptest.Run(t, "tests/js", append(apptest.Serve(t).Environment(), "HANSARD_PROGRAM="+apptest.Program), "node", "--test", name+".test.js")
		})
	}
}

func TestOpenAIsGoClient(t *testing.T) {
	t.Parallel()
	apptest.Run(t, "tests/openai-go", apptest.Serve(t).Environment(), "go", "test", "-count=1", ".")
}

func TestMCPOverStdioSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	server := apptest.Serve(t)
	fails := func(key, cause string) {
		command := exec.Command(apptest.Program, "mcp", "--url", server.URL, "--key", key)
		if output, err := command.CombinedOutput(); err == nil || !strings.HasPrefix(string(output), "hansard: "+cause) {
			t.Errorf("it must fail with %q, and printed: %s", cause, output)
		}
	}
	fails("", "there is no credential")
	fails("wrong", "the credential is unknown")
	fails(server.TenantKey, "a tenant key must name")
	server.End(syscall.SIGTERM)
	fails(server.UserKey, "no answer from")
}

func TestMCPOverStdioOutlivesARestart(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := apptest.Serve(t, "--data", data)
	transport := &mcp.CommandTransport{Command: exec.Command(apptest.Program, "mcp", "--url", server.URL, "--key", server.UserKey)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	apptest.Must(t, err)
	wants := func(tool, argument, text string) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]string{argument: "Tea at five."}})
		if apptest.Must(t, err); !strings.Contains(result.Content[0].(*mcp.TextContent).Text, text) {
			t.Errorf("%s must give %q, and gave %v", tool, text, result.Content[0])
		}
	}
	wants("remember", "content", `"op":"add"`)
	server.End(syscall.SIGTERM)
	wants("recall", "query", "no answer from")
	apptest.Launch(t, exec.Command(apptest.Program, "serve", "--data", data, "--addr", strings.TrimPrefix(server.URL, "http://"))).Printed("is ready")
	wants("recall", "query", "Tea at five.")
	apptest.Must(t, session.Close())
}
