// Package blobs keeps files' bytes in a folder or in an S3-compatible bucket.
// Which of them are wanted is for the database to say.
package blobs

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strings"
)

// Store holds blobs under paths that have none of a caller's text. A path is
// only ever given one content.
type Store interface {
	// String names the store, without credentials.
	String() string
	// Prepare makes the store ready to be written to.
	Prepare(ctx context.Context) error
	// Spool returns where this process gathers files for Move. data is its own
	// folder, and alone says that no other process writes to the store.
	Spool(data string, alone bool) (*Spool, error)

	// Put stores a copy of some bytes. When it returns nil they are durable.
	Put(ctx context.Context, path string, content *io.SectionReader) error
	// Move is Put for a synced spool file, which is gone if it succeeds.
	Move(ctx context.Context, path, spooled string) error
	// Open fails with fs.ErrNotExist for a blob that is not there. The reader lasts as long as ctx.
	Open(ctx context.Context, path string) (Reader, error)
	// Remove durably destroys blobs, whole or half written, if they are there.
	Remove(ctx context.Context, paths []string) error
	// List visits the path of everything but the store's marker and its spool.
	List(ctx context.Context, visit func(path string) error) error

	// Pin keeps every blob that is in use from now on readable, until release
	// is called or the process ends. Remove does not wait for it.
	Pin(ctx context.Context) (release func() error, err error)
	// Tidy destroys what was kept for a pin that has ended, and what dead processes left.
	Tidy(ctx context.Context) error

	// Marker returns what says whose the store is, or "".
	Marker(ctx context.Context) (string, error)
	// Mark durably sets the marker, or with "" removes it.
	Mark(ctx context.Context, marker string) error
}

// Reader reads one blob, for one goroutine at a time.
type Reader interface {
	io.ReadSeekCloser
	io.ReaderAt
	Size() int64
	// Err returns the store's failure, if a read has met one. A parser that
	// has failed since then says nothing about the file.
	Err() error
}

const (
	markerName = "store-id"
	// asideName holds what was deleted while a backup ran.
	asideName = "deleted"
	spoolName = "spool"
)

var (
	blobPath   = regexp.MustCompile(`^[0-9]+/[0-9A-Za-z_-]+$`)
	errNotPath = errors.New("its path is not that of a blob")
)

// IsPath reports whether a path is of the form that blobs have, and so stays inside their store.
func IsPath(path string) bool { return blobPath.MatchString(path) }

// At returns the store that a --blob-url names or, without one, that of a data
// folder. It touches neither.
func At(address, data string) (Store, error) {
	switch {
	case address == "":
		return Folder(filepath.Join(data, "blobs")), nil
	case filepath.IsAbs(address), strings.HasPrefix(address, "./"), strings.HasPrefix(address, "../"):
		return Folder(filepath.Clean(address)), nil
	}
	return atURL(address)
}
