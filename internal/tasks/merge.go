package tasks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Kept is a whole task, as it goes into an export or to another server. Its JSON form is stored.
type Kept struct {
	Namespace string `json:"namespace"`
	ID        string `json:"id"`
	chat.TaskFields
	Comments  []KeptComment         `json:"comments"`
	Stamps    map[string]chat.Stamp `json:"stamps"`
	UpdatedAt chat.Time             `json:"updated_at"`
	// Revision is only in an export.
	Revision int64 `json:"revision,omitzero"`
}

// KeptComment is a comment with its stamp.
type KeptComment struct {
	chat.Comment
	Stamp chat.Stamp `json:"stamp"`
}

// Keep takes a task that has its comments.
func Keep(t *chat.Task) *Kept {
	k := &Kept{Namespace: t.Namespace, ID: t.ID, TaskFields: t.TaskFields, Stamps: t.Stamps, UpdatedAt: t.UpdatedAt, Revision: t.Revision}
	for _, c := range t.Comments {
		k.Comments = append(k.Comments, KeptComment{c, c.Stamp})
	}
	return k
}

func (k *Kept) check(limits chat.Limits) error {
	k.Metadata, k.DependsOn = chat.OrEmptyObject(k.Metadata), slices.Compact(slices.Sorted(slices.Values(k.DependsOn)))
	err := cmp.Or(chat.CheckNamespace("namespace", k.Namespace), chat.CheckID("id", k.ID), checkFields(&k.TaskFields, limits), limits.CheckDepth(k.Metadata))
	for _, field := range membersOf(&chat.TaskFields{Metadata: k.Metadata}) {
		err = cmp.Or(err, chat.CheckStamps("stamps", k.Stamps[stampName(field.Name)]))
	}
	var size int
	for i := 0; err == nil && i < len(k.Comments); i++ {
		c := k.Comments[i]
		size += len(c.Text)
		err = chat.Within(fmt.Sprintf("comments[%d]", i), cmp.Or(chat.CheckID("id", c.ID), chat.CheckLabel("actor", c.Actor), chat.CheckStamps("stamp", c.Stamp)))
	}
	// Each of two servers may have filled the comments.
	return cmp.Or(err, chat.CheckSize("comments", size, 4*limits.MessageBytes))
}

// Restore takes in a task from an export, even one that has been deleted here. It reports whether the task is new.
func (s *Service) Restore(ctx context.Context, tx *repository.Tx, k Kept) (added bool, err error) {
	if err := k.check(s.limits); err != nil {
		return false, err
	}
	e, err := s.open(ctx, tx, Ref{k.Namespace, k.ID})
	if err != nil {
		return false, err
	}
	if added = e.Ref == 0; added {
		if e.Revision = min(max(k.Revision, 1), 1<<31) - 1; e.grave.Holds(k.Stamps[chat.Birth]) {
			k.Stamps[chat.Birth] = e.nextStamp()
		}
	}
	return added, e.merge(ctx, &k, true)
}

// open starts the edit of a task with its comments, or of one that does not exist yet.
func (s *Service) open(ctx context.Context, tx *repository.Tx, ref Ref) (*edit, error) {
	t, err := tx.Task(ctx, ref.Namespace, ref.ID)
	if chat.IsNotFound(err) {
		return s.blank(ctx, tx, ref)
	}
	t, err = described(ctx, tx, t, err)
	return s.newEdit(tx, t), err
}

// merge takes each field from the copy that changed it last, and the comments of both.
func (e *edit) merge(ctx context.Context, k *Kept, force bool) error {
	e.Metadata = chat.OrEmptyObject(e.Metadata)
	known, fields, theirs := maps.Clone(e.Stamps), membersOf(&e.TaskFields), membersOf(&k.TaskFields)
	for i, field := range fields {
		if name := stampName(field.Name); k.Stamps[name] > known[name] {
			fields[i].Value, e.Stamps[name] = theirs.Get(field.Name), k.Stamps[name]
		}
	}
	e.TaskFields = chat.TaskFields{}
	if err := json.Unmarshal(fields.JSON(), &e.TaskFields); err != nil {
		return err
	}
	e.mergeComments(k.Comments)
	if len(e.added) == 0 && maps.Equal(known, e.Stamps) {
		return nil
	}
	e.last, e.UpdatedAt = max(e.last, e.LastStamp()), max(e.UpdatedAt, k.UpdatedAt)
	if err := e.breakCycles(ctx, force); err != nil {
		return err
	}
	if e.Ref == 0 {
		return e.save(ctx, chat.TaskCreated)
	}
	return e.save(ctx, chat.TaskUpdated)
}

func (e *edit) mergeComments(theirs []KeptComment) {
	known := map[string]bool{}
	for _, c := range e.Comments {
		known[c.ID] = true
	}
	for _, c := range theirs {
		if c.Comment.Stamp = c.Stamp; !known[c.ID] {
			known[c.ID], e.added, e.CommentBytes = true, append(e.added, c.Comment), e.CommentBytes+int64(len(c.Text))
			e.Stamps[commentsField] = max(e.Stamps[commentsField], c.Stamp)
		}
	}
}

// breakCycles drops each new dependency that closes a cycle here, as a change of its own which the other
// server then takes. Unless forced it refuses instead, since a task that is yet to be merged may open the cycle again.
func (e *edit) breakCycles(ctx context.Context, force bool) error {
	for _, other := range e.DependsOn {
		if slices.Contains(e.before.DependsOn, other) {
			continue
		}
		if closes, err := e.closesCycle(ctx, other); err != nil {
			return err
		} else if closes && !force {
			return chat.Errorf(chat.CodeConflict, "its dependency on %q would close a cycle; exchange the other tasks first, and then this one with force", other)
		} else if closes {
			e.release(other)
			e.note(fmt.Sprintf("The dependency on %q was dropped: with one that was added on another server, it closed a cycle.", other))
			e.Stamps["depends_on"] = e.nextStamp()
		}
	}
	return nil
}

// Replica is one server's copy of a task.
type Replica struct {
	Grave chat.Grave `json:"grave"`
	// Stamps and Comments tell copies apart. Task is left out when the other server has no need of it.
	Stamps   map[string]chat.Stamp `json:"stamps"`
	Comments int                   `json:"comments"`
	Task     *Kept                 `json:"task,omitzero"`
}

// Summary is equal for equal copies.
func (r *Replica) Summary() any { return []any{r.Grave, r.Stamps, r.Comments} }

// Replica returns this server's copy. It has the task if the other's copy is known and differs, and there is room.
func (s *Service) Replica(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs *Replica, room *int64) (*Replica, error) {
	grave, err := tx.Grave(ctx, chat.KindTask, ref)
	if err != nil {
		return nil, err
	}
	t, err := tx.Task(ctx, ref.Namespace, ref.Key)
	if chat.IsNotFound(err) {
		return &Replica{Grave: grave}, nil
	}
	t, err = described(ctx, tx, t, err)
	own := &Replica{Grave: grave, Stamps: t.Stamps, Comments: len(t.Comments)}
	if theirs != nil && *room > 0 && (theirs.Comments != own.Comments || !maps.Equal(theirs.Stamps, own.Stamps)) {
		own.Task, *room = Keep(&t), *room-t.CommentBytes-int64(len(t.Title)+len(t.Description)+len(t.Metadata))
	}
	return own, err
}

// Merge takes in another server's copy. A task goes if it was deleted there.
func (s *Service) Merge(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs *Replica, force bool) error {
	if err := theirs.Grave.Check(); err != nil {
		return err
	}
	grave, err := tx.Entomb(ctx, chat.KindTask, ref, theirs.Grave)
	if err != nil {
		return err
	}
	t, err := tx.Task(ctx, ref.Namespace, ref.Key)
	if err == nil && grave.Holds(t.Stamps[chat.Birth]) {
		tx.Emit(t.Event(chat.TaskDeleted))
		err = tx.DeleteTask(ctx, &t, grave)
	}
	k := theirs.Task
	if chat.IsNotFound(err) {
		err = nil
	}
	if err != nil || k == nil || grave.Holds(k.Stamps[chat.Birth]) {
		return err
	}
	k.Namespace, k.ID = ref.Namespace, ref.Key
	if err := k.check(s.limits); err != nil {
		return err
	}
	e, err := s.open(ctx, tx, Ref{ref.Namespace, ref.Key})
	if err != nil {
		return err
	}
	return e.merge(ctx, k, force)
}
