// Package upkeep backs up, restores, checks and reindexes a whole store, from
// outside its server.
package upkeep

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/repository"
)

// What a data folder holds. A backup uses the same names.
const (
	databaseName = "hansard.db"
	blobsName    = "blobs"
	lockName     = "hansard.lock"
)

// Location is where a store is: its blobs in Data and, without DatabaseURL, its database too.
type Location struct{ Data, DatabaseURL string }

func (l Location) path(name string) string { return filepath.Join(l.Data, filepath.FromSlash(name)) }

func (l Location) blobs() attachments.Folder { return attachments.Folder(l.path(blobsName)) }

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
