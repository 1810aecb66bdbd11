package tests

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7"

	"github.com/hansard-db/hansard/internal/apptest"
)

// bucket is a prefix on a real S3 server, behind a gate that a test can shut.
type bucket struct {
	t *testing.T
	// url is the --blob-url, which leads through the gate.
	url    string
	client *minio.Core
	name   string
	gate   atomic.Pointer[func(*http.Request) bool]
	// refused counts the requests that the gate has broken off.
	refused atomic.Int64
}

const bucketPrefix = "some/prefix/"

func newBucket(t *testing.T) *bucket {
	t.Helper()
	direct := apptest.StartS3(t)
	b := &bucket{t: t}
	b.client, b.name = apptest.S3Client(t, direct)
	b.mend()
	address, err := url.Parse(direct)
	apptest.Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address.Host})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if (*b.gate.Load())(r) {
			b.refused.Add(1)
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(gate.Close)
	b.url = "s3://" + address.User.String() + "@" + b.name + "/" + bucketPrefix + "?endpoint=" + gate.URL
	return b
}

// startOnBucket is start for a server whose blobs are in a bucket.
func startOnBucket(t *testing.T, options ...apptest.Option) (*apptest.App, apptest.Client, *bucket) {
	t.Helper()
	t.Parallel()
	b := newBucket(t)
	app := apptest.Start(t, append(options, func(c *apptest.Config) { c.BlobURL = b.url })...)
	return app, app.As("acme", "ana"), b
}

func (b *bucket) refuse(chosen func(*http.Request) bool) { b.gate.Store(&chosen) }

func (b *bucket) shut() { b.refuse(func(*http.Request) bool { return true }) }

func (b *bucket) mend() { b.refuse(func(*http.Request) bool { return false }) }

// objects lists all that the bucket holds but the marker, unfinished uploads too.
func (b *bucket) objects() (keys []string) {
	b.t.Helper()
	for object := range b.client.ListObjectsIter(context.Background(), b.name, minio.ListObjectsOptions{Recursive: true}) {
		apptest.Must(b.t, object.Err)
		if object.Key != bucketPrefix+"store-id" && !strings.HasSuffix(object.Key, "/") {
			keys = append(keys, object.Key)
		}
	}
	unfinished, err := b.client.ListMultipartUploads(context.Background(), b.name, "", "", "", "", 1000)
	apptest.Must(b.t, err)
	for _, upload := range unfinished.Uploads {
		keys = append(keys, "parts of "+upload.Key)
	}
	return keys
}

func (b *bucket) overwrite(key, content string) {
	b.t.Helper()
	_, err := b.client.Client.PutObject(context.Background(), b.name, key, strings.NewReader(content), int64(len(content)), minio.PutObjectOptions{})
	apptest.Must(b.t, err)
}

func randomBytes(size int) []byte {
	content := make([]byte, size)
	rand.Read(content)
	return content
}

func wantContent(t *testing.T, c apptest.Client, id string, want []byte) {
	t.Helper()
	if got := c.Get("/v1/attachments/" + id + "/content").Want(200).Body; !bytes.Equal(got, want) {
		t.Errorf("the %d bytes of %s are not the %d that were sent", len(got), id, len(want))
	}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one with %q", err, cause)
	}
}
