package attachments

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
)

// disk keeps blobs in a folder, under paths that hold none of a caller's text.
type disk struct{ root string }

const (
	spoolFolder = "spool"
	markerFile  = "store-id"
	// markerSetting is where the database keeps its copy of the marker.
	markerSetting = "blob store"
)

func openDisk(root string) (disk, error) {
	if err := os.MkdirAll(filepath.Join(root, spoolFolder), 0o700); err != nil {
		return disk{}, err
	}
	return disk{root}, errors.Join(syncFolder(root), syncFolder(filepath.Dir(root)))
}

func (d disk) pathOf(blob chat.Blob) string {
	return filepath.Join(d.root, filepath.FromSlash(blob.Path))
}

// spool returns a file in which to gather bytes whose address is not yet known.
func (d disk) spool() (*os.File, error) {
	return os.CreateTemp(filepath.Join(d.root, spoolFolder), "upload-")
}

// place durably moves a synced spool file to its blob's path. A file that is
// there already has the same bytes.
func (d disk) place(spooled string, blob chat.Blob) error {
	path := d.pathOf(blob)
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := os.Rename(spooled, path); err != nil {
		return err
	}
	return errors.Join(syncFolder(folder), syncFolder(d.root))
}

func (d disk) open(blob chat.Blob) (*os.File, error) { return os.Open(d.pathOf(blob)) }

// remove durably deletes the files of one owner's blobs, which have been given
// up. While a backup runs it sets them aside instead.
func (d disk) remove(blobs []chat.Blob) error {
	discard := os.Remove
	if d.isPinned() {
		discard = d.setAside
	}
	for _, blob := range blobs {
		if err := discard(d.pathOf(blob)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := syncFolder(filepath.Dir(d.pathOf(blobs[0]))); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// clearSpool deletes the spool files that nothing has written to for a while.
func (d disk) clearSpool(idle time.Duration) error {
	folder := filepath.Join(d.root, spoolFolder)
	files, err := os.ReadDir(folder)
	for _, file := range files {
		if info, statErr := file.Info(); statErr == nil && time.Since(info.ModTime()) >= idle {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, file.Name())))
		}
	}
	return err
}

// marker returns the id of the database that this folder belongs to, if it has one.
func (d disk) marker() []byte {
	id, _ := os.ReadFile(filepath.Join(d.root, markerFile))
	return id
}

func (d disk) setMarker(id []byte) error {
	return os.WriteFile(filepath.Join(d.root, markerFile), id, 0o600)
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
