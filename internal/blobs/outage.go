package blobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"regexp"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/hansard-db/hansard/internal/chat"
)

const retryAfter = 2 * chat.Second

var requestPath = regexp.MustCompile(`(https?://[^/\s]+)\S*`)

// outage is a bucket's failure. To a request it is 503, to a worker a reason
// to wait, and only its own text, which no caller sees, has the cause.
type outage struct {
	text  string
	reply *chat.Error
}

var tryAgain = &chat.Error{Code: chat.CodeUnavailable, Message: "the blob store cannot be used at the moment; try again shortly", RetryAfter: retryAfter}

func (o outage) Error() string { return o.text }

func (o outage) Unwrap() []error {
	return []error{o.reply, chat.Later{After: retryAfter}, &chat.Outage{Trouble: chat.BlobsUnreachable, Cause: errors.New(o.text)}}
}

// IsOutage reports whether a store was out of reach, or refused what it was asked.
func IsOutage(err error) bool {
	_, is := errors.AsType[outage](err)
	return is
}

// explain turns the S3 client's error into the store's. A request or worker
// that meets an outage logs no cause, so it is logged here, once in a while.
func (b *bucket) explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case codeOf(err) == minio.NoSuchKey:
		return fs.ErrNotExist
	}
	if local, ok := errors.AsType[*fs.PathError](err); ok {
		return local
	}
	cause := causeOf(err)
	if b.warned.due(10 * time.Second) {
		slog.WarnContext(ctx, "the blob store cannot be used; what needs it waits", "store", b.String(), "cause", cause)
	}
	return outage{fmt.Sprintf("the blob store %s cannot be used: %s", b, cause), tryAgain}
}

func codeOf(err error) string {
	refusal, _ := errors.AsType[minio.ErrorResponse](err)
	return refusal.Code
}

// causeOf leaves out the server's own words, which may quote the access key, and the object's name, which is a hash of content.
func causeOf(err error) string {
	if refusal, ok := errors.AsType[minio.ErrorResponse](err); ok {
		cause := fmt.Sprintf("it answered %d %.64s", refusal.StatusCode, refusal.Code)
		switch refusal.Code {
		case minio.NoSuchBucket:
			return cause + "; create the bucket, or add create=true to --blob-url"
		case minio.AccessDenied, minio.InvalidAccessKeyID, minio.SignatureDoesNotMatch:
			return cause + "; check the credentials, the region and the bucket's policy"
		}
		return cause
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return requestPath.ReplaceAllString(failed.Err.Error(), "$1")
	}
	return err.Error()
}
