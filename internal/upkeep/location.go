// Package upkeep backs up, restores, checks, reindexes and copies a whole
// store, from outside its server.
package upkeep

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/repository"
)

// What a data folder holds. A backup uses the same names.
const (
	databaseName = "hansard.db"
	blobsName    = "blobs"
	lockName     = "hansard.lock"
)

// Location is where a store is. What has no URL is in Data.
type Location struct{ Data, DatabaseURL, BlobURL string }

func (l Location) path(name string) string { return filepath.Join(l.Data, filepath.FromSlash(name)) }

func (l Location) blobs() (blobs.Store, error) { return blobs.At(l.BlobURL, l.Data) }

// blobsOf refuses a named blob store that is not the database's. A data folder is judged by its files.
func (l Location) blobsOf(ctx context.Context, store *repository.Store) (blobs.Store, error) {
	files, err := l.blobs()
	if err != nil {
		return nil, err
	}
	named := l.BlobURL != ""
	if err := blobs.Verify(ctx, files, named, store); named || !errors.Is(err, blobs.ErrForeign) {
		return files, err
	}
	return files, nil
}

func (l Location) options() repository.Options {
	return repository.Options{PostgresURL: l.DatabaseURL, SQLitePath: l.path(databaseName), Clock: time.Now}
}

func (l Location) read(ctx context.Context) (*repository.Store, error) {
	return repository.OpenReadOnly(ctx, l.options())
}

// lock takes the lock that a server on SQLite holds.
func (l Location) lock(command string) (*flock.Flock, error) {
	lock := flock.New(l.path(lockName))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another Hansard is using %s, and %s needs the folder's lock; stop it first", l.Data, command)
	}
	return lock, nil
}
