package chat

import (
	"bytes"
	"fmt"
	"slices"
)

// Limits bounds what one request may carry. Each is a setting of the server.
type Limits struct {
	MessageBytes    int64
	EntryBytes      int64
	MetadataBytes   int64
	BodyBytes       int64
	QueryBytes      int64
	AttachmentBytes int64
	ImportBytes     int64
	Depth           int
	Batch           int
	// StreamTimeout is how long a streaming message may be silent.
	StreamTimeout Duration
	// IdleAfter is how long a conversation may be silent before its sitting is over.
	IdleAfter Duration
	// AttachmentTextBytes and ReadTimeout bound the reading of one attachment.
	AttachmentTextBytes int64
	ReadTimeout         Duration
	VectorCacheBytes    int64
	// Requests is how many may be under way, QueueTime how long one waits for
	// the database, and ClientTimeout how long the server waits for a client.
	Requests                 int
	QueueTime, ClientTimeout Duration
}

// MaxTitleBytes is the longest title, file name, caption or reason.
const MaxTitleBytes = 8 << 10

// DefaultLimits returns the limits of a server started without flags.
func DefaultLimits() Limits {
	return Limits{
		MessageBytes:    4 << 20,
		EntryBytes:      256 << 10,
		MetadataBytes:   256 << 10,
		BodyBytes:       32 << 20,
		QueryBytes:      8 << 10,
		AttachmentBytes: 256 << 20,
		ImportBytes:     16 << 30,
		Depth:           128,
		Batch:           1000,
		StreamTimeout:   Minute,
		IdleAfter:       30 * Minute,

		AttachmentTextBytes: 1 << 20,
		ReadTimeout:         30 * Second,
		VectorCacheBytes:    256 << 20,

		Requests:      4096,
		QueueTime:     10 * Second,
		ClientTimeout: 30 * Second,
	}
}

// CheckSize accepts a field of at most limit bytes.
func CheckSize(field string, size int, limit int64) error {
	if int64(size) > limit {
		return TooLarge(field, int64(size), limit, "bytes")
	}
	return nil
}

// CheckBatch accepts a list that is no longer than a batch may be.
func (l Limits) CheckBatch(field string, length int) error {
	if length > l.Batch {
		return TooLarge(field, int64(length), int64(l.Batch), "items")
	}
	return nil
}

// CheckLabels accepts a batch of labels, none of them empty.
func (l Limits) CheckLabels(field string, labels []string) error {
	err := l.CheckBatch(field, len(labels))
	for i := 0; err == nil && i < len(labels); i++ {
		name := fmt.Sprintf("%s[%d]", field, i)
		if err = CheckLabel(name, labels[i]); labels[i] == "" {
			err = Invalid(name, "is empty; leave it out")
		}
	}
	return err
}

// CheckDepth accepts JSON that is nested no deeper than the limit. An error
// names the top-level member at fault, if there is one.
func (l Limits) CheckDepth(value JSON) error {
	if bytes.Count(value, []byte("["))+bytes.Count(value, []byte("{")) <= l.Depth {
		return nil
	}
	decoder := newLenientDecoder(value)
	for decoder.StackDepth() <= l.Depth {
		if _, err := decoder.ReadToken(); err != nil {
			return nil //nolint:nilerr // It has ended, or is malformed, which is for its parser to say.
		}
	}
	field := append(slices.Collect(decoder.StackPointer().Tokens()), "body")[0]
	return FieldErrorf(CodeTooLarge, Excerpt(field), "is nested deeper than the limit of %d levels; flatten it", l.Depth)
}
