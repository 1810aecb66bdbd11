package attachments

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// unusedLife is how long an upload waits for a message to use it.
const unusedLife = 24 * chat.Hour

// Service stores and serves attachments.
type Service struct {
	store  *repository.Store
	blobs  blobs.Store
	spool  *blobs.Spool
	limits chat.Limits
}

// New returns the service. What it receives goes through the spool to the blob store.
func New(store *repository.Store, files blobs.Store, spool *blobs.Spool, limits chat.Limits) *Service {
	return &Service{store: store, blobs: files, spool: spool, limits: limits}
}

// Details is what an uploader says about a file.
type Details struct {
	Name     string
	MIMEType string
	Caption  string
	Metadata chat.JSON
	Keep     bool
	// TTL, if not zero, is how long one that is kept lasts.
	TTL chat.Duration
}

func (s *Service) check(d Details) error {
	if err := chat.CheckSize("name", len(d.Name), chat.MaxTitleBytes); err != nil {
		return err
	}
	if err := chat.CheckSize("caption", len(d.Caption), s.limits.MetadataBytes); err != nil {
		return err
	}
	return chat.CheckObject("metadata", d.Metadata, s.limits.MetadataBytes)
}

// Upload makes an attachment of a file that a staging has received.
func (s *Service) Upload(ctx context.Context, staging *Staging, file *File, details Details) (chat.Attachment, error) {
	if err := s.check(details); err != nil {
		return chat.Attachment{}, err
	}
	if err := staging.describe(file, chat.NewID("att"), details); err != nil {
		return chat.Attachment{}, err
	}
	if err := staging.Store(ctx); err != nil {
		return chat.Attachment{}, err
	}
	scope := staging.scope
	scope.Retry = scope.Retry.Covering([]byte(file.sha256), []byte(details.Name), []byte(details.MIMEType),
		[]byte(details.Caption), details.Metadata, fmt.Append(nil, details.Keep, details.TTL))
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Attachment, error) {
		if file.attachment.ExpiresAt = tx.Now().Deadline(details.TTL); !details.Keep {
			file.attachment.ExpiresAt = tx.Now().Add(unusedLife)
		}
		attachment, err := staging.insert(ctx, tx, file)
		tx.Mention(attachment.Ref)
		return attachment, err
	})
}

// Restore stores an export's attachment that no message uses, unless it is there. progress is called in its transaction.
func (s *Service) Restore(ctx context.Context, scope chat.Scope, draft chat.FileDraft, progress func(*repository.Tx, chat.ImportCounts, bool) error) error {
	staging := s.Stage(scope)
	defer staging.Close(ctx)
	id, err := staging.Add("", draft)
	if err == nil {
		err = staging.Store(ctx)
	}
	if err != nil {
		return err
	}
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		if _, err := tx.UnsweptAttachment(ctx, id); !chat.IsNotFound(err) {
			return err
		}
		file := staging.byID[id]
		if !file.attachment.Keep {
			file.attachment.ExpiresAt = tx.Now().Add(unusedLife)
		}
		if _, err := staging.insert(ctx, tx, file); err != nil {
			return err
		}
		return progress(tx, chat.ImportCounts{Attachments: 1}, true)
	})
}

// Get returns an attachment's description.
func (s *Service) Get(ctx context.Context, scope chat.Scope, id string) (chat.Attachment, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Attachment, error) { return tx.Attachment(ctx, id) })
}

// Content opens an attachment's bytes. The caller closes the file.
func (s *Service) Content(ctx context.Context, scope chat.Scope, id string) (chat.Attachment, blobs.Reader, error) {
	attachment, err := s.Get(ctx, scope, id)
	if err != nil {
		return attachment, nil, err
	}
	file, err := s.OpenBlob(ctx, attachment.Blob)
	if errors.Is(err, fs.ErrNotExist) {
		// Either it was deleted this moment, or the blob store is damaged.
		if _, gone := s.Get(ctx, scope, id); gone != nil {
			err = gone
		}
	}
	return attachment, file, err
}

// OpenBlob opens the bytes of a blob that the caller has a row for.
func (s *Service) OpenBlob(ctx context.Context, blob chat.Blob) (blobs.Reader, error) {
	return s.blobs.Open(ctx, blob.Path)
}

// List returns a page of attachments; with a conversation, those that its messages use.
func (s *Service) List(ctx context.Context, scope chat.Scope, conversationID string, filter chat.AttachmentFilter, paging chat.Paging) (page chat.Page[chat.Attachment], err error) {
	switch filter.Type {
	case "", typeImage, typeAudio, typeVideo, typeFile:
	default:
		return page, chat.Invalid("type", "%q is not a type; use image, audio, video or file", chat.Excerpt(filter.Type))
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Attachment], error) {
		if conversationID != "" {
			conversation, err := tx.Conversation(ctx, conversationID)
			if chat.IsNotFound(err) {
				return page, nil
			} else if err != nil {
				return page, err
			}
			filter.Conversation = conversation.Ref
		}
		return tx.Attachments(ctx, filter, paging)
	})
}

// Delete destroys an attachment. Messages that used it no longer list it.
func (s *Service) Delete(ctx context.Context, scope chat.Scope, id string) error {
	err := s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		attachment, err := tx.Attachment(ctx, id)
		if err != nil {
			return err
		}
		return destroy(ctx, tx, attachment)
	})
	if err != nil {
		return err
	}
	return s.TryCollect(ctx, scope)
}

// Detach destroys the attachments that only the messages in a span use. Call
// TryCollect after the commit to remove their bytes.
func (s *Service) Detach(ctx context.Context, tx *repository.Tx, span chat.Span) error {
	unused, err := tx.UnlinkAttachments(ctx, span)
	if err != nil {
		return err
	}
	return destroy(ctx, tx, unused...)
}

func destroy(ctx context.Context, tx *repository.Tx, attachments ...chat.Attachment) error {
	for _, a := range attachments {
		if err := tx.DeleteAttachment(ctx, a); err != nil {
			return err
		}
		tx.Emit(chat.Event{Type: chat.AttachmentDeleted, Ref: a.Ref, AttachmentID: a.ID})
	}
	return nil
}
