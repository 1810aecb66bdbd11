package importers

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/mirror"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

const (
	markdownFormat = "markdown"
	// maxPageBytes bounds one file of the mirror, which may hold a day's notes.
	maxPageBytes = 32 << 20
)

// readPage parses a document as a file of the Markdown mirror.
func readPage(doc *document) (mirror.Owner, []namespaces.HandEdit, error) {
	source, err := doc.open()
	if err != nil {
		return mirror.Owner{}, nil, mirror.ErrNotMirrored
	}
	defer source.Close()
	decoded, start := asUTF8(source), make([]byte, 16)
	n, _ := io.ReadFull(decoded, start)
	if !strings.HasPrefix(strings.TrimSpace(string(start[:n])), "---") {
		return mirror.Owner{}, nil, mirror.ErrNotMirrored
	}
	rest, err := io.ReadAll(io.LimitReader(decoded, maxPageBytes))
	if err != nil || len(rest) == maxPageBytes {
		return mirror.Owner{}, nil, chat.Errorf(chat.CodeInvalid, "it is damaged, or larger than %d bytes", maxPageBytes)
	}
	return mirror.Parse(strings.ToValidUTF8(string(start[:n])+string(rest), "\uFFFD"))
}

// ownerToImport chooses whose files to take of a folder that may hold many users': the only owner's, or else the importing user's.
func (r *run) ownerToImport(ctx context.Context, pages []*document) (mirror.Owner, error) {
	var owners []mirror.Owner
	for _, page := range pages {
		if owner, _, _ := readPage(page); owner.User != "" && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	tenant, err := repository.Read(ctx, r.store, r.scope, func(tx *repository.Tx) (string, error) { return tx.TenantName(ctx) })
	own := mirror.Owner{Tenant: tenant, User: r.scope.User}
	switch {
	case len(owners) == 1:
		return owners[0], err
	case len(owners) > 1 && !slices.Contains(owners, own):
		return own, chat.Errorf(chat.CodeInvalid, "the folder mirrors several users, and not this one; import one user's folder")
	}
	return own, err
}

// readMirror takes in the hand edits of a mirror's files, and reports whether there were any such files.
func (r *run) readMirror(ctx context.Context, files *archive) (found bool, err error) {
	pages := slices.DeleteFunc(slices.Clone(files.documents), func(doc *document) bool {
		_, _, err := readPage(doc)
		return errors.Is(err, mirror.ErrNotMirrored)
	})
	if len(pages) == 0 {
		return false, nil
	}
	r.job.Format = markdownFormat
	chosen, err := r.ownerToImport(ctx, pages)
	for i := int(r.job.Position); err == nil && i < len(pages); i++ {
		owner, edits, fault := readPage(pages[i])
		if fault == nil && (owner == chosen || owner.User == "") {
			fault = r.takeEdits(ctx, edits, int64(i+1))
		}
		if isFilesFault(fault) {
			r.report(pages[i].name, fault)
		} else {
			err = fault
		}
	}
	return true, err
}

func (r *run) takeEdits(ctx context.Context, edits []namespaces.HandEdit, position int64) error {
	job := r.job
	err := r.store.Update(ctx, r.scope, func(tx *repository.Tx) error {
		for _, edit := range edits {
			changed, err := r.memory.TakeEdit(ctx, tx, edit)
			if err != nil {
				return err
			} else if changed {
				job.Entries++
			}
		}
		job.Position, job.UpdatedAt, job.LeasedUntil = position, tx.Now(), tx.Now().Add(lease)
		return tx.SaveImport(ctx, &job)
	})
	if err == nil {
		r.job = job
	}
	return err
}
