package apptest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"
)

// Browse loads a page in headless Chromium, and returns its DOM once the page
// has loaded. It skips the test if no Chromium is installed.
func Browse(t testing.TB, address string) string {
	t.Helper()
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	// Chromium's children may write to the profile after it has ended, which t.TempDir takes for a failure.
	home, err := os.MkdirTemp("", "hansard-browser-")
	Must(t, err)
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	browser := exec.CommandContext(ctx, FindBrowser(t), append(flags, "--user-data-dir="+home, address)...)
	browser.Env, browser.WaitDelay = append(os.Environ(), "HOME="+home), time.Second
	dom, err := browser.Output()
	if len(dom) == 0 {
		t.Fatalf("Chromium showed nothing: %v", err)
	}
	return string(dom)
}

// FindBrowser returns the path of Chromium. It skips the test if none is installed.
func FindBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "Chromium")
	return ""
}
