package faults

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// call is a system call that succeeded. Its thread stands still while strace takes each
// of its times, so what a call causes, in any traced process, begins after its end.
type call struct {
	name, arguments string
	// file is the path behind its first argument, if that is a descriptor.
	file       string
	began, end int64
}

// trace is calls in the order of their beginnings.
type trace []call

// traceInto returns a wrapper that records the calls that decide what is on disk, and what a client is told.
func traceInto(t *testing.T, folder string) []string {
	return strace(t, "--output-separately", "--output="+filepath.Join(folder, "thread"), "--absolute-timestamps=unix,ns", "--syscall-times=ns", "--decode-fds=path",
		"--string-limit=1000000", "--trace=write,pwrite64,fsync,fdatasync,openat,/^(rename|mkdir)")
}

var (
	callLine   = regexp.MustCompile(`^(\d+)\.(\d{9}) (\w+)\((?:\d+<([^>]*)>)?`)
	resultLine = regexp.MustCompile(`\) += \d+(?:<[^>]*>)? <(\d+)\.(\d{9})>\n$`)
	quoted     = regexp.MustCompile(`"([^"]*)"`)
)

func readTrace(t *testing.T, folders ...string) (calls trace) {
	for _, folder := range folders {
		threads, _ := filepath.Glob(filepath.Join(folder, "thread.*"))
		for _, thread := range threads {
			content, err := os.ReadFile(thread)
			apptest.Must(t, err)
			for line := range strings.Lines(string(content)) {
				head, tail := callLine.FindStringSubmatch(line[:min(len(line), 1000)]), resultLine.FindStringSubmatch(line[max(0, len(line)-300):])
				if head != nil && tail != nil {
					began, _ := strconv.ParseInt(head[1]+head[2], 10, 64)
					took, _ := strconv.ParseInt(tail[1]+tail[2], 10, 64)
					calls = append(calls, call{name: head[3], file: head[4], arguments: line, began: began, end: began + took})
				}
			}
		}
	}
	slices.SortFunc(calls, func(a, b call) int { return cmp.Compare(a.began, b.began) })
	return calls
}

func (c call) isSync() bool { return c.name == "fsync" || c.name == "fdatasync" }

// paths returns the paths that a rename, a mkdir or an open was given.
func (c call) paths() (paths []string) {
	for _, match := range quoted.FindAllStringSubmatch(c.arguments, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

// write returns the first write after a time, to a file with some text in its path, that holds a mark.
func (calls trace) write(after int64, path, mark string) (call, error) {
	for _, c := range calls {
		if c.began >= after && strings.Contains(c.name, "write") && strings.Contains(c.file, path) && strings.Contains(c.arguments, mark) {
			return c, nil
		}
	}
	return call{}, fmt.Errorf("nothing wrote %q to %q", mark, path)
}

// synced wants a sync of a file or a folder to lie wholly between two calls.
func (calls trace) synced(path string, after, before call) error {
	for _, c := range calls {
		if c.isSync() && c.file == path && c.began >= after.end && c.end <= before.began {
			return nil
		}
	}
	return fmt.Errorf("%s was not synced between %s at %d and %s at %d", path, after.name, after.began, before.name, before.began)
}

// reachable wants each name that the trace made on the way to a file to have been synced in its folder, before a call.
func (calls trace) reachable(path string, before call) error {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		for _, c := range calls {
			names := strings.HasPrefix(c.name, "rename") || strings.HasPrefix(c.name, "mkdir") || c.name == "openat" && strings.Contains(c.arguments, "O_CREAT")
			if !names || c.paths()[len(c.paths())-1] != path {
				continue
			}
			if err := calls.synced(filepath.Dir(path), c, before); err != nil {
				return fmt.Errorf("the name of %s: %w", path, err)
			}
			break // A later open finds the name there.
		}
	}
	return nil
}

// placed returns where a file was renamed to.
func (calls trace) placed(path string) (string, error) {
	for _, c := range calls {
		if strings.HasPrefix(c.name, "rename") && c.paths()[0] == path {
			return c.paths()[1], nil
		}
	}
	return "", fmt.Errorf("%s was never given its place", path)
}
