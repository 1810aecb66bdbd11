package blobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Pin is a lock on the folder, so it waits for any other pin.
func (f Folder) Pin(ctx context.Context) (release func() error, err error) {
	lock := lockOn(string(f))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no blob folder at %s; give the server's --data folder, and its --blob-url if it has one", f)
	} else if err != nil {
		return nil, fmt.Errorf("lock the blob folder: %w", err)
	}
	return func() error {
		err := lock.Unlock()
		_ = f.clearAside() // What this process may not remove, the sweeper does.
		return err
	}, nil
}

// Tidy takes a spool file for a dead process's if it has been idle for an hour.
func (f Folder) Tidy(context.Context) error {
	return errors.Join(clearIdle(f.pathOf(spoolName), time.Hour), f.clearAside())
}

// lockOn locks a folder itself: a lock file that root's backup had made would shut the server out.
func lockOn(folder string) *flock.Flock { return flock.New(folder, flock.SetFlag(os.O_RDONLY)) }

// isPinned need not keep its lock: a backup that starts later has no use for what was given up before.
func (f Folder) isPinned() bool {
	lock := lockOn(string(f))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free // Where nothing can lock, no backup has.
}

func (f Folder) asidePath(path string) string {
	return filepath.Join(f.pathOf(asideName), filepath.Base(path))
}

func (f Folder) setAside(file string) error {
	if err := os.MkdirAll(f.pathOf(asideName), 0o700); err != nil {
		return err
	}
	return os.Rename(file, f.asidePath(file))
}

// clearAside lists before it looks for a pin, so it takes nothing that a later backup needs.
func (f Folder) clearAside() error {
	files, err := os.ReadDir(f.pathOf(asideName))
	if errors.Is(err, fs.ErrNotExist) || (len(files) > 0 && f.isPinned()) {
		return nil
	}
	for _, file := range files {
		err = errors.Join(err, os.RemoveAll(f.asidePath(file.Name())))
	}
	return err
}
