package blobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
	"golang.org/x/sync/errgroup"
)

// removers is how many deletes are sent at once.
const removers = 8

// bucket keeps blobs under a prefix of an S3-compatible bucket.
type bucket struct {
	client *minio.Core
	// prefix is empty, or ends with a slash.
	name, prefix string
	create       bool

	warned, tidied throttle
}

func (b *bucket) String() string { return strings.TrimSuffix("s3://"+b.name+"/"+b.prefix, "/") }

func (b *bucket) Prepare(ctx context.Context) error {
	versioning, err := b.client.GetBucketVersioning(ctx, b.name)
	if b.create && codeOf(err) == minio.NoSuchBucket {
		err = b.client.MakeBucket(ctx, b.name, minio.MakeBucketOptions{})
		if code := codeOf(err); code == minio.BucketAlreadyOwnedByYou || code == minio.BucketAlreadyExists {
			return nil
		}
		return b.explain(ctx, err)
	}
	if versioning.Enabled() {
		slog.WarnContext(ctx, "the bucket keeps versions, so deleted files stay in it until a lifecycle rule expires them", "store", b.String())
	}
	if code := codeOf(err); code != "" && code != minio.NoSuchBucket {
		return nil // Not every server has versioning, and not every key may ask about it.
	}
	return b.explain(ctx, err)
}

func (b *bucket) Spool(data string, _ bool) (*Spool, error) {
	return privateSpool(filepath.Join(data, spoolName))
}

func (b *bucket) Open(ctx context.Context, path string) (Reader, error) {
	if !IsPath(path) {
		return nil, errNotPath
	}
	return b.open(ctx, path)
}

// Remove only notes the blobs while a backup runs, and leaves them to Tidy.
func (b *bucket) Remove(ctx context.Context, paths []string) error {
	pinned, err := b.isPinned(ctx)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(removers)
	for _, path := range paths {
		group.Go(func() error {
			if pinned {
				return b.write(ctx, asideName+"/"+path, "")
			}
			return b.destroy(ctx, path)
		})
	}
	return group.Wait()
}

// destroy ends a blob's uploads first, so that none completes after the delete.
func (b *bucket) destroy(ctx context.Context, path string) error {
	if err := b.abortUploads(ctx, path, func(upload minio.ObjectMultipartInfo) bool { return upload.Key == b.prefix+path }); err != nil {
		return err
	}
	return b.delete(ctx, path)
}

func (b *bucket) delete(ctx context.Context, path string) error {
	err := b.explain(ctx, b.client.RemoveObject(ctx, b.name, b.prefix+path, minio.RemoveObjectOptions{}))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (b *bucket) List(ctx context.Context, visit func(path string) error) error {
	return b.each(ctx, "", func(path string, _ time.Time) error {
		if path == markerName {
			return nil
		}
		return visit(path)
	})
}

// each visits the objects under a path, by the rest of their names.
func (b *bucket) each(ctx context.Context, under string, visit func(rest string, written time.Time) error) error {
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix + under, Recursive: true}) {
		if object.Err != nil {
			return b.explain(ctx, object.Err)
		}
		// Some servers list folders as objects.
		if !strings.HasSuffix(object.Key, "/") {
			if err := visit(strings.TrimPrefix(object.Key, b.prefix+under), object.LastModified); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (b *bucket) Marker(ctx context.Context) (string, error) {
	file, err := b.open(ctx, markerName)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	marker, err := io.ReadAll(io.LimitReader(file, blockSize))
	if err != nil {
		return "", fmt.Errorf("read %s: %w", markerName, err)
	}
	return string(marker), nil
}

func (b *bucket) Mark(ctx context.Context, marker string) error {
	if marker == "" {
		return b.delete(ctx, markerName)
	}
	return b.write(ctx, markerName, marker)
}

// throttle lets something happen at most once in a while.
type throttle struct {
	mu   sync.Mutex
	last time.Time
}

func (t *throttle) due(every time.Duration) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.last) < every {
		return false
	}
	t.last = time.Now()
	return true
}
