package blobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/minio/minio-go/v7"
)

const (
	blockSize = 256 << 10
	// keptBlocks bounds a reader's memory. It keeps several, since a ZIP is read in several places at once.
	keptBlocks = 8
	maxRange   = 64 << 20
)

var errRange = errors.New("it did not answer with the range that was asked for")

// object reads a blob in ranges, which grow for as long as it is read in order.
type object struct {
	*io.SectionReader
	ctx    context.Context
	bucket *bucket
	key    string
	size   int64
	// blocks has the one that was used last at its end.
	blocks []block
	// body has the bytes from next up to end, of a range that was span long.
	body            io.ReadCloser
	next, end, span int64
	err             error
}

type block struct {
	start int64
	bytes []byte
}

// open reads the first block, so that an outage shows before a reply has begun.
func (b *bucket) open(ctx context.Context, path string) (Reader, error) {
	o := &object{ctx: ctx, bucket: b, key: b.prefix + path}
	if _, err := o.blockAt(0); err != nil {
		return nil, err
	}
	o.SectionReader = io.NewSectionReader(readerAtFunc(o.readAt), 0, o.size)
	return o, nil
}

type readerAtFunc func([]byte, int64) (int, error)

func (f readerAtFunc) ReadAt(p []byte, offset int64) (int, error) { return f(p, offset) }

func (o *object) Err() error { return o.err }

func (o *object) Close() error {
	if o.body != nil {
		_ = o.body.Close()
	}
	o.body = nil
	return nil
}

// readAt is asked only for what lies within the object.
func (o *object) readAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		bytes, err := o.blockAt(at - at%blockSize)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], bytes[at%blockSize:])
	}
	return n, nil
}

func (o *object) blockAt(start int64) ([]byte, error) {
	if o.err != nil {
		return nil, o.err
	}
	var found block
	if i := slices.IndexFunc(o.blocks, func(b block) bool { return b.start == start }); i >= 0 {
		found = o.blocks[i]
		o.blocks = slices.Delete(o.blocks, i, i+1)
	} else {
		if len(o.blocks) == keptBlocks {
			found = o.blocks[0]
			o.blocks = slices.Delete(o.blocks, 0, 1)
		}
		found.start = start
		if o.err = o.bucket.explain(o.ctx, o.fill(&found)); o.err != nil {
			return nil, o.err
		}
	}
	o.blocks = append(o.blocks, found)
	return found.bytes, nil
}

// fill asks again if a reply breaks off, as it may while a slow reader leaves it waiting.
func (o *object) fill(b *block) (err error) {
	for range attempts {
		if o.body == nil || o.next != b.start || o.next == o.end {
			if err := o.request(b.start); err != nil {
				return err
			}
		}
		length := int(min(blockSize, o.size-b.start))
		b.bytes = slices.Grow(b.bytes[:0], length)[:length]
		if _, err = io.ReadFull(o.body, b.bytes); err == nil {
			o.next += int64(length)
			return nil
		}
		_ = o.Close()
	}
	return err
}

func (o *object) request(start int64) error {
	_ = o.Close()
	if o.span = min(4*o.span, maxRange); start == 0 || start != o.next {
		o.span = blockSize
	}
	var options minio.GetObjectOptions
	if err := options.SetRange(start, start+o.span-1); err != nil {
		return err
	}
	body, info, header, err := o.bucket.client.GetObject(o.ctx, o.bucket.name, o.key, options)
	if codeOf(err) == minio.InvalidRange && o.size == 0 {
		return nil // An empty object has no range.
	} else if err != nil {
		return err
	}
	first, last, size := int64(0), info.Size-1, info.Size
	if sent := header.Get("Content-Range"); sent != "" {
		_, err = fmt.Sscanf(sent, "bytes %d-%d/%d", &first, &last, &size)
	}
	if err != nil || first != start || last+1 < min(start+o.span, size) || (o.size != 0 && size != o.size) {
		_ = body.Close()
		return errRange
	}
	o.body, o.next, o.end, o.size = body, start, last+1, size
	return nil
}
