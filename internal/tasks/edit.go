package tasks

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	defaultType     = "task"
	defaultPriority = 2
	// commentsField has the stamp of the last comment.
	commentsField = "comments"
)

// Patch is a merge patch of a task. Null restores a field's default.
type Patch struct {
	Title       chat.Optional[string]          `json:"title"`
	Description chat.Optional[string]          `json:"description"`
	Type        chat.Optional[string]          `json:"type"`
	Status      chat.Optional[chat.TaskStatus] `json:"status"`
	Priority    chat.Optional[int]             `json:"priority"`
	Assignee    chat.Optional[chat.ID]         `json:"assignee"`
	Labels      chat.Optional[[]string]        `json:"labels"`
	DependsOn   chat.Optional[[]chat.ID]       `json:"depends_on"`
	Metadata    chat.Optional[chat.JSON]       `json:"metadata"`
	Actor       chat.ID                        `json:"actor"`
	// Comment, if not empty, is added with the change.
	Comment string `json:"-"`
}

// Draft is a task that has not been stored yet.
type Draft struct {
	ID chat.Optional[chat.ID] `json:"id"`
	Patch
}

// edit is one change to a task, in its transaction.
type edit struct {
	chat.Task
	tx     *repository.Tx
	limits chat.Limits
	before chat.TaskFields
	added  []chat.Comment
	// last is the stamp that the next must follow.
	last chat.Stamp
	// grave is set for a task that is being made.
	grave chat.Grave
}

func (s *Service) newEdit(tx *repository.Tx, t chat.Task) *edit {
	t.Stamps = maps.Clone(t.Stamps)
	return &edit{Task: t, tx: tx, limits: s.limits, before: t.TaskFields, last: t.LastStamp()}
}

func (e *edit) nextStamp() chat.Stamp {
	e.last = chat.NextStamp(e.tx.Now(), e.last)
	return e.last
}

func (e *edit) patch(ctx context.Context, p Patch) error {
	p.Title.Patch(&e.Title, "")
	p.Description.Patch(&e.Description, "")
	p.Type.Patch(&e.Type, defaultType)
	p.Status.Patch(&e.Status, chat.TaskOpen)
	p.Priority.Patch(&e.Priority, defaultPriority)
	p.Assignee.Patch((*chat.ID)(&e.Assignee), "")
	p.Labels.Patch(&e.Labels, nil)
	if err := chat.CheckObject("metadata", p.Metadata.Value, e.limits.MetadataBytes); err != nil {
		return err
	}
	if e.Ref == 0 {
		e.Metadata = chat.OrEmptyObject(p.Metadata.Value)
	} else {
		e.Metadata = chat.OrEmptyObject(chat.PatchObject(e.Metadata, p.Metadata))
	}
	err := checkFields(&e.TaskFields, e.limits)
	if err == nil && p.Comment != "" {
		err = e.comment("comment", p.Comment)
	}
	if err != nil || !p.DependsOn.Set {
		return err
	}
	others := make([]string, len(p.DependsOn.Value))
	for i, id := range p.DependsOn.Value {
		others[i] = string(id)
	}
	return e.dependOn(ctx, others)
}

func checkFields(f *chat.TaskFields, limits chat.Limits) error {
	switch {
	case strings.TrimSpace(f.Title) == "":
		return chat.Invalid("title", "is missing; a task needs one")
	case !slices.Contains(chat.TaskTypes, f.Type):
		return chat.Invalid("type", "%q is not a type; use %s", chat.Excerpt(f.Type), strings.Join(chat.TaskTypes, ", "))
	case !slices.Contains(chat.TaskStatuses, string(f.Status)):
		return chat.Invalid("status", "%q is not a status; use %s", chat.Excerpt(string(f.Status)), strings.Join(chat.TaskStatuses, ", "))
	case f.Priority < 0 || f.Priority > chat.LowestPriority:
		return chat.Invalid("priority", "must be from 0, the highest, to %d", chat.LowestPriority)
	}
	return cmp.Or(
		chat.CheckSize("title", len(f.Title), chat.MaxTitleBytes), chat.CheckSize("description", len(f.Description), limits.EntryBytes),
		chat.CheckLabel("assignee", string(f.Assignee)), chat.CheckLabel("created_by", f.CreatedBy), limits.CheckLabels("labels", f.Labels),
		limits.CheckLabels("depends_on", f.DependsOn), chat.CheckObject("metadata", f.Metadata, limits.MetadataBytes),
	)
}

// dependOn replaces the task's dependencies. Those that are new must exist, and not lead back to it.
func (e *edit) dependOn(ctx context.Context, others []string) error {
	if err := e.limits.CheckLabels("depends_on", others); err != nil {
		return err
	}
	for i, other := range others {
		if slices.Contains(e.DependsOn, other) {
			continue
		}
		switch closes, err := e.closesCycle(ctx, other); {
		case err != nil:
			return err
		case closes:
			return chat.Errorf(chat.CodeConflict, "%q cannot depend on %q, which would close a cycle; remove a dependency that leads back first", e.ID, other)
		}
		if _, err := e.tx.Task(ctx, e.Namespace, other); chat.IsNotFound(err) {
			return chat.FieldErrorf(chat.CodeRejected, fmt.Sprintf("depends_on[%d]", i), "the namespace has no task %q; create it first", other)
		} else if err != nil {
			return err
		}
	}
	e.DependsOn = slices.Compact(slices.Sorted(slices.Values(others)))
	return nil
}

func (e *edit) closesCycle(ctx context.Context, other string) (bool, error) {
	if other == e.ID {
		return true, nil
	}
	return e.tx.DependsOn(ctx, e.NamespaceRow, other, e.ID)
}

func (e *edit) release(other string) {
	e.DependsOn = slices.DeleteFunc(slices.Clone(e.DependsOn), func(id string) bool { return id == other })
}

// comment is note for a caller's comment. A task is read with all its comments, so together they have a message's limit.
func (e *edit) comment(field, text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return chat.Invalid(field, "is missing; a comment needs some text")
	case e.CommentBytes+int64(len(text)) > e.limits.MessageBytes:
		return chat.FieldErrorf(chat.CodeTooLarge, field, "takes the task's comments past their limit of %d bytes; go on in a new task", e.limits.MessageBytes)
	}
	e.note(text)
	return chat.CheckSize(field, len(text), e.limits.EntryBytes)
}

func (e *edit) note(text string) {
	c := chat.Comment{ID: chat.NewID("cmt"), Actor: e.tx.Scope().Actor, Text: text, CreatedAt: e.tx.Now(), Stamp: e.nextStamp()}
	e.added, e.CommentBytes, e.Stamps[commentsField] = append(e.added, c), e.CommentBytes+int64(len(text)), c.Stamp
}

func membersOf(f *chat.TaskFields) chat.Object {
	encoded, _ := json.Marshal(f) // Its text and JSON have been checked.
	return chat.ObjectOf(encoded)
}

// commit stamps the fields that have changed and, if any has, stores the task.
func (e *edit) commit(ctx context.Context, kind chat.EventType) error {
	changed := len(e.added) > 0
	if closed := e.Status == chat.TaskClosed; closed && e.ClosedAt == 0 {
		if e.ClosedAt = e.tx.Now(); kind == chat.TaskUpdated {
			kind = chat.TaskWasClosed
		}
	} else if !closed {
		e.ClosedAt = 0
	}
	stamp, before := e.nextStamp(), membersOf(&e.before)
	for _, field := range membersOf(&e.TaskFields) {
		if e.Ref == 0 || !bytes.Equal(field.Value, before.Get(field.Name)) {
			e.Stamps[stampName(field.Name)], changed = stamp, true
		}
	}
	if !changed {
		return nil
	}
	e.UpdatedAt = e.tx.Now()
	return e.save(ctx, kind)
}

// stampName gives one stamp to the fields that only make sense together.
func stampName(field string) string {
	switch field {
	case "assignee", "closed_at":
		return "status"
	case "created_by":
		return chat.Birth
	}
	return field
}

func (e *edit) save(ctx context.Context, kind chat.EventType) error {
	e.Revision, e.Turn = e.Revision+1, e.tx.LastEvent()+1
	if err := e.tx.SaveTask(ctx, &e.Task); err != nil {
		return err
	}
	e.tx.Emit(e.Event(kind))
	return e.tx.InsertComments(ctx, e.Ref, e.added)
}
