package exports

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Service writes exports.
type Service struct {
	store *repository.Store
	files *attachments.Service
}

// New returns the service.
func New(store *repository.Store, files *attachments.Service) *Service {
	return &Service{store: store, files: files}
}

// Export is one that has been accepted, and not yet written.
type Export struct {
	// MediaType and Extension describe the file.
	MediaType, Extension string

	*Service
	scope chat.Scope
	// only, if not zero, is the one conversation to export.
	only chat.Ref
	// owner tells if the user is erased meanwhile.
	owner repository.UserID
	emit  func(Record) error
	// blobs are the bytes of the attachments so far, by their hashes.
	blobs map[string]chat.Blob
}

// Prepare accepts a request for all that a user owns, or for one conversation.
func (s *Service) Prepare(ctx context.Context, scope chat.Scope, format, conversationID string) (*Export, error) {
	e := &Export{Service: s, scope: scope, blobs: map[string]chat.Blob{}}
	switch format {
	case "", "zip":
		e.MediaType, e.Extension = "application/zip", "zip"
	case "jsonl":
		e.MediaType, e.Extension = "application/x-ndjson", "jsonl"
	case "markdown":
		e.MediaType, e.Extension = "text/markdown; charset=utf-8", "md"
	default:
		return nil, chat.Invalid("format", "%q is not a format; use zip, jsonl or markdown", chat.Excerpt(format))
	}
	err := s.store.View(ctx, scope, func(tx *repository.Tx) error {
		if e.owner = tx.User(); conversationID == "" {
			return nil
		}
		c, err := tx.Conversation(ctx, conversationID)
		e.only = c.Ref
		return err
	})
	if err == nil && e.Extension == "zip" {
		err = e.reachFiles(ctx)
	}
	return e, err
}

// reachFiles fails if the export has files and the blob store is down, while that can still be the reply.
func (e *Export) reachFiles(ctx context.Context) error {
	first, err := read(ctx, e, func(tx *repository.Tx) (chat.Page[chat.Attachment], error) {
		return tx.Attachments(ctx, chat.AttachmentFilter{Conversation: e.only}, chat.Paging{Limit: 1})
	})
	if err != nil || len(first.Items) == 0 {
		return err
	}
	file, err := e.files.OpenBlob(ctx, first.Items[0].Blob)
	if err == nil {
		return file.Close()
	} else if blobs.IsOutage(err) {
		return err
	}
	return nil
}

// Write reads in short transactions, so what changes meanwhile may be in it or not.
func (e *Export) Write(ctx context.Context, to io.Writer) (err error) {
	buffered := bufio.NewWriterSize(to, 64<<10)
	switch e.Extension {
	case "zip":
		err = e.writeZIP(ctx, buffered)
	case "jsonl":
		err = e.writeRecords(ctx, buffered)
	default:
		e.emit = (&markdown{to: buffered}).write
		err = e.walk(ctx)
	}
	if err != nil {
		return err
	}
	return buffered.Flush()
}

func (e *Export) writeRecords(ctx context.Context, to io.Writer) error {
	encoder := jsontext.NewEncoder(to, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true))
	e.emit = func(r Record) error { return json.MarshalEncode(encoder, &r) }
	return e.walk(ctx)
}

func (e *Export) writeZIP(ctx context.Context, to io.Writer) error {
	archive, now := zip.NewWriter(to), e.store.Now().Std()
	records, err := archive.CreateHeader(&zip.FileHeader{Name: RecordsFile, Method: zip.Deflate, Modified: now})
	if err == nil {
		err = e.writeRecords(ctx, records)
	}
	for _, hash := range slices.Sorted(maps.Keys(e.blobs)) {
		if err == nil {
			err = e.writeFile(ctx, archive, &zip.FileHeader{Name: FilesFolder + hash, Modified: now}, e.blobs[hash])
		}
	}
	if err != nil {
		return err
	}
	return archive.Close()
}

func (e *Export) writeFile(ctx context.Context, archive *zip.Writer, header *zip.FileHeader, blob chat.Blob) error {
	file, err := e.files.OpenBlob(ctx, blob)
	if errors.Is(err, fs.ErrNotExist) {
		// One that was deleted meanwhile is left out. One that was lost fails the export.
		inUse, failed := read(ctx, e, func(tx *repository.Tx) (bool, error) { return tx.BlobInUse(ctx, blob) })
		if !inUse {
			return failed
		}
	}
	if err != nil {
		return err
	}
	member, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(member, file)
	}
	return cmp.Or(err, file.Close())
}

func read[T any](ctx context.Context, e *Export, fn func(*repository.Tx) (T, error)) (T, error) {
	return repository.Read(ctx, e.store, e.scope, func(tx *repository.Tx) (none T, err error) {
		if e.owner = cmp.Or(e.owner, tx.User()); tx.User() != e.owner {
			return none, chat.Errorf(chat.CodeGone, "the user was erased during the export")
		}
		return fn(tx)
	})
}
