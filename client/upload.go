package client

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
)

// upload is a body that is streamed from the caller's reader. A nil one is a body in memory.
type upload struct {
	source io.Reader
	// seeker is nil if the source cannot be rewound, and size -1 if it is not known.
	seeker      io.Seeker
	start, size int64
	current     *loan
}

func (r *request) stream(source io.Reader, mimeType string) *request {
	r.upload = &upload{source: source, size: -1}
	r.header.Set("Content-Type", cmp.Or(mimeType, "application/octet-stream"))
	switch {
	case source == nil:
		r.err = invalid("content", "is nil; give a reader")
	case hasControl(mimeType):
		r.err = invalid("mime_type", "has control characters; leave them out")
	default:
		r.err = cmp.Or(r.err, r.upload.measure())
	}
	if r.upload.size < 0 || r.upload.size > 1<<20 {
		r.header.Set("Expect", "100-continue") // A refusal then comes before the upload.
	}
	return r
}

func (u *upload) measure() error {
	seeker, ok := u.source.(io.Seeker)
	if !ok {
		return nil
	}
	start, err := seeker.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil //nolint:nilerr // A pipe is an *os.File that cannot seek.
	}
	// A device, or a file that is made as it is read, claims to be empty.
	if end, err := seeker.Seek(0, io.SeekEnd); err == nil && end > start {
		u.size = end - start
	}
	u.seeker, u.start = seeker, start
	_, err = seeker.Seek(start, io.SeekStart)
	return err
}

func (u *upload) attach(out *http.Request) {
	u.current = &loan{source: u.source}
	out.Body, out.GetBody, out.ContentLength = io.NopCloser(u.current), nil, u.size
}

// release takes the source back from net/http, which may go on reading after it has returned a reply.
// It waits for a read that is under way only if the source can seek, since a pipe's may never end.
func (u *upload) release() {
	if u == nil || u.current == nil {
		return
	}
	if u.current.ended.Store(true); u.seeker != nil {
		u.current.reading.Lock()
		defer u.current.reading.Unlock()
	}
}

// rewind reports whether the body can be sent again, and makes it ready.
func (u *upload) rewind() bool {
	if u == nil {
		return true
	}
	if u.release(); u.seeker == nil {
		return !u.current.begun.Load()
	}
	_, err := u.seeker.Seek(u.start, io.SeekStart)
	return err == nil
}

// failure is the error that the source gave, if any.
func (u *upload) failure() error {
	if u == nil || u.current.failure.Load() == nil {
		return nil
	}
	return *u.current.failure.Load()
}

// loan is one attempt's use of a source.
type loan struct {
	source       io.Reader
	reading      sync.Mutex
	begun, ended atomic.Bool
	failure      atomic.Pointer[error]
}

func (l *loan) Read(p []byte) (int, error) {
	l.reading.Lock()
	defer l.reading.Unlock()
	// begun is set before ended is read, and rewind does the reverse, so one of the two sees the other.
	if l.begun.Store(true); l.ended.Load() {
		return 0, http.ErrBodyReadAfterClose
	}
	n, err := l.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		l.failure.Store(&err)
	}
	return n, err
}
