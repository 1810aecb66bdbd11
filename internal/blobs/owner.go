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
// "ID from ORIGIN". Once it is in use, its marker may be "ID of OWNER", which
// tells the database from its copies: those have the id too.
const (
	namedKind   = "named"
	defaultKind = "blobs"
	unfinished  = " from "
	owned       = " of "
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
	if marker, _, err = ownedMarker(ctx, store); err == nil {
		id, err = db.BlobStoreID(ctx)
	}
	return marker, id, err
}

func ownedMarker(ctx context.Context, store Store) (marker, owner string, err error) {
	marker, err = store.Marker(ctx)
	marker, owner, _ = strings.Cut(marker, owned)
	return marker, owner, err
}

// Claim keeps a copy of a database, such as pg_dump makes, from deleting its original's blobs. It follows Bind.
// adopt takes the store from whichever database has it.
func Claim(ctx context.Context, store Store, named, adopt bool, db *repository.Store) error {
	marker, owner, err := ownedMarker(ctx, store)
	if err != nil {
		return err
	}
	// A SQLite file and the folder beside it are copied and moved together.
	claimed := marker
	if named || !db.Exclusive() {
		identity, err := db.Identity(ctx)
		if err != nil {
			return err
		}
		claimed += owned + chat.DerivedID("db", []byte(identity))
	}
	switch {
	case claimed == marker+owned+owner, claimed == marker && owner == "":
		return nil
	case owner != "" && !adopt && (named || requireEmpty(ctx, store) != nil):
		return fmt.Errorf("%s belongs to another copy of this database, whose files this one would delete; give this one a copy of them, "+
			"or stop the other for good, and then start once with --adopt-blobs", store)
	}
	return store.Mark(ctx, claimed)
}

// Release leaves a store to the first copy of its database that starts.
func Release(ctx context.Context, store Store) error {
	marker, owner, err := ownedMarker(ctx, store)
	if err != nil || owner == "" {
		return err
	}
	return store.Mark(ctx, marker)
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
		if marker, _, err = ownedMarker(ctx, store); err != nil {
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
	case marker != "" && (named || strings.Contains(marker, unfinished) || requireEmpty(ctx, store) != nil):
		// Another process of this database may have marked it and stored a file since the id was read.
		if id, err := db.BlobStoreID(ctx); err != nil || id != "" {
			return id, err
		}
		return "", fmt.Errorf("%s holds another database's blobs, and this database is new; check --database-url, or choose a new --data folder or --blob-url", store)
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
