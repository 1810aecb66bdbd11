package mirror

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// No id becomes a name that starts with a dot.
	idFile, lockFile, tenantFile, spoolFile = ".hansard-id", ".hansard-lock", ".hansard-tenant", ".hansard-writing"

	entriesFolder, dailyFolder, indexName = "entries", "daily", "MEMORY.md"
)

// Folder is where namespaces are mirrored. Nothing that it does can reach outside it, even by a link.
type Folder struct {
	path string
	// Cursor is the name of the mirror's cursors. A new or emptied folder has another, and so is written afresh.
	Cursor string
}

// Open makes the folder if need be.
func Open(folder string) (*Folder, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	f := &Folder{path: folder}
	return f, f.locked(func(d disk) error {
		id, err := d.ReadFile(idFile)
		if errors.Is(err, fs.ErrNotExist) {
			id = []byte(chat.NewID("folder"))
			err = d.write(idFile, id, true)
		}
		f.Cursor = chat.DerivedID(chat.WorkerMirror, id)
		return err
	})
}

// locked runs fn as the only process in the folder, so that none writes what another has just found deleted.
func (f *Folder) locked(fn func(disk) error) error {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	lock := flock.New(path.Join(f.path, lockFile))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.Remove(spoolFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return withoutPath(fn(disk{root}))
}

// withoutPath keeps users' ids and keys out of the log.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return errors.Join(errors.New("the Markdown mirror could not "+failed.Op+" a file"), failed.Err)
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return errors.Join(errors.New("the Markdown mirror could not move a file"), failed.Err)
	}
	return err
}

// RemoveTenant removes what was mirrored of a tenant that has been deleted.
func (f *Folder) RemoveTenant(tenant chat.TenantID) error {
	return f.locked(func(d disk) (err error) {
		for _, name := range d.list(".") {
			if d.tenantOf(name) == tenant {
				err = errors.Join(err, d.remove(name))
			}
		}
		return err
	})
}

type disk struct{ *os.Root }

func (d disk) tenantOf(folder string) chat.TenantID {
	mark, _ := d.ReadFile(path.Join(folder, tenantFile))
	id, _ := strconv.ParseInt(string(mark), 10, 64)
	return chat.TenantID(id)
}

// claim makes a tenant's folder. One that an earlier tenant of the same name left is emptied first.
func (d disk) claim(folder string, tenant chat.TenantID) error {
	switch holder := d.tenantOf(folder); {
	case holder == tenant:
		return nil
	case holder != 0:
		if err := d.remove(folder); err != nil {
			return err
		}
	}
	return d.write(path.Join(folder, tenantFile), strconv.AppendInt(nil, int64(tenant), 10), true)
}

// list leaves out names that start with a dot, such as an editor's or git's.
func (d disk) list(folder string) (names []string) {
	found, _ := fs.ReadDir(d.FS(), folder)
	for _, entry := range found {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// write replaces a file in one step, unless it is the same.
func (d disk) write(name string, content []byte, durably bool) error {
	if old, err := d.ReadFile(name); err == nil && bytes.Equal(old, content) {
		return nil
	}
	file, err := d.OpenFile(spoolFile, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil && durably {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close(), d.MkdirAll(path.Dir(name), 0o700)); err == nil {
		err = d.Rename(spoolFile, name)
	}
	if err != nil || !durably {
		return err
	}
	return d.sync(path.Dir(name))
}

// remove durably removes a file or a folder, if it is there.
func (d disk) remove(name string) error {
	if _, err := d.Lstat(name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := d.RemoveAll(name); err != nil {
		return err
	}
	return d.sync(path.Dir(name))
}

func (d disk) sync(folder string) error {
	file, err := d.Open(folder)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
