package upkeep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/repository"
)

var errChecksum = errors.New("its file does not match its SHA-256")

// Check reports each problem of a store, without users' content or names. It
// changes nothing, and servers may run meanwhile. A part that cannot be read
// is a problem too, and the other parts are still checked.
func Check(ctx context.Context, at Location, report func(problem string)) error {
	store, err := at.read(ctx)
	if err != nil {
		return err
	}
	defer store.Close()
	files, err := at.blobsOf(ctx, store)
	if err != nil {
		return err
	}
	unread := func(part string, err error) {
		if err != nil && ctx.Err() == nil {
			report(fmt.Sprintf("%s cannot be read: %v", part, err))
		}
	}
	unread("the database", store.Check(ctx, report))
	unread("the blobs", checkBlobs(ctx, store, files, report))
	index := search.New(store, nil, chat.DefaultLimits())
	defer index.Close()
	unread("the list of users", store.EachUser(ctx, func(user repository.UserID, scope chat.Scope) error {
		unread(fmt.Sprintf("user %d: the documents", user), index.Check(ctx, scope, func(problem string) {
			report(fmt.Sprintf(`user %d: %s; "hansard reindex" mends it`, user, problem))
		}))
		return ctx.Err()
	}))
	return ctx.Err()
}

func checkBlobs(ctx context.Context, store *repository.Store, files blobs.Store, report func(string)) error {
	return store.EachBlob(ctx, func(blob repository.StoredBlob) error {
		if !blob.InUse {
			return nil
		}
		problem := verifyBlob(ctx, files, blob)
		if problem == nil || blobs.IsOutage(problem) {
			return problem
		}
		// It may have been deleted since it was listed.
		inUse, err := store.BlobInUse(ctx, blob.Row)
		if inUse && ctx.Err() == nil {
			report(blobProblem(blob, problem))
		}
		return err
	})
}

func verifyBlob(ctx context.Context, files blobs.Store, blob repository.StoredBlob) error {
	file, err := files.Open(ctx, blob.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, sum, err := copyHashed(ctx, io.Discard, file)
	if err == nil && sum != blob.SHA256 {
		return errChecksum
	}
	return err
}

func blobProblem(blob repository.StoredBlob, err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("its file is missing")
	}
	return fmt.Sprintf("blob %d (%s/%s): %v", blob.Row, blobsName, blob.Path, err)
}
