package blobs

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
)

const (
	pinsName = "pins/"
	// pinLife is how long a killed backup holds deletes back. A running one keeps renewing its pin.
	pinLife = 10 * time.Minute
	// tidyEvery spares a bucket whose owner pays for each listing.
	tidyEvery = time.Minute
	// uploadLife is far more than any upload takes.
	uploadLife = 24 * time.Hour
)

// Pin is an object in the bucket, which every machine sees.
func (b *bucket) Pin(ctx context.Context) (release func() error, err error) {
	pin := pinsName + rand.Text()
	if err := b.write(ctx, pin, ""); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	released := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for ticks := time.Tick(pinLife / 10); ; {
			select {
			case <-released:
				return
			case <-ticks:
				_ = b.write(ctx, pin, "") // If the pin lapses, the backup fails on a file that has gone.
			}
		}
	})
	return func() error {
		close(released)
		renewing.Wait()
		// What fails here, Tidy does, and the backup is none the worse.
		if b.delete(ctx, pin) == nil {
			_ = b.clearAside(ctx)
		}
		return nil
	}, nil
}

// isPinned also removes the pins that have lapsed.
func (b *bucket) isPinned(ctx context.Context) (pinned bool, err error) {
	err = b.each(ctx, pinsName, func(pin string, written time.Time) error {
		if time.Since(written) < pinLife {
			pinned = true
			return nil
		}
		return b.delete(ctx, pinsName+pin)
	})
	return pinned, err
}

// clearAside lists before it looks for a pin, so it takes nothing that a later backup needs.
func (b *bucket) clearAside(ctx context.Context) error {
	var paths []string
	err := b.each(ctx, asideName+"/", func(path string, _ time.Time) error {
		if IsPath(path) {
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil || len(paths) == 0 {
		return err
	}
	if pinned, err := b.isPinned(ctx); err != nil || pinned {
		return err
	}
	for _, path := range paths {
		if err := b.destroy(ctx, path); err != nil {
			return err
		}
		if err := b.delete(ctx, asideName+"/"+path); err != nil {
			return err
		}
	}
	return nil
}

func (b *bucket) Tidy(ctx context.Context) error {
	if !b.tidied.due(tidyEvery) {
		return nil
	}
	if err := b.clearAside(ctx); err != nil {
		return err
	}
	return b.abortUploads(ctx, "", func(upload minio.ObjectMultipartInfo) bool {
		// Some servers do not say when an upload began.
		return IsPath(strings.TrimPrefix(upload.Key, b.prefix)) && !upload.Initiated.IsZero() && time.Since(upload.Initiated) > uploadLife
	})
}
