package clients

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestSyncWatchesBacksOffAndSaysHowItStands(t *testing.T) {
	t.Parallel()
	const entry = "/v1/namespaces/work.api/entries/k"
	data, cache := t.TempDir(), "XDG_CACHE_HOME="+t.TempDir()
	laptop, team := apptest.Serve(t), apptest.Serve(t, "--data", data)
	sync := func(flags ...string) *exec.Cmd {
		command := exec.Command(apptest.Program, append([]string{"sync", "--url", laptop.URL, "--key", laptop.TenantKey, "--user", "ana",
			"--remote", team.URL, "--remote-key", team.TenantKey, "--namespace", "work"}, flags...)...)
		command.Env = append(os.Environ(), cache)
		return command
	}
	prints := func(command *exec.Cmd, succeeds bool, texts ...string) {
		t.Helper()
		output, err := command.CombinedOutput()
		for _, text := range texts {
			if (err == nil) != succeeds || !strings.Contains(string(output), text) {
				t.Errorf("want %q from %v, which printed: %s", text, command.Args[len(command.Args)-1], output)
			}
		}
	}
	laptop.As("ana").Put(entry, `{"content":"one"}`).Want(201)
	prints(sync("--json"), true, `{"compared":1,"sent":1,"received":0,"full":true}`)
	prints(sync("--remote-key", "wrong"), false, team.URL+": the credential is unknown")

	watching := apptest.Launch(t, sync("--watch", "--interval", "0.05"))
	watching.Printed("Compared")
	prints(sync(), false, "another sync")
	team.End(syscall.SIGTERM)
	watching.Printed("check --remote; trying again within 200ms")
	prints(sync("--status"), true, "work with "+team.URL, "running on", "failures:", "no answer from")

	apptest.Launch(t, exec.Command(apptest.Program, "serve", "--data", data, "--addr", strings.TrimPrefix(team.URL, "http://"))).Printed("is ready")
	team.As("ana").Put(entry, `{"content":"two"}`).Want(200)
	watching.Printed("received 1")
	laptop.As("ana").Get(entry).Has(`{"content":"two"}`)

	watching.End(syscall.SIGKILL)
	prints(sync(), true, "sent 0, received 0")
	prints(sync("--status", "--json"), true, `"failures":0`, `"last_success_at"`)
}
