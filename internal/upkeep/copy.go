package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/repository"
)

// carriers is how many blobs are copied at once.
const carriers = 8

// Copied counts what a copy has verified.
type Copied struct {
	repository.Loaded
	Blobs int
	// InPlace says that the blobs were verified where they are, and that the copy goes on using them there.
	InPlace bool
}

// Copy takes the SQLite store in to.Data to the empty PostgreSQL database of to
// and, if to has a BlobURL, its blobs there. The database commits last, and only
// if all of it has been read back unchanged. The original is left as it was.
func Copy(ctx context.Context, to Location) (Copied, error) {
	from := Location{Data: to.Data}
	if to.DatabaseURL == "" {
		return Copied{}, errors.New("copy needs --database-url, the PostgreSQL database to copy to")
	}
	if _, err := to.blobs(); err != nil {
		return Copied{}, err
	}
	if _, err := os.Stat(from.path(databaseName)); errors.Is(err, fs.ErrNotExist) {
		return Copied{}, fmt.Errorf("there is no store at %s; give the server's --data folder", from.path(databaseName))
	}
	lock, err := from.lock("copy")
	if err != nil {
		return Copied{}, err
	}
	defer lock.Close()
	store, err := repository.OpenStopped(ctx, from.path(databaseName))
	if err != nil {
		return Copied{}, err
	}
	defer store.Close()
	if err := repository.RequireEmptyPostgres(ctx, to.DatabaseURL); err != nil {
		return Copied{}, err
	}
	if err := requireSound(ctx, store); err != nil {
		return Copied{}, err
	}
	return copyStore(ctx, store, from, to)
}

func requireSound(ctx context.Context, store *repository.Store) error {
	var first string
	err := store.Check(ctx, func(problem string) { first = cmp.Or(first, problem) })
	if first != "" {
		return fmt.Errorf(`the store is damaged (%s); "hansard check" lists its problems`, first)
	}
	return err
}

func copyStore(ctx context.Context, store *repository.Store, from, to Location) (copied Copied, err error) {
	source, err := from.blobsOf(ctx, store)
	if errors.Is(err, blobs.ErrNamed) {
		return copyBesideBlobs(ctx, store, to)
	} else if err != nil {
		return copied, err
	}
	if to.BlobURL == "" {
		return copyBesideBlobs(ctx, store, to)
	}
	origin, err := store.BlobStoreID(ctx)
	if err != nil {
		return copied, err
	}
	copied.Blobs, err = transfer(ctx, store, source, to, origin, func(id string) (err error) {
		copied.Loaded, err = store.CopyToPostgres(ctx, to.DatabaseURL, id)
		return err
	})
	return copied, err
}

// copyBesideBlobs copies only the database, whose blobs are already where they are to be.
func copyBesideBlobs(ctx context.Context, store *repository.Store, to Location) (copied Copied, err error) {
	files, err := to.blobsOf(ctx, store)
	if err != nil {
		return copied, err
	}
	copied.Blobs, err = eachInUse(ctx, store, func(ctx context.Context, blob repository.StoredBlob) error { return verifyBlob(ctx, files, blob) })
	if err == nil {
		copied.Loaded, err = store.CopyToPostgres(ctx, to.DatabaseURL, "")
	}
	if copied.InPlace = true; err == nil {
		err = blobs.Release(ctx, files)
	}
	return copied, err
}

// transfer fills the store at to.BlobURL with the blobs that a database uses,
// and then has commit make the database that owns it by that id.
func transfer(ctx context.Context, store *repository.Store, source blobs.Store, to Location, origin string, commit func(id string) error) (count int, err error) {
	files, err := to.blobs()
	if err != nil {
		return 0, err
	}
	target, err := blobs.Fill(ctx, files, origin)
	if err != nil {
		return 0, err
	}
	count, err = eachInUse(ctx, store, func(ctx context.Context, blob repository.StoredBlob) error { return carry(ctx, source, target, blob) })
	if err == nil {
		err = commit(target.ID)
	}
	// Whatever fails from here on, the next attempt or the first server puts right.
	if ctx = context.WithoutCancel(ctx); err == nil {
		_ = target.Finish(ctx)
	} else if !errors.Is(err, repository.ErrCommitUnknown) {
		_ = target.Abandon(ctx)
	}
	return count, err
}

// carry copies a blob, and reads the copy back.
func carry(ctx context.Context, from, to blobs.Store, blob repository.StoredBlob) error {
	file, err := from.Open(ctx, blob.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := to.Put(ctx, blob.Path, io.NewSectionReader(file, 0, file.Size())); err != nil {
		return err
	}
	return verifyBlob(ctx, to, blob)
}

// eachInUse does something to several blobs at once, and stops at the first that fails.
func eachInUse(ctx context.Context, store *repository.Store, do func(context.Context, repository.StoredBlob) error) (count int, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(carriers)
	err = store.EachBlob(ctx, func(blob repository.StoredBlob) error {
		if blob.InUse {
			count++
			group.Go(func() error {
				if err := do(ctx, blob); err != nil {
					return errors.New(blobProblem(blob, err))
				}
				return nil
			})
		}
		return ctx.Err()
	})
	return count, cmp.Or(group.Wait(), err)
}
