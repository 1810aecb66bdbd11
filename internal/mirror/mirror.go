// Package mirror keeps each namespace as Markdown files, and reads back what people edit in them.
package mirror

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

const (
	stepEvents = 1024
	// The index lists the pinned entries, this many of the newest, and this many days.
	indexEntries, indexDays = 200, 60
	readStep                = 200
)

// Service writes the mirror.
type Service struct {
	*Folder
	store *repository.Store
}

// New returns nil without a folder.
func New(store *repository.Store, folder *Folder) *Service {
	if folder == nil {
		return nil
	}
	return &Service{Folder: folder, store: store}
}

// step brings one user's files up to an event.
type step struct {
	*Service
	disk
	scope          chat.Scope
	owner          Owner
	from, to, last int64
	// changed holds the keys to write again, by namespace. If afresh, all are.
	changed map[string][]string
	afresh  bool
	// erased is true if the user has been, and the files that people made go too.
	erased bool
	// gone holds the keys among them whose entries have been deleted, purged or have expired.
	gone map[string][]string
}

// Mirror handles one step of a user's events, and reports whether more wait.
func (s *Service) Mirror(ctx context.Context, scope chat.Scope) (more bool, err error) {
	w := &step{Service: s, scope: scope, changed: map[string][]string{}, gone: map[string][]string{}}
	if err := s.store.View(ctx, scope, func(tx *repository.Tx) error { return w.read(ctx, tx) }); err != nil || w.from == w.to {
		return false, err
	}
	if w.afresh || len(w.changed) > 0 {
		err = s.locked(func(d disk) error { w.disk = d; return w.write(ctx) })
	}
	if err == nil {
		err = s.store.Update(ctx, scope, func(tx *repository.Tx) error {
			return cmp.Or(tx.MoveCursor(ctx, s.Cursor, w.from, w.to), tx.DropCursors(ctx, chat.WorkerMirror, s.Cursor))
		})
	}
	if errors.Is(err, repository.ErrOvertaken) {
		return true, nil
	}
	return w.to < w.last, err
}

func (w *step) read(ctx context.Context, tx *repository.Tx) (err error) {
	if w.from, err = tx.Cursor(ctx, w.Cursor); err != nil {
		return err
	}
	events, err := tx.Events(ctx, w.from, stepEvents)
	w.to, w.last = tx.LastEvent(), tx.LastEvent()
	w.erased = len(events) > 0 && events[0].Type == chat.UserErased
	// Events may have been dropped while there was no mirror.
	if w.afresh = w.from == 0 || len(events) == 0 || events[0].Seq != w.from+1; w.afresh {
		return err
	}
	for _, e := range events {
		if w.to = e.Seq; e.Key != "" {
			w.changed[e.Namespace] = append(w.changed[e.Namespace], e.Key)
		}
		if e.Type == chat.EntryPurged || e.Type == chat.EntryRemoved || e.Type == chat.EntryLapsed {
			w.gone[e.Namespace] = append(w.gone[e.Namespace], e.Key)
		}
	}
	return err
}

func (w *step) home() string { return path.Join(fileName(w.owner.Tenant), fileName(w.owner.User)) }

// write reads the entries again under the folder's lock.
func (w *step) write(ctx context.Context) (err error) {
	w.owner.User = w.scope.User
	w.owner.Tenant, err = repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) (string, error) { return tx.TenantName(ctx) })
	if err != nil || w.owner.Tenant == "" {
		return err
	}
	if err := w.claim(fileName(w.owner.Tenant), w.scope.Tenant); err != nil {
		return err
	}
	if w.erased {
		if err := w.remove(w.home()); err != nil {
			return err
		}
	}
	if w.afresh {
		return w.writeAll(ctx)
	}
	for namespace, keys := range w.changed {
		if err := w.removeHandMade(ctx, namespace); err != nil {
			return err
		}
		slices.Sort(keys)
		if err := w.writeNamespace(ctx, namespace, slices.Compact(keys), nil); err != nil {
			return err
		}
	}
	return nil
}

// fileOf returns the file of a key, within its namespace's folder.
func fileOf(key string) string {
	if date, isNote := namespaces.DateOf(key); isNote {
		return path.Join(dailyFolder, date+".md")
	}
	return path.Join(entriesFolder, fileName(key)+".md")
}

// removeHandMade removes the files, under names of a person's choosing, of a namespace's entries that are gone.
func (w *step) removeHandMade(ctx context.Context, namespace string) error {
	if len(w.gone[namespace]) == 0 {
		return nil
	}
	shown, err := repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) ([]string, error) {
		n, err := tx.Namespace(ctx, namespace)
		if err != nil {
			return nil, err
		}
		return tx.ShownKeys(ctx, n.Row)
	})
	if err != nil && !chat.IsNotFound(err) {
		return err
	}
	folder, own := path.Join(w.home(), fileName(namespace)), map[string]bool{}
	for _, key := range slices.Concat(shown, w.changed[namespace]) {
		own[path.Join(folder, fileOf(key))] = true
	}
	isGone := func(e namespaces.HandEdit) bool {
		return e.Namespace == namespace && slices.Contains(w.gone[namespace], e.Key) && !slices.Contains(shown, e.Key)
	}
	for _, place := range []string{w.home(), folder, path.Join(folder, entriesFolder), path.Join(folder, dailyFolder)} {
		for _, name := range w.list(place) {
			if name = path.Join(place, name); own[name] || !slices.ContainsFunc(w.editsIn(name), isGone) {
				continue
			}
			if err := w.remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *step) editsIn(name string) []namespaces.HandEdit {
	content, _ := w.ReadFile(name)
	_, edits, _ := Parse(strings.TrimPrefix(string(content), "\ufeff"))
	return edits
}

func (w *step) writeAll(ctx context.Context) error {
	kept := map[string]bool{}
	for paging := (chat.Paging{Limit: readStep}); ; {
		page, err := repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) (chat.Page[chat.Namespace], error) { return tx.Namespaces(ctx, "", paging) })
		for i := 0; err == nil && i < len(page.Items); i++ {
			var keys []string
			keys, err = repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) ([]string, error) { return tx.ShownKeys(ctx, page.Items[i].Row) })
			if err == nil {
				err = w.writeNamespace(ctx, page.Items[i].ID, keys, kept)
			}
		}
		if err != nil {
			return err
		} else if paging.Cursor = page.Next; page.Next == "" {
			return w.removeOthers(kept)
		}
	}
}

// removeOthers removes the user's files that the mirror once wrote, and would not now. Files that people made stay.
func (w *step) removeOthers(kept map[string]bool) (err error) {
	for _, namespace := range w.list(w.home()) {
		folder := path.Join(w.home(), namespace)
		for _, kind := range []string{entriesFolder, dailyFolder} {
			for _, name := range w.list(path.Join(folder, kind)) {
				if name = path.Join(folder, kind, name); !kept[name] && w.wasWritten(name) {
					err = errors.Join(err, w.remove(name))
				}
			}
		}
		if !kept[path.Join(folder, indexName)] {
			err = errors.Join(err, w.removeIndex(folder))
		}
	}
	return err
}

func (w *step) wasWritten(name string) bool {
	edits := w.editsIn(name)
	return len(edits) > 0 && edits[0].Version > 0
}

// removeIndex also removes the folders that are then empty.
func (w *step) removeIndex(folder string) error {
	err := w.remove(path.Join(folder, indexName))
	for _, empty := range []string{path.Join(folder, entriesFolder), path.Join(folder, dailyFolder), folder, w.home()} {
		_ = w.Remove(empty)
	}
	return err
}

// writeNamespace writes or removes the files of some keys, and then the index. It notes what it keeps.
func (w *step) writeNamespace(ctx context.Context, namespace string, keys []string, kept map[string]bool) error {
	folder, done := path.Join(w.home(), fileName(namespace)), map[string]bool{}
	place := func(name string, content []byte) error {
		if content == nil {
			return w.remove(name)
		}
		if kept != nil {
			kept[name] = true
		}
		return w.disk.write(name, content, !w.afresh)
	}
	for _, key := range keys {
		name, render, keepEdits := path.Join(folder, fileOf(key)), w.renderEntry, keepEntryEdits
		if date, isNote := namespaces.DateOf(key); isNote {
			render, keepEdits, key = w.renderDay, keepNoteEdits, date
		}
		if done[name] {
			continue
		}
		done[name] = true
		content, err := repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) ([]byte, error) { return render(ctx, tx, namespace, key) })
		if err != nil && !chat.IsNotFound(err) {
			return err
		}
		if old, err := w.ReadFile(name); err == nil && content != nil {
			content = keepEdits(old, content)
		}
		if err := place(name, content); err != nil {
			return err
		}
	}
	index, err := repository.Read(ctx, w.store, w.scope, func(tx *repository.Tx) ([]byte, error) { return renderIndex(ctx, tx, namespace) })
	if err != nil && !chat.IsNotFound(err) {
		return err
	} else if index == nil {
		return w.removeIndex(folder)
	}
	return place(path.Join(folder, indexName), index)
}

func (w *step) renderEntry(ctx context.Context, tx *repository.Tx, namespace, key string) ([]byte, error) {
	entry, err := tx.Entry(ctx, chat.EntryRef{Namespace: namespace, Key: key})
	if err != nil || entry.Status != chat.EntryActive {
		return nil, err
	}
	return entryFile(w.owner, &entry), nil
}

func (w *step) renderDay(ctx context.Context, tx *repository.Tx, namespace, date string) ([]byte, error) {
	n, err := tx.Namespace(ctx, namespace)
	if err != nil {
		return nil, err
	}
	notes, err := tx.Notes(ctx, n.Row, date, 0, int(n.MaxEntries))
	if err != nil || len(notes) == 0 {
		return nil, err
	}
	return dailyFile(w.owner, date, notes), nil
}

func renderIndex(ctx context.Context, tx *repository.Tx, namespace string) ([]byte, error) {
	n, err := tx.Namespace(ctx, namespace)
	if err != nil {
		return nil, err
	}
	refs, err := tx.IndexedEntries(ctx, n.Row, indexEntries)
	if err != nil {
		return nil, err
	}
	entries, err := tx.EntriesAt(ctx, refs)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b chat.Entry) int { return slices.Index(refs, a.Ref) - slices.Index(refs, b.Ref) })
	days, err := tx.Days(ctx, n.Row, ":", indexDays)
	if err != nil || len(entries)+len(days) == 0 {
		return nil, err
	}
	return indexFile(&n, entries, days), nil
}
