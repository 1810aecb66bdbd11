package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAFullDiskKeepsReadsAndRecoversWithoutARestart(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	s := newShell(t)
	if exec.Command("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", s.folder).Run() != nil {
		apptest.Missing(t, "leave to mount a tmpfs in a namespace of its own, with unshare")
	}
	small := s.with("PATH=" + os.Getenv("PATH"))
	small.program = "unshare"
	p := small.start("--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o size=8m tmpfs "$1" && exec "$0" serve --data "$1/data"`, binary, s.folder)
	server := server{p, p.printed(`Console: (http://[^/\s]+)/`)}
	me, disk := server.client(server.key("User key")), fmt.Sprint("/proc/", p.command.Process.Pid, "/root", s.folder)
	const messages = "/v1/conversations/c/messages"
	me.Post(messages+"?create=true", `{"id":"first","role":"user","content":"walrus"}`).Want(201)
	file := me.Post("/v1/attachments?name=a", "bytes").Want(201).Text("id")
	apptest.Must(t, os.WriteFile(disk+"/filler", make([]byte, 4<<20), 0o600))

	pair, stored := apptest.Object{"messages": []apptest.Object{{"role": "user", "content": strings.Repeat("x", 100_000)}, {"role": "user", "content": "y"}}}, 1
	refusal := me.Post(messages, pair)
	for ; refusal.Status == 201; refusal = me.Post(messages, pair) {
		stored += 2
	}
	for _, reply := range []apptest.Reply{refusal, me.Post("/v1/attachments", make([]byte, 3<<20)), me.Post("/v1/imports", make([]byte, 3<<20))} {
		if reply.Want(503).Says("disk is full"); reply.Header.Get("Retry-After") == "" {
			t.Errorf("there is no Retry-After: %s", reply)
		}
	}
	me.Get("/v1/conversations/c").Has(fmt.Sprintf(`{"message_count":%d}`, stored))
	me.Get("/v1/search?q=walrus&in=messages").Lists("message.id", "first")
	me.Get("/v1/attachments/" + file + "/content").Says("bytes")

	apptest.Must(t, os.Remove(disk+"/filler"))
	me.Post(messages, pair).Want(201)
	me.Post("/v1/attachments", "more").Want(201)
	me.Get("/v1/conversations/c").Has(fmt.Sprintf(`{"message_count":%d}`, stored+2))
	server.signal(syscall.SIGSTOP)
	apptest.Must(t, os.CopyFS(s.data(), os.DirFS(disk+"/data")))
	s.run("check")
}

func TestADamagedDatabaseIsReportedAndLeftAlone(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	s := newShell(t)
	server := s.serve()
	server.client(server.key("User key")).Post("/v1/conversations/c/messages?create=true", `{"role":"user","content":"x"}`).Want(201)
	server.end(syscall.SIGTERM)
	path := filepath.Join(s.data(), "hansard.db")
	sound, err := os.ReadFile(path)
	apptest.Must(t, err)
	overwritten := func(at int) []byte {
		spoiled := bytes.Clone(sound)
		copy(spoiled[at:], bytes.Repeat([]byte{0xab}, 8192))
		return spoiled
	}
	for cause, contents := range map[string][][]byte{"missing or empty": {{}}, "is damaged": {overwritten(0), overwritten(len(sound) / 2), sound[:len(sound)/2], []byte("x")}} {
		for _, content := range contents {
			apptest.Must(t, os.WriteFile(path, content, 0o600))
			s.fails(cause, "serve")
			if after, _ := os.ReadFile(path); !bytes.Equal(after, content) {
				t.Errorf("a file of %d bytes was changed", len(content))
			}
		}
	}
	apptest.Must(t, os.Remove(path))
	s.fails("missing or empty", "serve")
	if _, err := os.Stat(path); err == nil {
		t.Error("a new database was made")
	}
	apptest.Must(t, os.WriteFile(path, sound, 0o600))
	s.serve().client(server.key("User key")).Get("/v1/conversations/c").Has(`{"message_count":1}`)
}
