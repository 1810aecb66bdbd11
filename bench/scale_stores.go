package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// The folders of the stores, and the file that says that they are complete.
const (
	fullStore    = "hansard"
	thinnedStore = "hansard-thinned"
	fts5Folder   = "fts5"
	manifestFile = "stores.json"
)

// stores are what "scale" measures: Hansard's, a thinned one, and an FTS5 table.
type stores struct {
	folder        string
	Count         int
	Full, Thinned keys
}

func (s stores) path(name string) string { return filepath.Join(s.folder, name) }

// findStores returns the stores in -keep, or else builds them, there or in the folder.
func findStores(hansard, fts5 peer, folder string, o options) (stores, error) {
	s := stores{folder: cmp.Or(o.keep, filepath.Join(folder, "stores")), Count: cmp.Or(o.count, fullScale)}
	if manifest, err := os.ReadFile(s.path(manifestFile)); err == nil {
		if err = json.Unmarshal(manifest, &s); err == nil && o.count != 0 && o.count != s.Count {
			err = fmt.Errorf("%s holds %d messages; leave out -count, or keep another folder", s.folder, s.Count)
		}
		return s, err
	}
	if s.Count < leastScale {
		return s, fmt.Errorf("-count must be at least %d", leastScale)
	}
	if others, _ := os.ReadDir(s.folder); len(others) > 0 {
		return s, fmt.Errorf("%s has files but no %s; give -keep an empty folder or a new one", s.folder, manifestFile)
	}
	err := s.build(hansard, fts5, folder)
	if err != nil {
		for _, name := range []string{fullStore, thinnedStore, fts5Folder, manifestFile} {
			_ = os.RemoveAll(s.path(name))
		}
	}
	return s, err
}

func (s *stores) build(hansard, fts5 peer, logs string) (err error) {
	p := newPlan(s.Count)
	if s.Full, err = buildStore(hansard, logs, s.path(fullStore), p.all); err != nil {
		return err
	}
	if s.Thinned, err = buildStore(hansard, logs, s.path(thinnedStore), p.thinned()); err != nil {
		return err
	}
	if _, err = buildStore(fts5, logs, s.path(fts5Folder), p.byUser()); err != nil {
		return err
	}
	manifest, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(s.path(manifestFile), manifest, 0o600)
}

func buildStore(p peer, logs, data string, all []conversation) (keys, error) {
	progress("filling %s with %d messages", p.name, messagesIn(all))
	if err := os.MkdirAll(data, 0o700); err != nil {
		return keys{}, err
	}
	s, err := p.open(logs, data)
	if err != nil {
		return keys{}, err
	}
	defer s.stop()
	began := time.Now()
	if err := fill(s, all); err != nil {
		return keys{}, fmt.Errorf("%s: %w", p.name, err)
	}
	took := time.Since(began)
	if s.key != "" {
		err = s.shutDown()
	}
	s.stop()
	used := s.command.ProcessState.UserTime() + s.command.ProcessState.SystemTime()
	progress("  stored and indexed in %.1f s, with %.1f s of the server's CPU time", took.Seconds(), used.Seconds())
	return keys{s.operatorKey, s.key}, err
}

// copyStore syncs the copy, so that writing it out does not slow the measured commits.
func copyStore(from, to string) error {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return eachFile(to, func(path string, _ int64) error {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}

func megabytesIn(folder string) (total float64, err error) {
	err = eachFile(folder, func(_ string, size int64) error {
		total += float64(size) / 1e6
		return nil
	})
	return total, err
}

func eachFile(folder string, visit func(path string, size int64) error) error {
	return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return visit(path, info.Size())
	})
}
