package clients

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestTheConsoleInABrowser(t *testing.T) {
	builtTypeScript(t)
	apptest.FindBrowser(t)
	server := apptest.Serve(t)
	environment := append(server.Environment(), "HANSARD_OPERATOR_KEY="+apptest.OperatorKey, "HANSARD_CONSOLE_LINK="+server.Printed(`Console: (\S+)`))
	t.Log(apptest.Run(t, "web/console", environment, "npm", "test"))
}

func TestTheConsoleIsServedWithAStrictPolicyAndCached(t *testing.T) {
	t.Parallel()
	visitor := apptest.NewClient(t, apptest.Serve(t).URL, "")
	page := visitor.Get("/").Want(200)
	if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is not strict: %s", policy)
	}
	visitor.Header("If-None-Match", page.Header.Get("ETag")).Get("/").Want(304)

	script := regexp.MustCompile(`/assets/[\w-]+\.js`).FindString(string(page.Body))
	for accepted, want := range map[string]string{"br, gzip": "gzip", "gzip;q=0": "", "identity": ""} {
		header := visitor.Header("Accept-Encoding", accepted).Get(script).Want(200).Header
		if header.Get("Content-Encoding") != want || !strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("for %q the script came with %v", accepted, header)
		}
	}
}

func TestACredentialSaysWhomItSpeaksFor(t *testing.T) {
	t.Parallel()
	server := apptest.Serve(t)
	tenant := apptest.NewClient(t, server.URL, server.TenantKey)
	tenant.Get("/v1/me").Want(200).Has(`{"kind":"tenant","tenant":"default","user":null,"read_only":false,"expires_at":null}`)
	server.As("me").Get("/v1/me").Want(200).Has(`{"kind":"tenant","user":"me"}`)
	token := tenant.Post("/v1/tokens", `{"user":"me","read_only":true}`).Want(201).Text("token")
	apptest.NewClient(t, server.URL, token).Get("/v1/me").Want(200).Has(`{"kind":"token","user":"me","read_only":true}`)
}
