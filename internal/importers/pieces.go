package importers

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"path"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// piece is one step of an import. A file always gives the same pieces in the same order, so a job resumes by counting them.
type piece struct {
	// place and id find it in its document. A title would outlive its conversation in a report.
	place, id string
	// It has a fault, or a write, or an upload, or else a conversation.
	fault        error
	write        func(context.Context, *repository.Tx) (chat.ImportCounts, error)
	upload       *chat.FileDraft
	conversation conversations.Foreign
	// more says that another piece of the same conversation follows.
	more bool
}

// input is a document as a format reads it.
type input struct {
	*run
	doc   *document
	files *archive
	// take imports a piece. It reports one that is bad, and fails only if the job must stop.
	take func(piece) error

	occurrences map[uint64]int32
}

var seed = maphash.MakeSeed()

// occurrence counts how often the document has had a key before.
func (in *input) occurrence(key string) int32 {
	if in.occurrences == nil {
		in.occurrences = map[uint64]int32{}
	}
	hash := maphash.String(seed, key)
	in.occurrences[hash]++
	return in.occurrences[hash] - 1
}

// file returns a file that the document names. Its Open is nil if the export does not hold it.
func (in *input) file(name string) chat.FileDraft {
	return in.files.file(path.Join(path.Dir(in.doc.name), cleanPath(name)))
}

func (r *run) counted(outcome namespaces.Outcome) (added chat.ImportCounts) {
	switch outcome {
	case namespaces.Added:
		added.Entries++
	case namespaces.Outdated:
		r.note("some entries have been changed here since the file's version of them, and were left as they are")
	case namespaces.Known:
	}
	return added
}

// Small pieces share a transaction, up to this many of them, or of their messages or bytes.
const writesPerCommit, messagesPerCommit, bytesPerCommit = 50, 200, 1 << 20

func (r *run) isFull() bool {
	messages, bytes := 0, 0
	for i := range r.writes {
		for _, m := range r.writes[i].conversation.Messages {
			messages, bytes = messages+1, bytes+len(m.Body.Content)+len(m.Body.Parts)
		}
	}
	return len(r.writes) == writesPerCommit || messages >= messagesPerCommit || bytes >= bytesPerCommit
}

// take counts a piece, and imports it unless an earlier attempt has.
func (r *run) take(ctx context.Context, p piece) error {
	if err := r.unread(); err != nil {
		return err
	}
	if p.write == nil && p.fault == nil && p.upload == nil && r.seen >= r.job.Position {
		p.write = r.conversations.MergeWithin(ctx, r.scope, p.conversation)
	}
	if p.write == nil || r.isFull() {
		if err := r.flush(ctx); err != nil {
			return err
		}
	}
	if r.seen++; r.seen <= r.job.Position {
		return nil
	}
	if p.write != nil {
		r.writes = append(r.writes, p)
		return nil
	}
	merged, err := false, p.fault
	switch {
	case err != nil:
	case p.upload != nil:
		merged, err = true, r.files.Restore(ctx, r.scope, *p.upload, r.progress(ctx))
	default:
		merged, err = r.conversations.Merge(ctx, r.scope, p.conversation, r.progress(ctx))
	}
	if err := r.settle(ctx, p, err); err != nil {
		return err
	}
	if r.merging = r.merging || (merged && err == nil); !p.more {
		if !r.merging {
			r.job.Skipped++
		}
		r.merging = false
	}
	r.job.Position = r.seen
	return r.pulse(ctx)
}

// settle reports a piece's own fault, and returns any other.
func (r *run) settle(ctx context.Context, p piece, err error) error {
	if err = cmp.Or(r.unread(), err); !isFilesFault(err) {
		return err
	}
	if chat.CheckID("", p.id) == nil {
		p.place += fmt.Sprintf(" (id %s)", p.id)
	}
	if r.report(p.place, err); p.fault != nil {
		return nil //nolint:nilerr // It has been reported.
	}
	// A transaction can be refused after it has been counted, so only committed counts are kept.
	return r.store.View(ctx, r.scope, func(tx *repository.Tx) error {
		stored, err := tx.Import(ctx, r.job.ID)
		stored.Skipped = r.job.Skipped
		r.job.ImportCounts, r.job.Position = stored.ImportCounts, min(r.job.Position, r.seen-1)
		return overtakenIfGone(err)
	})
}

// progress commits the job's counts with what they count.
func (r *run) progress(ctx context.Context) func(*repository.Tx, chat.ImportCounts, bool) error {
	position := r.seen
	return func(tx *repository.Tx, added chat.ImportCounts, last bool) error {
		r.job.Add(added)
		r.job.UpdatedAt, r.job.LeasedUntil = tx.Now(), tx.Now().Add(lease)
		if last {
			r.job.Position = position
		}
		return tx.SaveImport(ctx, &r.job)
	}
}

// flush commits the writes that wait. If one is refused, each is tried alone.
func (r *run) flush(ctx context.Context) error {
	writes, before := r.writes, r.job
	if r.writes = nil; len(writes) == 0 {
		return nil
	}
	err := r.commit(ctx, writes)
	if !isFilesFault(err) {
		return err
	}
	r.job, r.seen, err = before, r.seen-int64(len(writes)), nil
	for i := 0; err == nil && i < len(writes); i++ {
		r.seen++
		if err = r.commit(ctx, writes[i:i+1]); err != nil && writes[i].conversation.ID.Set {
			r.job.Skipped++
		}
		err = r.settle(ctx, writes[i], err)
		r.job.Position = r.seen
	}
	return err
}

func (r *run) commit(ctx context.Context, writes []piece) error {
	return r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		var sum chat.ImportCounts
		for _, p := range writes {
			added, err := p.write(ctx, tx)
			if err != nil {
				return err
			}
			sum.Add(added)
			if p.conversation.ID.Set && added == (chat.ImportCounts{}) {
				r.job.Skipped++
			}
		}
		return r.progress(ctx)(tx, sum, true)
	})
}
