package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// makeFolder is os.MkdirAll that also syncs each new name, or a power cut could take the folder with all that was synced in it.
func makeFolder(path string) error {
	path = filepath.Clean(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return os.MkdirAll(path, 0o700)
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	parent, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(parent.Sync(), parent.Close())
}
