package blobs

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const privatePrefix = "process-"

// Spool is a local folder in which to gather bytes whose address is not yet known.
type Spool struct {
	folder string
	// lock, if the folder is this process's alone, shows that the process lives.
	lock *flock.Flock
}

// Create returns a new file.
func (s *Spool) Create() (*os.File, error) { return os.CreateTemp(s.folder, "upload-") }

// Close removes a folder that is this process's alone.
func (s *Spool) Close() error {
	if s.lock == nil {
		return nil
	}
	return errors.Join(os.RemoveAll(s.folder), s.lock.Close())
}

// privateSpool makes a folder under root, and removes those of dead processes,
// which no sweeper on another machine could reach.
func privateSpool(root string) (*Spool, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	// Without this, a folder that is new and not yet locked would pass for a dead process's.
	turn := lockOn(root)
	if err := turn.Lock(); err != nil {
		return nil, err
	}
	defer turn.Close()
	if err := clearUnlocked(root); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(root, privatePrefix)
	if err != nil {
		return nil, err
	}
	spool := &Spool{folder, lockOn(folder)}
	return spool, spool.lock.Lock()
}

func clearUnlocked(root string) error {
	entries, err := os.ReadDir(root)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), privatePrefix) {
			continue
		}
		folder := filepath.Join(root, entry.Name())
		lock := lockOn(folder)
		if free, _ := lock.TryLock(); free {
			err = errors.Join(err, os.RemoveAll(folder), lock.Close())
		}
	}
	return err
}

// clearIdle deletes the files that nothing has written to for a while.
func clearIdle(folder string, idle time.Duration) error {
	files, err := os.ReadDir(folder)
	for _, file := range files {
		if info, statErr := file.Info(); statErr == nil && time.Since(info.ModTime()) >= idle {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, file.Name())))
		}
	}
	return err
}
