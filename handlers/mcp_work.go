package handlers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/namespaces"
)

func (g *agent) addWorkTools() {
	addTool(g, "briefing", reads, "Learn where the work stands: your task, what is ready or blocked, and the memories that matter most. "+
		"Call it first when you start, and again if you have lost your context.", g.briefing)
	addTool(g, "list_tasks", reads, "List tasks, the most urgent first; by default those that are ready for you to claim. "+
		"With an id it gives that one task, with its description and comments.", g.listTasks)
	addTool(g, "save_task", adds, "Create a task or, with the id of one that exists, change only the fields that you give. "+
		"Add a comment to record progress for whoever goes on with it.", g.saveTask)
	addTool(g, "claim_task", adds, "Take a ready task before you work on it, so that no other agent does. If another has it, this fails: pick a different one.", g.claimTask)
	addTool(g, "close_task", adds, "Close a task that is done or will not be done. Tasks that waited for it become ready.", g.closeTask)
}

// inWorkspace is the arguments that say where an agent works, and who it is.
type inWorkspace struct {
	Namespace string `json:"namespace,omitempty" jsonschema:"Leave it out unless you were told one, or the briefing shows the task as in another."`
	Actor     string `json:"actor,omitempty" jsonschema:"Your own name, the same in every call. Leave it out if the connection has one."`
}

func (g *agent) taskRef(in inWorkspace, id string) (ref tasks.Ref, err error) {
	ref.ID = id
	ref.Namespace, err = g.namespaceOr(in.Namespace)
	return ref, cmp.Or(err, chat.CheckID("id", id))
}

type briefingInput struct {
	inWorkspace
	MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"2000 unless given."`
	Freeze    bool   `json:"freeze,omitempty" jsonschema:"True keeps this briefing as it is, under an id that you can hand to a sub-agent."`
	ID        string `json:"id,omitempty" jsonschema:"Read the frozen briefing with this id."`
}

type briefingOutput struct {
	Text string `json:"text" jsonschema:"Markdown."`
	ID   string `json:"id,omitempty"`
}

func (g *agent) briefing(ctx context.Context, in briefingInput) (out briefingOutput, err error) {
	namespace, err := g.namespaceOr(in.Namespace)
	var b chat.Briefing
	switch err = cmp.Or(err, chat.CheckLabel("id", in.ID)); {
	case err != nil:
	case in.ID != "":
		b, err = g.Memory.Briefing(ctx, g.scope, namespace, in.ID)
	case in.Freeze && g.readOnly:
		err = errReadOnlyFreeze
	default:
		budget := chat.Optional[int]{Value: in.MaxTokens, Set: in.MaxTokens != 0}
		b, err = g.Memory.Brief(ctx, g.scope, namespace, namespaces.BriefingRequest{MaxTokens: budget, Actor: chat.ID(in.Actor), Freeze: in.Freeze})
	}
	return briefingOutput{b.Text, string(b.ID)}, err
}

type taskOutput struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Type      string   `json:"type"`
	Status    string   `json:"status"`
	Priority  int      `json:"priority"`
	Assignee  string   `json:"assignee,omitempty"`
	Labels    []string `json:"labels,omitempty"`
	DependsOn []string `json:"depends_on,omitempty"`
	BlockedBy []string `json:"blocked_by,omitempty" jsonschema:"Those of depends_on that are not closed."`
	Blocks    []string `json:"blocks,omitempty"`

	Description string   `json:"description,omitempty"`
	Comments    []string `json:"comments,omitempty" jsonschema:"The latest, oldest first."`
}

func taskHeading(t *chat.Task) taskOutput {
	return taskOutput{ID: t.ID, Title: t.Title, Type: t.Type, Status: string(t.Status), Priority: t.Priority,
		Assignee: string(t.Assignee), Labels: t.Labels, DependsOn: t.DependsOn, BlockedBy: t.BlockedBy, Blocks: t.Blocks}
}

func wholeTask(t chat.Task, err error) (taskOutput, error) {
	out, latest := taskHeading(&t), t.Comments[max(0, len(t.Comments)-defaultHistoryLimit):]
	out.Description = t.Description
	for _, c := range latest {
		text, shortened := ration(c.Text, len(latest))
		if shortened {
			text += "…"
		}
		out.Comments = append(out.Comments, stamp(c.CreatedAt)+" "+c.Actor+": "+text)
	}
	return out, err
}

type listTasksInput struct {
	inWorkspace
	ID     string `json:"id,omitempty"`
	Status string `json:"status,omitempty" jsonschema:"ready (the default), open, in_progress, blocked, deferred, closed or all."`
	Label  string `json:"label,omitempty"`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result, to read on."`
	Limit  int    `json:"limit,omitempty" jsonschema:"20 unless given."`
}

type listTasksOutput struct {
	Tasks []taskOutput `json:"tasks"`
	Next  string       `json:"next_cursor,omitempty"`
}

func (g *agent) listTasks(ctx context.Context, in listTasksInput) (out listTasksOutput, err error) {
	if in.ID != "" {
		ref, err := g.taskRef(in.inWorkspace, in.ID)
		if out.Tasks = make([]taskOutput, 1); err == nil {
			out.Tasks[0], err = wholeTask(g.Tasks.Get(ctx, g.scope, ref))
		}
		return out, err
	}
	filter, badFilter := g.taskFilter(in)
	limit, err := limitOr(in.Limit, defaultHistoryLimit)
	if err := cmp.Or(badFilter, err); err != nil {
		return out, err
	}
	page, err := g.Tasks.List(ctx, g.scope, filter, chat.Paging{Limit: limit, Cursor: chat.Cursor(in.Cursor)})
	out = listTasksOutput{make([]taskOutput, len(page.Items)), string(page.Next)}
	for i := range page.Items {
		out.Tasks[i] = taskHeading(&page.Items[i])
	}
	return out, err
}

func (g *agent) taskFilter(in listTasksInput) (filter chat.TaskFilter, err error) {
	switch {
	case in.Status == "" || in.Status == "ready":
		filter.ReadyFor = cmp.Or(in.Actor, g.scope.Actor, g.scope.User)
	case slices.Contains(chat.TaskStatuses, in.Status):
		filter.Status = chat.TaskStatus(in.Status)
	case in.Status != "all":
		return filter, chat.Invalid("status", "%q is not a choice; use ready, all, %s", chat.Excerpt(in.Status), strings.Join(chat.TaskStatuses, ", "))
	}
	if in.Label != "" {
		filter.Labels = []string{in.Label}
	}
	filter.Namespace, err = g.namespaceOr(in.Namespace)
	return filter, cmp.Or(err, chat.CheckLabel("label", in.Label), chat.CheckLabel("actor", in.Actor))
}

type saveTaskInput struct {
	inWorkspace
	ID          string    `json:"id,omitempty" jsonschema:"The task to change, or a short name for a new one. Leave it out to have one made."`
	Title       string    `json:"title,omitempty" jsonschema:"Needed for a new task."`
	Description string    `json:"description,omitempty"`
	Type        string    `json:"type,omitempty" jsonschema:"task, bug, feature, chore or epic."`
	Priority    *int      `json:"priority,omitempty" jsonschema:"From 0, the most urgent, to 4. A new task has 2."`
	Status      string    `json:"status,omitempty" jsonschema:"open, blocked or deferred. To start or finish a task use claim_task and close_task."`
	Assignee    *string   `json:"assignee,omitempty" jsonschema:"To give up a task, send an empty string here and the status open."`
	Labels      []string  `json:"labels,omitempty"`
	DependsOn   []chat.ID `json:"depends_on,omitempty" jsonschema:"The ids of all the tasks that must be closed first. It replaces the list."`
	Comment     string    `json:"comment,omitempty"`
}

func (in saveTaskInput) patch() tasks.Patch {
	p := tasks.Patch{
		Title: given(in.Title), Description: given(in.Description), Type: given(in.Type), Status: given(chat.TaskStatus(in.Status)),
		Labels: chat.Optional[[]string]{Value: in.Labels, Set: in.Labels != nil}, DependsOn: chat.Optional[[]chat.ID]{Value: in.DependsOn, Set: in.DependsOn != nil},
		Actor: chat.ID(in.Actor), Comment: in.Comment,
	}
	if in.Priority != nil {
		p.Priority = chat.Some(*in.Priority)
	}
	if in.Assignee != nil {
		p.Assignee = chat.Some(chat.ID(*in.Assignee))
	}
	return p
}

func (g *agent) saveTask(ctx context.Context, in saveTaskInput) (out taskOutput, err error) {
	ref, err := g.taskRef(in.inWorkspace, cmp.Or(in.ID, chat.NewID("task")))
	if err != nil {
		return out, err
	}
	t, err := g.Tasks.Update(ctx, g.scope, ref, in.patch(), chat.Precondition{})
	if chat.IsNotFound(err) && (in.Title != "" || in.ID == "") {
		var saved chat.Saved[chat.Task]
		saved, err = g.Tasks.Create(ctx, g.scope, ref.Namespace, tasks.Draft{ID: chat.Some(chat.ID(ref.ID)), Patch: in.patch()}, chat.Precondition{})
		if t = saved.Value; err == nil && !saved.Created {
			err = chat.Errorf(chat.CodeConflict, "another agent has just created the task %q; read it, and save again if need be", ref.ID)
		}
	}
	return taskHeading(&t), err
}

type claimInput struct {
	inWorkspace
	ID string `json:"id"`
}

func (g *agent) claimTask(ctx context.Context, in claimInput) (out taskOutput, err error) {
	ref, err := g.taskRef(in.inWorkspace, in.ID)
	if err != nil {
		return out, err
	}
	return wholeTask(g.Tasks.Claim(ctx, g.scope, tasks.Change{Ref: ref, Actor: chat.ID(cmp.Or(in.Actor, g.scope.Actor))}))
}

type closeInput struct {
	claimInput
	Reason string `json:"reason,omitempty" jsonschema:"What was done, or why not. It is kept as a comment."`
}

func (g *agent) closeTask(ctx context.Context, in closeInput) (out taskOutput, err error) {
	ref, err := g.taskRef(in.inWorkspace, in.ID)
	if err != nil {
		return out, err
	}
	t, err := g.Tasks.Close(ctx, g.scope, tasks.Change{Ref: ref, Actor: chat.ID(in.Actor)}, in.Reason)
	return taskHeading(&t), err
}
