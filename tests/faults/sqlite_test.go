package faults

import (
	"bufio"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestASQLiteServerLosesNothingToKills(t *testing.T) {
	t.Parallel()
	const plainKills, aimedKills = 12, 5
	d, random := onSQLite(t), dice(1)
	server := d.server().start()
	l := startLoad(t, server.tenantKey(), append(slices.Clip(everyWrite), (*writer).appendBatch, (*writer).deleteMessage, (*writer).deleteMessage), server)
	for range plainKills {
		l.progress(10 + random.IntN(40))
		server.kill()
		server.start()
	}
	kills, hits := plainKills, 0
	for ; hits < aimedKills; kills += 2 {
		if kills > 100 {
			t.Fatalf("only %d kills fell within a rewrite", hits)
		}
		l.progress(60)
		server.kill()
		if killWhileWiping(l, server, 1+random.IntN(4)) {
			hits++
		}
		server.start()
	}
	l.progress(20)
	l.finish()
	settle(t, server.with(l.key))
	t.Logf("seed %d: %d kills, %d of them while the file was being rewritten", *seed, kills, hits)
	if l.cutOff.Load() < plainKills {
		t.Errorf("the kills cut off only %d requests", l.cutOff.Load())
	}
	l.audit(server)
	wantDestroyed(l, d.data)

	before := l.rankings(server)
	server.kill()
	d.run("check")
	d.run("reindex")
	same(t, "search after a rebuild", l.rankings(server.start()), before)
}

// SQLite writes whole pages of 4096 bytes, so a shorter write is Hansard's wiping of a page's unused middle.
var writtenBytes = regexp.MustCompile(`pwrite64\(\d+, ""\.\.\., (\d+),`)

// killWhileWiping runs the server, with its writes to the database file slowed, until it has wiped some pages.
// It reports whether the kill came before that wiping had been synced.
func killWhileWiping(l *load, server *node, pages int) bool {
	t := l.t
	database, err := filepath.EvalSymlinks(filepath.Join(server.data, "hansard.db"))
	apptest.Must(t, err)
	trace, into, err := os.Pipe()
	apptest.Must(t, err)
	defer trace.Close()
	command := server.command(strace(t, "--output=/dev/fd/3", "--trace-path="+database, "--trace=pwrite64,fsync", "--string-limit=0", "--inject=pwrite64:delay_exit=1ms")...)
	command.ExtraFiles = []*os.File{into}
	server.process = apptest.Launch(t, command)
	apptest.Must(t, into.Close())

	var ended, unsynced atomic.Bool
	go func() {
		defer ended.Store(true)
		for calls := bufio.NewScanner(trace); calls.Scan(); {
			if match := writtenBytes.FindStringSubmatch(calls.Text()); match != nil {
				size, _ := strconv.Atoi(match[1])
				if unsynced.Store(size < 4096); size < 4096 {
					if pages--; pages == 0 {
						_ = command.Process.Kill()
					}
				}
			} else if strings.Contains(calls.Text(), "fsync") && strings.HasSuffix(calls.Text(), "= 0") {
				unsynced.Store(false)
			}
		}
	}()
	l.until("the server wipes pages", func() bool { server.noteAddress(); return ended.Load() })
	server.kill()
	if pages > 0 {
		t.Fatalf("the server ended before it was killed: %s", server.process.Output())
	}
	return unsynced.Load()
}

var marks = regexp.MustCompile(`mark[0-9a-f]{16}`)

// wantDestroyed waits until no file holds a deleted text, whatever deletes and wipes the kills have cut short.
func wantDestroyed(l *load, folder string) {
	var left []string
	defer func() {
		if len(left) > 0 {
			l.t.Logf("deleted texts are in %q", left)
		}
	}()
	apptest.Eventually(l.t, "no file holds a deleted text", func() bool {
		places := placesOfMarks(folder)
		left = nil
		for _, w := range l.writers {
			for _, text := range w.destroyed {
				left = append(left, places[marks.FindString(text)]...)
			}
		}
		// A text that stands must be found, or the search would show nothing.
		return len(left) == 0 && len(places[marks.FindString(l.writers[0].messages[0].content)]) > 0
	})
}

func placesOfMarks(folder string) map[string][]string {
	places := map[string][]string{}
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path) // A folder, or a file that has just gone, holds nothing.
		for _, mark := range marks.FindAll(content, -1) {
			places[string(mark)] = append(places[string(mark)], path)
		}
		return nil
	})
	return places
}
