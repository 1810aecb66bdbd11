package namespaces

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// HandEdit is an entry as a file of the Markdown mirror has it.
type HandEdit struct {
	chat.EntryRef
	Draft
	// Version is the one that the file was written from, and 0 for a file that a person made.
	Version int64
	Edited  bool
}

// AsEdited returns text without what editors change by themselves.
func AsEdited(content string) string {
	return strings.TrimSpace(strings.ReplaceAll(content, "\r\n", "\n"))
}

// TakeEdit makes a version of an edit, and reports whether it did. Only a file that a person made adds an entry:
// one that the mirror wrote may be of an entry that has been purged.
func (s *Service) TakeEdit(ctx context.Context, tx *repository.Tx, edit HandEdit) (changed bool, err error) {
	if err := cmp.Or(chat.CheckNamespace("namespace", edit.Namespace), chat.CheckID("key", edit.Key), edit.check(s.limits)); err != nil {
		return false, err
	}
	edit.Reason = "it was edited in the Markdown mirror"
	entry, err := tx.Entry(ctx, edit.EntryRef)
	if chat.IsNotFound(err) {
		if edit.Version > 0 {
			return false, nil
		}
		if _, isNote := DateOf(edit.Key); isNote && !edit.Kind.Set {
			edit.Kind = chat.Some(kindDaily)
		}
		c, err := s.prepare(ctx, tx, edit.Namespace, &edit.Draft, nil)
		if err == nil {
			_, err = c.commit(ctx, c.blank(edit.Key), "")
		}
		return err == nil, err
	} else if err != nil || !edit.Edited {
		return false, err
	}
	if AsEdited(entry.Content) == edit.Content.Value {
		edit.Content = chat.Some(entry.Content)
	}
	c, err := s.prepare(ctx, tx, edit.Namespace, &edit.Draft, &entry)
	if err != nil {
		return false, err
	}
	// An edit that was taken in before must not undo what has happened since.
	versions, err := tx.EntryVersions(ctx, entry.Ref, math.MaxInt64, int(min(max(entry.LastVersion-edit.Version, 1), chat.MaxPageSize)))
	taken := func(v chat.Entry) bool {
		again := edit.patched(c.namespace, v.EntryBody)
		return sameBody(&v.EntryBody, &again)
	}
	if err != nil || slices.ContainsFunc(versions, taken) {
		return false, err
	}
	if c.body.Content == entry.Content {
		c.standOn(&entry)
	}
	_, err = c.commit(ctx, entry, "")
	return err == nil, err
}
