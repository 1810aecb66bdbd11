package blobs

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"io"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"golang.org/x/sync/errgroup"
)

const (
	// partSize is also the most that is sent in one request. Parts are read from the file, and take no memory.
	partSize = 16 << 20
	maxParts = 10_000
	senders  = 4
)

// putOptions has each request signed with its body's hash, and not in chunks, which some servers do not take.
var putOptions = minio.PutObjectOptions{DisableContentSha256: true}

func (b *bucket) Move(ctx context.Context, path, spooled string) error {
	file, err := openFile(spooled)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := b.Put(ctx, path, io.NewSectionReader(file, 0, file.Size())); err != nil {
		return err
	}
	return os.Remove(spooled)
}

func (b *bucket) Put(ctx context.Context, path string, content *io.SectionReader) error {
	if content.Size() > partSize {
		return b.explain(ctx, b.putInParts(ctx, b.prefix+path, content))
	}
	md5Sum, shaSum, err := checksums(content)
	if err != nil {
		return err
	}
	_, err = b.client.PutObject(ctx, b.name, b.prefix+path, content, content.Size(), md5Sum, shaSum, putOptions)
	return b.explain(ctx, err)
}

func (b *bucket) write(ctx context.Context, path, text string) error {
	return b.Put(ctx, path, io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))))
}

func (b *bucket) putInParts(ctx context.Context, key string, content *io.SectionReader) error {
	upload, err := b.client.NewMultipartUpload(ctx, b.name, key, putOptions)
	if err != nil {
		return err
	}
	parts, err := b.putParts(ctx, key, upload, content)
	if err == nil {
		_, err = b.client.CompleteMultipartUpload(ctx, b.name, key, upload, parts, putOptions)
	}
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stall/3)
		defer cancel()
		_ = b.client.AbortMultipartUpload(ctx, b.name, key, upload) // If this fails, Remove or Tidy does it.
	}
	return err
}

func (b *bucket) putParts(ctx context.Context, key, upload string, content *io.SectionReader) ([]minio.CompletePart, error) {
	size := max(partSize, content.Size()/maxParts+1)
	parts := make([]minio.CompletePart, (content.Size()+size-1)/size)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(senders)
	for i := range parts {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			start := int64(i) * size
			part := io.NewSectionReader(content, start, min(size, content.Size()-start))
			md5Sum, shaSum, err := checksums(part)
			if err != nil {
				return err
			}
			sent, err := b.client.PutObjectPart(ctx, b.name, key, upload, i+1, part, part.Size(),
				minio.PutObjectPartOptions{Md5Base64: md5Sum, Sha256Hex: shaSum, DisableContentSha256: true})
			parts[i] = minio.CompletePart{PartNumber: i + 1, ETag: sent.ETag}
			return err
		})
	}
	return parts, group.Wait()
}

// checksums returns both of the sums by which servers refuse a body that was damaged on its way.
func checksums(content *io.SectionReader) (md5Base64, sha256Hex string, err error) {
	short, long := md5.New(), sha256.New()
	_, err = io.Copy(io.MultiWriter(short, long), io.NewSectionReader(content, 0, content.Size()))
	return base64.StdEncoding.EncodeToString(short.Sum(nil)), hex.EncodeToString(long.Sum(nil)), err
}

// abortUploads destroys the parts of the chosen uploads under a path, which no listing of objects shows.
func (b *bucket) abortUploads(ctx context.Context, under string, chosen func(minio.ObjectMultipartInfo) bool) error {
	for afterKey, afterUpload := "", ""; ; {
		page, err := b.client.ListMultipartUploads(ctx, b.name, b.prefix+under, afterKey, afterUpload, "", 1000)
		if err != nil {
			return b.explain(ctx, err)
		}
		for _, upload := range page.Uploads {
			if !chosen(upload) {
				continue
			}
			if err := b.client.AbortMultipartUpload(ctx, b.name, upload.Key, upload.UploadID); err != nil && codeOf(err) != minio.NoSuchUpload {
				return b.explain(ctx, err)
			}
		}
		if afterKey, afterUpload = page.NextKeyMarker, page.NextUploadIDMarker; !page.IsTruncated || afterKey+afterUpload == "" {
			return nil
		}
	}
}
