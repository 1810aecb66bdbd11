package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/repository"
)

func (a *App) openFiles(ctx context.Context, config Config, store *repository.Store) (*attachments.Service, error) {
	files, err := blobs.At(config.BlobURL, config.Data)
	if err != nil {
		return nil, err
	}
	if err := files.Prepare(ctx); err != nil {
		return nil, err
	}
	if files, err = bind(ctx, files, config, store); err != nil {
		return nil, err
	}
	spool, err := files.Spool(config.Data, store.Exclusive())
	if err != nil {
		return nil, fmt.Errorf("open the folder for uploads: %w", err)
	}
	a.closers = append(a.closers, spool.Close)
	return attachments.New(store, files, spool, config.Limits), nil
}

// bind lets a server whose data folder is not the database's serve all but files.
func bind(ctx context.Context, files blobs.Store, config Config, store *repository.Store) (blobs.Store, error) {
	named := config.BlobURL != ""
	if err := blobs.Bind(ctx, files, named, store); errors.Is(err, blobs.ErrForeign) && !named && !config.NeedsBlobs {
		slog.WarnContext(ctx, blobs.ErrForeign.Error()+"; until then this server refuses attachments and imports", "data", config.Data)
		return blobs.Withheld(files), nil
	} else if err != nil {
		return nil, err
	}
	return files, blobs.Claim(ctx, files, named, config.AdoptBlobs, store)
}
