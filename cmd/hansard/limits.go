package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"github.com/hansard-db/hansard/internal/chat"
)

type limitFlags struct {
	MaxMessageSize    byteSize `default:"${message}" help:"Text in one message."`
	MaxEntrySize      byteSize `default:"${entry}" help:"One memory entry."`
	MaxMetadataSize   byteSize `default:"${metadata}" help:"A state, or the metadata of a conversation or an attachment."`
	MaxBodySize       byteSize `default:"${body}" help:"A JSON request."`
	MaxQuerySize      byteSize `default:"${query}" help:"A search query."`
	MaxAttachmentSize byteSize `default:"${attachment}" help:"One attachment."`
	MaxImportSize     byteSize `default:"${import}" help:"One import, unpacked."`
	MaxAttachmentText byteSize `default:"${text}" help:"Text that is read from one attachment."`
	MaxReadTime       duration `default:"${read}" help:"Time to read the text of one attachment."`
	MaxVectorCache    byteSize `default:"${vectors}" help:"Memory for all users' vectors."`
	MaxDepth          count    `default:"${depth}" help:"Levels of nesting in JSON."`
	MaxBatch          count    `default:"${batch}" help:"Items in one batch."`
	MaxRequests       count    `default:"${requests}" help:"Requests under way; one tenant gets half of what the others leave."`
	MaxQueueTime      duration `default:"${queue}" help:"A request's wait for the database."`
	ClientTimeout     duration `default:"${client}" help:"The wait for a client that has stopped sending or receiving."`
}

func limitDefaults() kong.Vars {
	l := chat.DefaultLimits()
	size := func(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
	return kong.Vars{
		"message": size(l.MessageBytes), "entry": size(l.EntryBytes), "metadata": size(l.MetadataBytes), "body": size(l.BodyBytes),
		"query": size(l.QueryBytes), "attachment": size(l.AttachmentBytes), "import": size(l.ImportBytes),
		"text": size(l.AttachmentTextBytes), "read": l.ReadTimeout.Std().String(), "vectors": size(l.VectorCacheBytes),
		"depth": strconv.Itoa(l.Depth), "batch": strconv.Itoa(l.Batch),
		"requests": strconv.Itoa(l.Requests), "queue": l.QueueTime.Std().String(), "client": l.ClientTimeout.Std().String(),
	}
}

func (f limitFlags) limits() chat.Limits {
	return chat.Limits{
		MessageBytes: int64(f.MaxMessageSize), EntryBytes: int64(f.MaxEntrySize), MetadataBytes: int64(f.MaxMetadataSize),
		BodyBytes: int64(f.MaxBodySize), QueryBytes: int64(f.MaxQuerySize), AttachmentBytes: int64(f.MaxAttachmentSize),
		ImportBytes: int64(f.MaxImportSize), Depth: int(f.MaxDepth), Batch: int(f.MaxBatch),
		AttachmentTextBytes: int64(f.MaxAttachmentText), ReadTimeout: chat.Duration(f.MaxReadTime), VectorCacheBytes: int64(f.MaxVectorCache),
		Requests: int(f.MaxRequests), QueueTime: chat.Duration(f.MaxQueueTime), ClientTimeout: chat.Duration(f.ClientTimeout),
	}
}

type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size == 0 || size > math.MaxInt64/2 {
		return fmt.Errorf("%q is not a size; write 4MiB, 256KiB or a number of bytes", text)
	}
	*s = byteSize(size)
	return nil
}

// count stops at what JSON decoders and databases take in one statement.
type count int

func (c *count) UnmarshalText(text []byte) error {
	const most = 9000
	number, err := strconv.Atoi(string(text))
	if err != nil || number < 1 || number > most {
		return fmt.Errorf("%q is not a whole number from 1 to %d", text, most)
	}
	*c = count(number)
	return nil
}

type duration chat.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := chat.ParseDuration(string(text))
	if err == nil && parsed == 0 {
		err = errors.New("must be above 0")
	}
	*d = duration(parsed)
	return err
}
