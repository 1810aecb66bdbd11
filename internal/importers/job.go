package importers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// lease is how long a job stays with a process that has stopped saving progress.
	lease = 30 * chat.Second
	// maxAttempts ends a job that keeps taking its process down with it.
	maxAttempts = 50
	maxErrors   = 100
)

// Run carries out the user's oldest import, unless another process is at it,
// and reports whether there may be more. Progress commits with what it
// counts, so a job that is cut off goes on where it was.
func (s *Service) Run(ctx context.Context, scope chat.Scope) (more bool, err error) {
	r := &run{Service: s, scope: scope, workspaces: map[string]*workspace{}}
	if claimed, err := r.claim(ctx); err != nil || !claimed {
		return false, err
	}
	r.zone, _ = zoneNamed(r.job.Options.Timezone) // It was checked when the job was made.
	r.scope.Origin, r.scope.Withheld = chat.OriginImport, !r.job.Options.Embed
	if r.job.Options.Extract {
		r.scope.Origin = chat.OriginImportToLearn
	}
	err = r.readFile(ctx)
	switch {
	case errors.Is(err, repository.ErrOvertaken):
		return false, nil
	case err != nil:
		if failed := r.release(context.WithoutCancel(ctx), blobs.IsOutage(err)); !chat.IsNotFound(failed) {
			return false, errors.Join(err, failed)
		}
		return false, nil // Its user has been erased.
	case r.job.Status == chat.ImportRunning:
		r.job.Status = chat.ImportDone
	}
	if err := r.save(ctx); errors.Is(err, repository.ErrOvertaken) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, s.files.TryCollect(ctx, scope)
}

// run is one attempt at a job.
type run struct {
	*Service
	scope chat.Scope
	job   chat.Import
	zone  *time.Location
	file  blobs.Reader
	// seen counts the pieces that this attempt has come to, and writes are the last of them, which are not yet committed.
	seen   int64
	writes []piece
	// merging is true once the conversation in hand has added something.
	merging    bool
	workspaces map[string]*workspace
}

func (r *run) claim(ctx context.Context) (claimed bool, err error) {
	err = r.store.Update(ctx, r.scope, func(tx *repository.Tx) (err error) {
		if r.job, err = tx.NextImport(ctx); err != nil || r.job.LeasedUntil > tx.Now() {
			return err
		}
		claimed, r.job.Attempt, r.job.LeasedUntil = true, r.job.Attempt+1, tx.Now().Add(lease)
		return tx.SaveImport(ctx, &r.job)
	})
	if chat.IsNotFound(err) {
		return false, nil
	}
	return claimed, err
}

func (r *run) save(ctx context.Context) error {
	return r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		r.job.UpdatedAt = tx.Now()
		if r.job.Options.Embed && r.job.Status != chat.ImportRunning {
			// What an earlier import withheld has no new event.
			if err := tx.RestartBackfill(ctx); err != nil {
				return err
			}
		}
		return tx.SaveImport(ctx, &r.job)
	})
}

// release lets another attempt start at once, from the progress that was committed.
// One that met an outage does not count, however long that lasts.
func (r *run) release(ctx context.Context, outage bool) error {
	return r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		stored, err := tx.Import(ctx, r.job.ID)
		if err != nil || stored.Attempt != r.job.Attempt {
			return err
		}
		stored.LeasedUntil = 0
		if err := tx.SaveImport(ctx, &stored); err != nil || !outage {
			return err
		}
		return tx.UncountAttempt(ctx, &stored)
	})
}

func (r *run) report(where string, problem error) {
	where = chat.Truncate(where, 2*chat.MaxIDBytes)
	switch count := len(r.job.Errors); {
	case count < maxErrors:
		r.job.Errors = append(slices.Clip(r.job.Errors), chat.ImportError{Where: where, Message: problem.Error()})
	case count == maxErrors:
		r.job.Errors = append(slices.Clip(r.job.Errors), chat.ImportError{Where: where, Message: "more errors follow, and are not listed"})
	}
}

// fail reports a fault that cost more than one conversation, once all that could be read has been.
func (r *run) fail(where string, problem error) {
	r.job.Errors = append(slices.Clip(r.job.Errors), chat.ImportError{Where: where, Message: problem.Error()})
	r.job.Status = chat.ImportFailed
}

// isFilesFault tells what is wrong with the file from what is wrong with the server.
func isFilesFault(err error) bool {
	code := chat.CodeOf(err)
	return code != "" && code != chat.CodeInternal && code != chat.CodeUnavailable && code != chat.CodeUnauthenticated
}

// readFile returns an error only if the job should be tried again.
func (r *run) readFile(ctx context.Context) error {
	const whole = "file"
	if r.job.Attempt > maxAttempts {
		r.fail(whole, fmt.Errorf("the import was interrupted %d times and has been given up; see the server's log, and send the file again", maxAttempts))
		return nil
	}
	file, err := r.files.OpenBlob(ctx, r.job.Blob)
	if err != nil {
		return err
	}
	defer file.Close()
	r.file = file
	archive, err := openArchive(file, file.Size(), r.limits)
	if err == nil {
		err = r.readArchive(ctx, archive)
	}
	if err = cmp.Or(file.Err(), err); isFilesFault(err) {
		r.fail(whole, err)
		return nil
	}
	return err
}

func (r *run) readArchive(ctx context.Context, files *archive) error {
	var found bool
	var broken []chat.ImportError
	candidates := formatsNamed(r.job.Options.Format)
	for i := 0; len(candidates) > 0 && i < len(files.documents); i++ {
		doc := files.documents[i]
		read, err := r.readDocument(ctx, doc, files, candidates)
		if found = found || read; isFilesFault(err) {
			broken = append(broken, chat.ImportError{Where: doc.name, Message: err.Error()})
		} else if err != nil {
			return err
		}
	}
	if only := r.job.Options.Format; !found && (only == "" || only == markdownFormat) {
		if mirrored, err := r.readMirror(ctx, files); mirrored {
			return err
		}
	}
	for _, fault := range broken[:min(len(broken), maxErrors)] {
		r.fail(fault.Where, errors.New(fault.Message))
	}
	if !found && len(broken) == 0 {
		return files.unknown(r.job.Options.Format)
	}
	if files.oversized {
		r.note("files past the server's --max-attachment-size were left out, and their messages list them as missing")
	}
	if files.innerZIP && r.job.Format == "chatgpt" {
		r.note("the ZIP holds other ZIPs, which were not opened; if they are exports, send each by itself")
	}
	return nil
}

// readDocument reports whether the document is an export, even an empty one.
func (r *run) readDocument(ctx context.Context, doc *document, files *archive, candidates []format) (found bool, err error) {
	// What stops the job reaches a format as an error of reading, and must not be taken for the file's fault.
	var stopped error
	doc.pulse = func() error {
		stopped = cmp.Or(stopped, r.pulse(ctx))
		return stopped
	}
	f, empty, err := doc.detect(candidates)
	if f == nil {
		if !doc.expected {
			return false, stopped
		}
		return empty, cmp.Or(stopped, err)
	}
	r.job.Format = cmp.Or(r.job.Format, chat.Nullable(f.name))
	err = f.read(&input{run: r, doc: doc, files: files, take: func(p piece) error {
		if p.place = doc.name + ", " + p.place; stopped == nil {
			stopped = r.take(ctx, p)
		}
		return stopped
	}})
	if stopped == nil {
		stopped = r.flush(ctx)
	}
	return true, cmp.Or(stopped, err)
}

// pulse renews the lease when a tenth of it has gone, and fails once the job must stop.
func (r *run) pulse(ctx context.Context) error {
	if err := r.unread(); err != nil {
		return err
	}
	if r.job.LeasedUntil-r.store.Now() > chat.Time(lease*9/10) {
		return ctx.Err()
	}
	r.job.LeasedUntil = r.store.Now().Add(lease)
	return r.save(ctx)
}

// unread returns the blob store's failure to give some of the file. Formats take
// that for damage, so nothing that they say after it may be committed.
func (r *run) unread() error {
	if r.file == nil {
		return nil
	}
	return r.file.Err()
}

// note tells of something that was assumed, once.
func (r *run) note(text string) {
	if !slices.Contains(r.job.Notes, text) {
		r.job.Notes = append(slices.Clip(r.job.Notes), text)
	}
}

// overtakenIfGone stops a job whose user has been erased.
func overtakenIfGone(err error) error {
	if chat.IsNotFound(err) {
		return repository.ErrOvertaken
	}
	return err
}
