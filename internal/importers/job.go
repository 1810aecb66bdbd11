package importers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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
	r := &run{Service: s, scope: scope}
	if claimed, err := r.claim(ctx); err != nil || !claimed {
		return false, err
	}
	r.scope.Origin, r.scope.Withheld = chat.OriginImport, !r.job.Embed
	if r.job.Extract {
		r.scope.Origin = chat.OriginImportToLearn
	}
	err = r.readFile(ctx)
	switch {
	case errors.Is(err, repository.ErrOvertaken):
		return false, nil
	case err != nil:
		return false, errors.Join(err, r.release(context.WithoutCancel(ctx)))
	case r.job.Status == chat.ImportRunning:
		r.job.Status = chat.ImportDone
	}
	if err := r.save(ctx); err != nil {
		return false, err
	}
	return true, s.files.Collect(ctx, scope)
}

// run is one attempt at a job.
type run struct {
	*Service
	scope chat.Scope
	job   chat.Import
	// seen counts the records that this attempt has come to.
	seen int64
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
		if r.job.Embed && r.job.Status != chat.ImportRunning {
			// What an earlier import withheld has no new event.
			if err := tx.RestartBackfill(ctx); err != nil {
				return err
			}
		}
		return tx.SaveImport(ctx, &r.job)
	})
}

// release lets another attempt start at once, from the progress that was committed.
func (r *run) release(ctx context.Context) error {
	return r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		stored, err := tx.Import(ctx, r.job.ID)
		if err != nil || stored.Attempt != r.job.Attempt {
			return err
		}
		stored.LeasedUntil = 0
		return tx.SaveImport(ctx, &stored)
	})
}

func (r *run) report(where string, problem error) {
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
	file, err := r.files.OpenBlob(r.job.Blob)
	if err != nil {
		return err
	}
	defer file.Close()
	archive, err := openArchive(file, r.limits)
	if err == nil {
		err = r.readArchive(ctx, archive)
	}
	if isFilesFault(err) {
		r.fail(whole, err)
		return nil
	}
	return err
}

func (r *run) readArchive(ctx context.Context, files *archive) error {
	if r.job.Format == "" || r.job.Format == markdownFormat {
		if found, err := r.readMirror(ctx, files); found {
			return err
		}
	}
	var found bool
	var broken []chat.ImportError
	for _, doc := range files.documents {
		f, err := doc.detect(formatsNamed(string(r.job.Format)))
		if f != nil {
			found, r.job.Format = true, chat.Nullable(f.name)
			err = r.readDocument(ctx, f, doc, files)
		} else if !doc.expected {
			continue
		}
		if found = found || doc.empty || err != nil; isFilesFault(err) {
			broken = append(broken, chat.ImportError{Where: doc.name, Message: err.Error()})
		} else if err != nil {
			return err
		}
	}
	for _, fault := range broken[:min(len(broken), maxErrors)] {
		r.fail(fault.Where, errors.New(fault.Message))
	}
	if !found {
		return files.unknown()
	}
	return nil
}

func (r *run) readDocument(ctx context.Context, f *format, doc *document, files *archive) error {
	number := 0
	for record, err := range doc.records() {
		if err != nil {
			return chat.Errorf(chat.CodeInvalid, "%v; the %d conversations before that point were read, and what they added is kept", err, number)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		number++
		if r.seen++; r.seen <= r.job.Position {
			continue
		}
		if err := r.importRecord(ctx, f, record, files, fmt.Sprintf("%s, conversation %d", doc.name, number)); err != nil {
			return err
		}
	}
	return nil
}

// importRecord reports a bad conversation, and lets the rest go on.
func (r *run) importRecord(ctx context.Context, f *format, record chat.JSON, files *archive, where string) error {
	merged := false
	members, err := membersOf(record, r.limits)
	if err == nil {
		merged, err = r.merge(ctx, f, members, files)
	}
	if err != nil && !isFilesFault(err) {
		return err
	}
	if err != nil {
		// Its id finds it in the file. Its title would outlive the conversation here.
		if id := idOf(members); chat.CheckID("", id) == nil {
			where += fmt.Sprintf(" (id %s)", id)
		}
		r.report(where, err)
	}
	if err != nil || !merged {
		r.job.Skipped++
	}
	if r.job.Position = r.seen; r.job.LeasedUntil-r.store.Now() > chat.Time(lease*9/10) {
		return nil
	}
	r.job.LeasedUntil = r.store.Now().Add(lease)
	return r.save(ctx)
}

func (r *run) merge(ctx context.Context, f *format, record chat.Object, files *archive) (merged bool, err error) {
	foreign, err := f.convert(record, files)
	if err != nil {
		return false, err
	}
	// A slice can be refused after it has been counted here, so only committed counts are kept.
	defer func() {
		if isFilesFault(err) {
			err = cmp.Or(r.reloadCounts(ctx), err)
		}
	}()
	return r.conversations.Merge(ctx, r.scope, foreign, func(tx *repository.Tx, added chat.ImportCounts, last bool) error {
		r.job.Conversations += added.Conversations
		r.job.Messages += added.Messages
		r.job.Attachments += added.Attachments
		r.job.UpdatedAt, r.job.LeasedUntil = tx.Now(), tx.Now().Add(lease)
		if last {
			r.job.Position = r.seen
		}
		return tx.SaveImport(ctx, &r.job)
	})
}

func (r *run) reloadCounts(ctx context.Context) error {
	return r.store.View(ctx, r.scope, func(tx *repository.Tx) error {
		stored, err := tx.Import(ctx, r.job.ID)
		r.job.Conversations, r.job.Messages, r.job.Attachments = stored.Conversations, stored.Messages, stored.Attachments
		return err
	})
}
