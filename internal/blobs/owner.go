package blobs

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// A store and its database hold the same id: KIND_RANDOM.PLACE. While a store
// is being filled for a database that does not exist yet, its marker is
// "ID from ORIGIN".
const (
	namedKind   = "named"
	defaultKind = "blobs"
	unfinished  = " from "
)

// ErrForeign says that a store is not the one that a database's blobs are in.
var ErrForeign = errors.New("this is not the blob store that belongs to the database; give every process the same --blob-url or, without one, the same --data folder")

// ErrNamed is ErrForeign for a data folder, where the database's blobs have an address of their own.
var ErrNamed = errors.New("this database's blobs are not in the data folder; give the --blob-url that its other processes use")

// NewID returns an id for a store. named says that a --blob-url names it.
func NewID(store Store, named bool) string {
	if named {
		return chat.NewID(namedKind) + placeOf(store)
	}
	return chat.NewID(defaultKind) + placeOf(store)
}

func placeOf(store Store) string {
	place := store.String()
	if _, local := store.(Folder); local {
		place, _ = filepath.Abs(place)
	}
	return "." + chat.DerivedID("at", []byte(place))
}

// Verify fails with ErrForeign or ErrNamed unless a store is a database's. It changes nothing.
func Verify(ctx context.Context, store Store, named bool, db *repository.Store) error {
	marker, id, err := markers(ctx, store, db)
	if err != nil {
		return err
	}
	return compare(store, named, marker, id)
}

// markers reads in the opposite order to Bind's writes, so a marker never seems to be ahead of its database.
func markers(ctx context.Context, store Store, db *repository.Store) (marker, id string, err error) {
	if marker, err = store.Marker(ctx); err == nil {
		id, err = db.BlobStoreID(ctx)
	}
	return marker, id, err
}

func compare(store Store, named bool, marker, id string) error {
	switch own, _, _ := strings.Cut(marker, unfinished); {
	case own == id:
		return nil
	case !named && strings.HasPrefix(id, namedKind):
		return ErrNamed
	}
	return fmt.Errorf("%s: %w", store, ErrForeign)
}

// Bind is Verify for a process that will write: a new database takes the first
// store that asks, however many processes start at once.
func Bind(ctx context.Context, store Store, named bool, db *repository.Store) error {
	marker, id, err := markers(ctx, store, db)
	if err == nil && id == "" {
		id, err = propose(ctx, store, named, marker, db)
	}
	if err != nil || marker == id {
		return err
	}
	if marker == "" && strings.HasSuffix(id, placeOf(store)) {
		// The process that chose this place has not marked it yet, or the place has been emptied.
		if used, err := db.HasBlobs(ctx); err != nil {
			return err
		} else if !used {
			return store.Mark(ctx, id)
		}
		if marker, err = store.Marker(ctx); err != nil {
			return err
		}
	}
	if err := compare(store, named, marker, id); err != nil {
		return err
	}
	return store.Mark(ctx, id)
}

func propose(ctx context.Context, store Store, named bool, marker string, db *repository.Store) (id string, err error) {
	switch {
	case marker != "" && (named || strings.Contains(marker, unfinished)):
		return "", fmt.Errorf("%s holds another database's blobs, and this database is new; check --database-url and --data, or give --blob-url a new prefix", store)
	case marker != "":
		return db.ProposeBlobStoreID(ctx, marker)
	case named:
		if err := requireEmpty(ctx, store); err != nil {
			return "", err
		}
	}
	return db.ProposeBlobStoreID(ctx, NewID(store, named))
}

func requireEmpty(ctx context.Context, store Store) error {
	return store.List(ctx, func(string) error { return notEmpty(store) })
}

func notEmpty(store Store) error {
	return fmt.Errorf("%s is not empty; give --blob-url a new bucket, prefix or folder", store)
}
