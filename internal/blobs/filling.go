package blobs

import (
	"context"
	"slices"
	"strings"
)

// Filling is a named store that is being filled for a database that does not
// exist yet. Until one holds its ID, no server accepts the store.
type Filling struct {
	Store
	ID string
}

// Fill takes a store that is empty, or holds only an unfinished filling from the same origin, which it destroys.
func Fill(ctx context.Context, store Store, origin string) (Filling, error) {
	f := Filling{store, NewID(store, true)}
	if err := store.Prepare(ctx); err != nil {
		return f, err
	}
	marker, err := store.Marker(ctx)
	switch {
	case err != nil:
	case marker == "":
		err = requireEmpty(ctx, store)
	case !strings.HasSuffix(marker, unfinished+origin):
		err = notEmpty(store)
	}
	if err != nil {
		return f, err
	}
	if err := store.Mark(ctx, f.ID+unfinished+origin); err != nil {
		return f, err
	}
	return f, f.clear(ctx)
}

// Finish is called once the database has committed. If it never is, the first server does the same.
func (f Filling) Finish(ctx context.Context) error { return f.Mark(ctx, f.ID) }

// Abandon empties the store again.
func (f Filling) Abandon(ctx context.Context) error {
	if err := f.clear(ctx); err != nil {
		return err
	}
	return f.Mark(ctx, "")
}

func (f Filling) clear(ctx context.Context) error {
	var paths []string
	err := f.List(ctx, func(path string) error {
		if IsPath(path) {
			paths = append(paths, path)
		}
		return nil
	})
	for some := range slices.Chunk(paths, 1000) {
		if err == nil {
			err = f.Remove(ctx, some)
		}
	}
	return err
}
