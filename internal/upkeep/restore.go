package upkeep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/repository"
)

// stagingName is where, inside the new data folder, a backup is unpacked and verified.
const stagingName = "restoring"

// Restore makes a store from a backup, in a folder, a database and a blob store
// that are empty. If it fails, it leaves them as they were.
func Restore(ctx context.Context, from string, to Location) (Summary, error) {
	if _, err := to.blobs(); err != nil {
		return Summary{}, err
	}
	backup, err := openArchive(from)
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", from, err)
	}
	defer backup.Close()
	if err := requireEmpty(to.Data); err != nil {
		return Summary{}, err
	}
	if to.DatabaseURL != "" {
		if err := repository.RequireEmptyPostgres(ctx, to.DatabaseURL); err != nil {
			return Summary{}, err
		}
	}
	made := missingFolders(to.Data)
	if err = os.MkdirAll(to.Data, 0o700); err == nil {
		err = fill(ctx, backup, to)
	}
	for i := 0; err != nil && i < len(made); i++ {
		_ = os.Remove(made[i]) // One that another process has filled stays.
	}
	return backup.manifest.summary(), err
}

func requireEmpty(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		// A fresh volume has lost+found.
		if name := entry.Name(); name != lockName && name != "lost+found" {
			return fmt.Errorf("%s is not empty, and a restore overwrites nothing; give --data a new folder", folder)
		}
	}
	return err
}

// missingFolders lists a folder and its parents, as far as they do not exist.
func missingFolders(folder string) (missing []string) {
	for folder = filepath.Clean(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, folder)
	}
	return missing
}

func fill(ctx context.Context, backup *archive, to Location) (err error) {
	lock, err := to.lock("a restore")
	if err != nil {
		return err
	}
	defer lock.Close()
	// Only under the lock is it certain that whatever appears in the folder is this restore's.
	if err := requireEmpty(to.Data); err != nil {
		return err
	}
	staging := Location{Data: to.path(stagingName)}
	if err = backup.unpack(ctx, staging); err == nil {
		err = prepare(ctx, staging, backup.manifest)
	}
	if err == nil {
		err = install(ctx, staging, to, backup.manifest.origin())
	}
	if err != nil && !errors.Is(err, repository.ErrCommitUnknown) {
		for _, name := range []string{databaseName, blobsName, lockName} {
			err = errors.Join(err, os.RemoveAll(to.path(name)))
		}
	}
	return errors.Join(err, os.RemoveAll(staging.Data))
}

// prepare upgrades the unpacked database, and verifies that it came with its blobs.
func prepare(ctx context.Context, staging Location, m *manifest) (err error) {
	store, err := repository.Open(ctx, staging.options())
	if err != nil {
		return fmt.Errorf("open the backup's database: %w", err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	sums := make(map[string]string, len(m.Files))
	for _, file := range m.Files {
		sums[file.Name] = file.SHA256
	}
	return store.EachBlob(ctx, func(blob repository.StoredBlob) error {
		// The server will open and remove files by these paths.
		if !blobs.IsPath(blob.Path) {
			return damaged("the path of blob %d has no place in it", blob.Row)
		}
		if sum, found := sums[blobsName+"/"+blob.Path]; blob.InUse && (!found || sum != blob.SHA256) {
			return damaged("it lacks the file of blob %d", blob.Row)
		}
		return nil
	})
}

// install puts the database in place last, so that no store ever lacks its
// blobs. They get a new id, so that neither store can be run on the other's.
func install(ctx context.Context, staging, to Location, origin string) error {
	store, err := repository.Open(ctx, staging.options())
	if err != nil {
		return err
	}
	closeStore := sync.OnceValue(store.Close)
	commit := func(id string) error {
		if to.DatabaseURL != "" {
			_, err := store.CopyToPostgres(ctx, to.DatabaseURL, id)
			return err
		}
		if err := errors.Join(store.SetBlobStoreID(ctx, id), closeStore(), syncPath(staging.path(databaseName))); err != nil {
			return err
		}
		return move(staging, to, databaseName)
	}
	if to.BlobURL != "" {
		_, err = transfer(ctx, store, blobs.Folder(staging.path(blobsName)), to, origin, commit)
	} else {
		err = installFolder(ctx, staging, to, commit)
	}
	_ = closeStore() // Where its error matters, commit has seen it.
	return err
}

func installFolder(ctx context.Context, staging, to Location, commit func(id string) error) error {
	unpacked, id := blobs.Folder(staging.path(blobsName)), blobs.NewID(blobs.Folder(to.path(blobsName)), false)
	if err := errors.Join(unpacked.Prepare(ctx), unpacked.Mark(ctx, id)); err != nil {
		return err
	}
	err := filepath.WalkDir(string(unpacked), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return errors.Join(ctx.Err(), syncPath(path))
	})
	if err == nil {
		err = move(staging, to, blobsName)
	}
	if err != nil {
		return err
	}
	return commit(id)
}

func move(staging, to Location, name string) error {
	return errors.Join(os.Rename(staging.path(name), to.path(name)), syncPath(to.Data), syncPath(filepath.Dir(filepath.Clean(to.Data))))
}
