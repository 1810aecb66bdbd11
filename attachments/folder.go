package attachments

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// asideFolder holds the files that were deleted while a backup ran.
const asideFolder = "deleted"

var blobPath = regexp.MustCompile(`^[0-9]+/[0-9A-Za-z_-]+$`)

// IsBlobPath reports whether a path is of the form that blobs have, and so stays inside their folder.
func IsBlobPath(path string) bool { return blobPath.MatchString(path) }

// Folder is the path of a blob folder, for commands that work beside its server.
type Folder string

// Pin keeps every file that is in use from now on readable through Open, until
// release is called or the process ends. It waits for any other pin. Deletes
// do not wait for it.
func (f Folder) Pin(ctx context.Context) (release func() error, err error) {
	d := disk{string(f)}
	lock := d.lock()
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no blob folder at %s; give the server's --data folder", f)
	} else if err != nil {
		return nil, fmt.Errorf("lock the blob folder: %w", err)
	}
	return func() error {
		err := lock.Unlock()
		_ = d.clearAside() // What this process may not remove, the sweeper does.
		return err
	}, nil
}

// Open opens a blob's file.
func (f Folder) Open(blob chat.Blob) (*os.File, error) {
	if !IsBlobPath(blob.Path) {
		return nil, errors.New("its path is not that of a blob")
	}
	d := disk{string(f)}
	file, err := d.open(blob)
	if errors.Is(err, fs.ErrNotExist) {
		return os.Open(d.asidePath(d.pathOf(blob)))
	}
	return file, err
}

// Adopt marks the folder as the one that belongs to a database.
func (f Folder) Adopt(ctx context.Context, store *repository.Store) error {
	d, err := openDisk(string(f))
	if err != nil {
		return err
	}
	id, err := store.Setting(ctx, markerSetting, []byte(chat.NewID("blobs")))
	if err != nil {
		return err
	}
	return d.setMarker(id)
}

// lock is on the folder itself: a lock file that root's backup had made would shut the server out.
func (d disk) lock() *flock.Flock { return flock.New(d.root, flock.SetFlag(os.O_RDONLY)) }

// isPinned need not keep its lock: a backup that starts later has no use for what was given up before.
func (d disk) isPinned() bool {
	lock := d.lock()
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free // Where nothing can lock, no backup has.
}

func (d disk) asidePath(path string) string {
	return filepath.Join(d.root, asideFolder, filepath.Base(path))
}

func (d disk) setAside(path string) error {
	if err := os.MkdirAll(filepath.Join(d.root, asideFolder), 0o700); err != nil {
		return err
	}
	return os.Rename(path, d.asidePath(path))
}

// clearAside lists before it looks for a pin, so it takes nothing that a later backup needs.
func (d disk) clearAside() error {
	files, err := os.ReadDir(filepath.Join(d.root, asideFolder))
	if errors.Is(err, fs.ErrNotExist) || (len(files) > 0 && d.isPinned()) {
		return nil
	}
	for _, file := range files {
		err = errors.Join(err, os.RemoveAll(d.asidePath(file.Name())))
	}
	return err
}
