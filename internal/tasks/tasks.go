// Package tasks keeps the work that agents share in a namespace.
package tasks

import (
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// Service keeps users' tasks. Each change runs under its user's lock, so
// a claim has one winner, and two dependencies cannot close a cycle between them.
type Service struct {
	store  *repository.Store
	limits chat.Limits
}

// New returns the service.
func New(store *repository.Store, limits chat.Limits) *Service {
	return &Service{store: store, limits: limits}
}

// Ref is the address by which a caller knows a task.
type Ref struct{ Namespace, ID string }

// A Change names the task to change, who does so, and the revision that it must have.
type Change struct {
	Ref
	Actor  chat.ID
	Expect chat.Precondition
}

// acting returns the scope whose events name an actor: the one given, the scope's own, or the user.
func acting(scope chat.Scope, actor chat.ID) (chat.Scope, error) {
	scope.Actor = cmp.Or(string(actor), scope.Actor, scope.User)
	return scope, chat.CheckLabel("actor", string(actor))
}

func described(ctx context.Context, tx *repository.Tx, t chat.Task, err error) (chat.Task, error) {
	one := []chat.Task{t}
	if err == nil {
		err = tx.DescribeTasks(ctx, one, true)
	}
	tx.Mention(t.Ref)
	return one[0], err
}

// Create stores a task. If its id is in use, it returns that one unchanged.
func (s *Service) Create(ctx context.Context, scope chat.Scope, namespace string, draft Draft, expect chat.Precondition) (saved chat.Saved[chat.Task], err error) {
	id := string(draft.ID.Value)
	if !draft.ID.Given() {
		id = chat.NewID("task")
	}
	scope, err = acting(scope, draft.Actor)
	if err := cmp.Or(err, chat.CheckID("id", id)); err != nil {
		return saved, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Task], err error) {
		t, err := tx.Task(ctx, namespace, id)
		if saved.Created = chat.IsNotFound(err); saved.Created || err == nil {
			err = expect.Check("task", t.Revision)
		}
		if err == nil && saved.Created {
			t, err = s.create(ctx, tx, Ref{namespace, id}, draft.Patch)
		}
		saved.Value, err = described(ctx, tx, t, err)
		return saved, err
	})
}

func (s *Service) create(ctx context.Context, tx *repository.Tx, ref Ref, patch Patch) (chat.Task, error) {
	e, err := s.blank(ctx, tx, ref)
	if err != nil {
		return chat.Task{}, err
	}
	e.TaskFields = chat.TaskFields{Type: defaultType, Status: chat.TaskOpen, Priority: defaultPriority, CreatedBy: tx.Scope().Actor, CreatedAt: tx.Now()}
	if err := e.patch(ctx, patch); err != nil {
		return e.Task, err
	}
	err = e.commit(ctx, chat.TaskCreated)
	return e.Task, err
}

// blank starts the edit of a task that does not exist yet.
func (s *Service) blank(ctx context.Context, tx *repository.Tx, ref Ref) (*edit, error) {
	n, err := namespaces.Ensure(ctx, tx, ref.Namespace)
	if err != nil {
		return nil, err
	}
	grave, err := tx.Grave(ctx, chat.KindTask, chat.EntryRef{Namespace: ref.Namespace, Key: ref.ID})
	e := s.newEdit(tx, chat.Task{ID: ref.ID, Namespace: n.ID, NamespaceRow: n.Row, Stamps: map[string]chat.Stamp{}})
	e.last, e.grave = grave.Through, grave
	return e, err
}

// Get returns a task.
func (s *Service) Get(ctx context.Context, scope chat.Scope, ref Ref) (chat.Task, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Task, error) {
		t, err := tx.Task(ctx, ref.Namespace, ref.ID)
		return described(ctx, tx, t, err)
	})
}

// List returns a page of tasks by priority, and then the latest changed first.
func (s *Service) List(ctx context.Context, scope chat.Scope, filter chat.TaskFilter, paging chat.Paging) (chat.Page[chat.Task], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Task], error) {
		page, err := tx.Tasks(ctx, filter, paging)
		if err == nil {
			err = tx.DescribeTasks(ctx, page.Items, true)
		}
		return page, err
	})
}

// change runs one edit of a task. An edit that changes nothing makes no revision and no event.
func (s *Service) change(ctx context.Context, scope chat.Scope, c Change, kind chat.EventType, apply func(*edit) error) (saved chat.Saved[chat.Task], err error) {
	if scope, err = acting(scope, c.Actor); err != nil {
		return saved, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Task], err error) {
		t, err := tx.Task(ctx, c.Namespace, c.ID)
		if err := cmp.Or(err, c.Expect.Check("task", t.Revision)); err != nil {
			return saved, err
		}
		e := s.newEdit(tx, t)
		if err = apply(e); err == nil {
			err = e.commit(ctx, kind)
		}
		saved.Created = e.Revision != t.Revision
		saved.Value, err = described(ctx, tx, e.Task, err)
		return saved, err
	})
}

// Update applies a merge patch.
func (s *Service) Update(ctx context.Context, scope chat.Scope, ref Ref, patch Patch, expect chat.Precondition) (chat.Task, error) {
	saved, err := s.change(ctx, scope, Change{ref, patch.Actor, expect}, chat.TaskUpdated, func(e *edit) error { return e.patch(ctx, patch) })
	return saved.Value, err
}

// Claim gives a task that is ready to an actor, and starts it. The winner may claim it again.
func (s *Service) Claim(ctx context.Context, scope chat.Scope, c Change) (chat.Task, error) {
	if c.Actor == "" {
		return chat.Task{}, chat.Invalid("actor", "is missing; name who takes the task, with a name that no other worker uses")
	}
	saved, err := s.change(ctx, scope, c, chat.TaskClaimed, func(e *edit) error {
		t, err := described(ctx, e.tx, e.Task, nil)
		switch {
		case err != nil:
			return err
		case t.Status != chat.TaskOpen && t.Status != chat.TaskInProgress:
			return chat.Errorf(chat.CodeConflict, "the task is %s; take one that is ready, or set its status to open first", t.Status)
		case t.Assignee != "" && string(t.Assignee) != string(c.Actor):
			return chat.Errorf(chat.CodeConflict, "the task is assigned to %q; take another that is ready", t.Assignee)
		case t.Status == chat.TaskOpen && len(t.BlockedBy) > 0:
			return chat.Errorf(chat.CodeConflict, "the task waits for %q; close that first, or take another that is ready", t.BlockedBy[0])
		}
		e.Assignee, e.Status = chat.Nullable(c.Actor), chat.TaskInProgress
		return nil
	})
	return saved.Value, err
}

// Close closes a task, and keeps the reason as a comment. One that is closed already stays as it is.
func (s *Service) Close(ctx context.Context, scope chat.Scope, c Change, reason string) (chat.Task, error) {
	if err := chat.CheckSize("reason", len(reason), s.limits.EntryBytes); err != nil {
		return chat.Task{}, err
	}
	saved, err := s.change(ctx, scope, c, chat.TaskWasClosed, func(e *edit) error {
		if e.Status != chat.TaskClosed && reason != "" {
			e.note(reason)
		}
		e.Status = chat.TaskClosed
		return nil
	})
	return saved.Value, err
}

// Comment adds a comment, and returns the task.
func (s *Service) Comment(ctx context.Context, scope chat.Scope, c Change, text string) (chat.Task, error) {
	saved, err := s.change(ctx, scope, c, chat.TaskCommented, func(e *edit) error { return e.comment("text", text) })
	return saved.Value, err
}

// Depend makes a task wait for another.
func (s *Service) Depend(ctx context.Context, scope chat.Scope, c Change, other string) (chat.Saved[chat.Task], error) {
	return s.change(ctx, scope, c, chat.TaskUpdated, func(e *edit) error {
		if _, err := e.tx.Task(ctx, c.Namespace, other); err != nil {
			return err
		}
		return e.dependOn(ctx, append(slices.Clone(e.DependsOn), other))
	})
}

// Release ends a task's waiting for another, if it does.
func (s *Service) Release(ctx context.Context, scope chat.Scope, c Change, other string) error {
	_, err := s.change(ctx, scope, c, chat.TaskUpdated, func(e *edit) error { e.release(other); return nil })
	return err
}

// Delete destroys a task with its comments. Tasks that depended on it no longer do.
func (s *Service) Delete(ctx context.Context, scope chat.Scope, c Change) (err error) {
	if scope, err = acting(scope, c.Actor); err != nil {
		return err
	}
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		t, err := tx.Task(ctx, c.Namespace, c.ID)
		if err := cmp.Or(err, c.Expect.Check("task", t.Revision)); err != nil {
			return err
		}
		if t, err = described(ctx, tx, t, nil); err != nil {
			return err
		}
		for _, id := range t.Blocks {
			dependant, err := tx.Task(ctx, c.Namespace, id)
			if err != nil {
				return err
			}
			e := s.newEdit(tx, dependant)
			e.release(t.ID)
			if err := e.commit(ctx, chat.TaskUpdated); err != nil {
				return err
			}
		}
		tx.Emit(t.Event(chat.TaskDeleted))
		return tx.DeleteTask(ctx, &t, chat.Grave{Through: chat.NextStamp(tx.Now(), t.LastStamp())})
	})
}
