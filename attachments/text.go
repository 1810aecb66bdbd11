package attachments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// atOnceBytes is the largest plain file that is read as it is received, and so is searchable at once.
const atOnceBytes = 64 << 10

// errEnough stops a reader when the text has reached its limit.
var errEnough = errors.New("enough text")

// A reader writes a file's text to a sheet. Its error is shown to the file's owner.
type reader func(ctx context.Context, file *io.SectionReader, out *sheet) error

// sheet gathers text up to a limit.
type sheet struct {
	text  strings.Builder
	limit int64
}

func (s *sheet) write(text string) error {
	room := int(s.limit) - s.text.Len()
	if len(text) <= room {
		s.text.WriteString(text)
		return nil
	}
	for room > 0 && !utf8.RuneStart(text[room]) {
		room--
	}
	s.text.WriteString(text[:room])
	return errEnough
}

// separate writes a space or a line break, unless one is there.
func (s *sheet) separate(gap string) error {
	if text := s.text.String(); text == "" || strings.HasSuffix(text, "\n") || strings.HasSuffix(text, gap) {
		return nil
	}
	return s.write(gap)
}

// readerFor returns nil for a file that has no text to read. plain says that reading it is only decoding.
func (s *Service) readerFor(a *chat.Attachment) (read reader, plain bool) {
	extension := strings.ToLower(path.Ext(a.Name))
	textual := strings.HasPrefix(a.MIMEType, "text/") && a.MIMEType != "text/rtf"
	switch {
	case a.MIMEType == "application/pdf":
		return pdfs.read, false
	case a.MIMEType == docxType, extension == ".docx" && a.Type == typeFile && !textual:
		return readDOCX, false
	case textual && extension == ".txt":
		return readPlain, true
	case strings.HasSuffix(a.MIMEType, "html"), a.MIMEType == "application/xhtml+xml", textual && slices.Contains([]string{".html", ".htm", ".xhtml"}, extension):
		return readHTML, false
	case textual, strings.HasSuffix(a.MIMEType, "json"), strings.HasSuffix(a.MIMEType, "/xml"):
		return readPlain, true
	}
	return nil, false
}

// triage says what will come of a received file's text, and reads a small plain one.
func (s *Service) triage(spooled string, a *chat.Attachment) error {
	switch read, plain := s.readerFor(a); {
	case read == nil && a.Type != typeFile:
		a.TextStatus, a.TextReason = chat.TextNone, "images, audio and video are found by their name, caption and prompt"
	case read == nil:
		a.TextStatus, a.TextReason = chat.TextNone, chat.Nullable("text is read from plain text, Markdown, HTML, CSV, DOCX and PDF, and this is "+a.MIMEType)
	case plain && a.Size <= atOnceBytes:
		file, err := os.Open(spooled)
		if err != nil {
			return err
		}
		defer file.Close()
		s.readText(context.Background(), read, file, a)
	default:
		a.TextStatus = chat.TextPending
	}
	return nil
}

// readText sets an attachment's text, or the reason why it has none.
func (s *Service) readText(ctx context.Context, read reader, file io.ReaderAt, a *chat.Attachment) {
	out := &sheet{limit: s.limits.AttachmentTextBytes}
	err := guarded(ctx, read, io.NewSectionReader(file, 0, a.Size), out)
	a.Text, a.TextStatus = strings.TrimSpace(strings.ToValidUTF8(out.text.String(), "\uFFFD")), chat.TextComplete
	switch {
	case errors.Is(err, errEnough):
		err = fmt.Errorf("only its start was read: the limit is %d bytes of text", out.limit)
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("reading it took longer than the limit of %s", s.limits.ReadTimeout.Std())
	case err == nil && a.Text == "":
		if err = errors.New("it has no text"); a.MIMEType == "application/pdf" {
			err = errors.New("it has no text; a scan needs OCR first")
		}
	case err == nil:
		return
	}
	if a.TextStatus, a.TextReason = chat.TextPartial, chat.Nullable(err.Error()); a.Text == "" {
		a.TextStatus = chat.TextNone
	}
}

// guarded makes a parser's panic the file's fault, or the file would be tried for ever.
func guarded(ctx context.Context, read reader, file *io.SectionReader, out *sheet) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	return read(ctx, file, out)
}

// timed fails a read once its context has ended.
type timed struct {
	io.Reader
	ctx context.Context
}

func (t timed) Read(p []byte) (int, error) {
	if err := t.ctx.Err(); err != nil {
		return 0, err
	}
	return t.Reader.Read(p)
}

// ReadNext stores the text of the user's oldest attachment that waits to be read, and reports whether another may wait.
func (s *Service) ReadNext(ctx context.Context, scope chat.Scope) (more bool, err error) {
	a, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Attachment, error) { return tx.NextUnread(ctx) })
	if chat.IsNotFound(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := s.readBlob(ctx, &a); err != nil {
		return false, err
	}
	return true, s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		saved, err := tx.SaveAttachmentText(ctx, &a)
		if saved {
			tx.Emit(chat.Event{Type: chat.AttachmentUpdated, Ref: a.Ref, AttachmentID: a.ID, Size: int64(len(a.Text))})
		}
		return err
	})
}

func (s *Service) readBlob(ctx context.Context, a *chat.Attachment) error {
	file, err := s.OpenBlob(ctx, a.Blob)
	if errors.Is(err, os.ErrNotExist) {
		a.TextStatus, a.TextReason = chat.TextNone, "its bytes are missing from the blob store"
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	if a.MIMEType == "application/pdf" {
		// Starting the PDF engine is not counted against the file.
		release, err := pdfs.hold()
		if err != nil {
			return err
		}
		defer release()
	}
	limited, cancel := context.WithTimeout(ctx, s.limits.ReadTimeout.Std())
	defer cancel()
	read, _ := s.readerFor(a)
	s.readText(limited, read, file, a)
	// A file that goes meanwhile is found missing by the next attempt.
	return cmp.Or(ctx.Err(), file.Err())
}

// Text returns an attachment with the text that was read from it.
func (s *Service) Text(ctx context.Context, scope chat.Scope, id string) (chat.Attachment, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Attachment, error) {
		a, err := tx.Attachment(ctx, id)
		found := []chat.Attachment{a}
		if err == nil {
			err = tx.FillAttachmentTexts(ctx, found)
		}
		return found[0], err
	})
}
