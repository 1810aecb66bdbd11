package attachments

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Staging carries one request's files to the transaction that records them:
// Receive them, Store them, refer to them in the transaction, and Close.
// Whatever no committed row refers to by then is removed.
type Staging struct {
	service *Service
	scope   chat.Scope
	files   []*File
	byID    map[string]*File
}

// File is bytes that a staging has received.
type File struct {
	// spooled is empty once the bytes are at their blob's path.
	spooled    string
	size       int64
	sha256     string
	hold       chat.Hold
	attachment chat.Attachment
	// claimed is true once the hold is known to have outlasted the storing.
	claimed bool
}

// Size returns the number of bytes.
func (f *File) Size() int64 { return f.size }

// Open reads the bytes of a file that has not been stored yet.
func (f *File) Open() (*os.File, error) { return os.Open(f.spooled) }

// Digest identifies the bytes.
func (f *File) Digest() []byte { return []byte(f.sha256) }

// Stage starts a staging, which the caller must Close.
func (s *Service) Stage(scope chat.Scope) *Staging { return &Staging{service: s, scope: scope} }

// Receive streams up to limit bytes to disk, and syncs them.
func (st *Staging) Receive(source io.Reader, limit int64) (*File, error) {
	spool, err := st.service.spool.Create()
	if err != nil {
		return nil, err
	}
	file, hash := &File{spooled: spool.Name()}, sha256.New()
	st.files = append(st.files, file)
	file.size, err = io.Copy(io.MultiWriter(spool, hash), io.LimitReader(callersReader{source}, limit+1))
	if err == nil && file.size > limit {
		err = PastLimit(limit)
	}
	if err != nil {
		_ = spool.Close()
		return nil, err
	}
	file.sha256 = hex.EncodeToString(hash.Sum(nil))
	return file, errors.Join(spool.Sync(), spool.Close())
}

// PastLimit is the error for a file of more than limit bytes.
func PastLimit(limit int64) error {
	return chat.FieldErrorf(chat.CodeTooLarge, "file", "is past the limit of %d bytes; send a smaller one", limit)
}

// callersReader tells a source that breaks off, which is the caller's trouble,
// from a disk that fails, which is not.
type callersReader struct{ io.Reader }

func (r callersReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) && chat.CodeOf(err) == chat.CodeInternal {
		err = chat.Invalid("file", "could not be read to its end (%v); send it again", err)
	}
	return n, err
}

func (st *Staging) describe(file *File, id string, d Details) error {
	file.attachment = chat.Attachment{
		ID: id, Size: file.size, SHA256: file.sha256, Keep: d.Keep, Metadata: chat.OrEmptyObject(d.Metadata),
		Name: strings.ToValidUTF8(d.Name, "\uFFFD"), Caption: strings.ToValidUTF8(d.Caption, "\uFFFD"),
	}
	if err := sniff(file.spooled, d.MIMEType, &file.attachment); err != nil {
		return err
	}
	return st.service.triage(file.spooled, &file.attachment)
}

// Add receives a file that comes inside a message, and returns its attachment's
// id. The same file in the same conversation always gets the same id, so a
// retry or an unchanged upsert reads as the same message.
func (st *Staging) Add(conversationID string, draft chat.FileDraft) (string, error) {
	return st.add(conversationID, draft, "")
}

func (st *Staging) add(conversationID string, draft chat.FileDraft, inlinePrefix string) (string, error) {
	details := Details{Name: draft.Name, MIMEType: draft.MIMEType, Caption: draft.Caption, Metadata: draft.Metadata}
	if err := st.service.check(details); err != nil {
		return "", err
	}
	if err := st.service.limits.CheckBatch("attachments", len(st.files)+1); err != nil {
		return "", err
	}
	source, err := draft.Open()
	if err != nil {
		return "", err
	}
	defer source.Close()
	file, err := st.Receive(source, st.service.limits.AttachmentBytes)
	if err != nil {
		return "", chat.Unnamed(err) // The caller knows where in the message the file is.
	}
	id := chat.DerivedID("att", fmt.Append(nil, st.scope.Tenant), []byte(st.scope.User), []byte(conversationID), file.Digest(),
		[]byte(draft.Name), []byte(draft.MIMEType), []byte(draft.Caption), draft.Metadata, []byte(inlinePrefix))
	if kept := draft.Kept; kept != nil {
		id, inlinePrefix, details.Keep = kept.ID, kept.InlinePrefix, kept.Keep
		if kept.SHA256 != file.sha256 {
			return "", chat.Errorf(chat.CodeInvalid, "the attachment %q is damaged: its bytes do not have its hash", chat.Excerpt(id))
		}
	}
	if err := cmp.Or(chat.CheckID("id", id), st.describe(file, id, details)); err != nil {
		return "", err
	}
	if kept := draft.Kept; kept != nil {
		if file.attachment.CreatedAt = kept.CreatedAt; kept.Keep {
			file.attachment.ExpiresAt = max(kept.ExpiresAt, 0)
		}
	}
	if st.byID == nil {
		st.byID = map[string]*File{}
	}
	file.attachment.InlinePrefix, st.byID[id] = inlinePrefix, file
	return id, nil
}

// Store registers the received files, and then puts them in their places.
func (st *Staging) Store(ctx context.Context) error {
	if len(st.files) == 0 {
		return nil
	}
	holds, err := st.hold(ctx)
	if err != nil {
		return err
	}
	for i, file := range st.files {
		file.hold = holds[i]
	}
	defer st.renew(ctx, holds)()
	for _, file := range st.files {
		if err := st.service.blobs.Move(ctx, file.hold.Blob.Path, file.spooled); err != nil {
			return err
		}
		file.spooled = ""
	}
	return nil
}

// Claim hands a stored file's blob to refer, which makes a row refer to it.
func (st *Staging) Claim(ctx context.Context, tx *repository.Tx, file *File, refer func(chat.Blob) error) error {
	held, err := tx.HoldStands(ctx, file.hold)
	if err != nil {
		return err
	}
	if file.claimed = held; !held {
		return chat.Errorf(chat.CodeUnavailable, "storing the file took too long; send it again")
	}
	if err := refer(file.hold.Blob); err != nil {
		return err
	}
	return tx.ReleaseHold(ctx, file.hold)
}

func (st *Staging) insert(ctx context.Context, tx *repository.Tx, file *File) (chat.Attachment, error) {
	a := file.attachment
	err := st.Claim(ctx, tx, file, func(blob chat.Blob) error {
		a.Blob, a.CreatedAt = blob, cmp.Or(a.CreatedAt, tx.Now())
		return tx.InsertAttachment(ctx, &a)
	})
	tx.Emit(chat.Event{Type: chat.AttachmentCreated, Ref: a.Ref, AttachmentID: a.ID, Size: int64(len(a.Name) + len(a.Caption) + len(a.Text))})
	return a, err
}

// Attach makes a message use an attachment, which was uploaded earlier or
// added to this staging. It reports whether the attachment is new.
func (st *Staging) Attach(ctx context.Context, tx *repository.Tx, message chat.Ref, id string) (created bool, err error) {
	file, find := st.byID[id], tx.Attachment
	if file != nil {
		find = tx.UnsweptAttachment // Its id may be held by the same file in an expired conversation of the same name.
	}
	attachment, err := find(ctx, id)
	if file != nil && chat.IsNotFound(err) {
		attachment, err = st.insert(ctx, tx, file)
		created = true
	}
	if err != nil {
		return false, err
	}
	return created, tx.LinkAttachment(ctx, message, attachment.Ref)
}

// Close removes what was received and not used. What it cannot, the sweeper will.
func (st *Staging) Close(ctx context.Context) {
	var held []*File
	for _, file := range st.files {
		if file.spooled != "" {
			_ = os.Remove(file.spooled)
		}
		if file.hold.Row != 0 {
			held = append(held, file)
		}
	}
	if len(held) > 0 {
		st.release(context.WithoutCancel(ctx), held)
	}
}
