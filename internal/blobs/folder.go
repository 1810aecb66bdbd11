package blobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Folder is the Store that keeps each blob as a file under a path.
type Folder string

func (f Folder) String() string { return string(f) }

func (f Folder) pathOf(path string) string { return filepath.Join(string(f), filepath.FromSlash(path)) }

// Prepare makes the folder.
func (f Folder) Prepare(context.Context) error {
	if err := os.MkdirAll(f.pathOf(spoolName), 0o700); err != nil {
		return fmt.Errorf("open the blob folder: %w", err)
	}
	return errors.Join(syncFolder(string(f)), syncFolder(filepath.Dir(string(f))))
}

// Spool lies inside the folder, so that Move is a rename.
func (f Folder) Spool(_ string, alone bool) (*Spool, error) {
	spool := &Spool{folder: f.pathOf(spoolName)}
	if alone {
		return spool, clearIdle(spool.folder, 0)
	}
	return spool, nil
}

// Put writes a spool file, and moves it.
func (f Folder) Put(ctx context.Context, path string, content *io.SectionReader) error {
	file, err := (&Spool{folder: f.pathOf(spoolName)}).Create()
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return f.Move(ctx, path, file.Name())
}

// Move renames the file, and syncs the folders above it.
func (f Folder) Move(_ context.Context, path, spooled string) error {
	folder := filepath.Dir(f.pathOf(path))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := os.Rename(spooled, f.pathOf(path)); err != nil {
		return err
	}
	return errors.Join(syncFolder(folder), syncFolder(string(f)))
}

// Open also finds a file that has been set aside for a pin.
func (f Folder) Open(_ context.Context, path string) (Reader, error) {
	if !IsPath(path) {
		return nil, errNotPath
	}
	file, err := openFile(f.pathOf(path))
	if errors.Is(err, fs.ErrNotExist) {
		return openFile(f.asidePath(path))
	}
	return file, err
}

// Remove sets the files aside while a backup runs.
func (f Folder) Remove(_ context.Context, paths []string) error {
	discard, folders := os.Remove, map[string]bool{}
	if f.isPinned() {
		discard = f.setAside
	}
	for _, path := range paths {
		if err := discard(f.pathOf(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		folders[filepath.Dir(f.pathOf(path))] = true
	}
	for folder := range folders {
		if err := syncFolder(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// List finds nothing in a folder that does not exist.
func (f Folder) List(_ context.Context, visit func(path string) error) error {
	return fs.WalkDir(os.DirFS(string(f)), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), path == markerName:
			return nil
		case path == spoolName, path == "lost+found":
			return fs.SkipDir
		case err != nil, entry.IsDir():
			return err
		}
		return visit(path)
	})
}

// Marker reads the file store-id.
func (f Folder) Marker(context.Context) (string, error) {
	marker, err := os.ReadFile(f.pathOf(markerName))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(marker), err
}

// Mark replaces the file store-id at one stroke.
func (f Folder) Mark(ctx context.Context, marker string) error {
	if marker == "" {
		return errors.Join(os.RemoveAll(f.pathOf(markerName)), syncFolder(string(f)))
	}
	return f.Put(ctx, markerName, io.NewSectionReader(strings.NewReader(marker), 0, int64(len(marker))))
}

// file is a Reader of a local file.
type file struct {
	*os.File
	size int64
}

func (f file) Size() int64 { return f.size }

func (file) Err() error { return nil }

func openFile(path string) (Reader, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := opened.Stat()
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return file{opened, info.Size()}, nil
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
