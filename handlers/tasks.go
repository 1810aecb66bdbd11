package handlers

import (
	"cmp"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
)

func (c *call) taskRef() tasks.Ref { return tasks.Ref{Namespace: c.namespaceID(), ID: c.id("id")} }

func (c *call) replyTask(status int, t chat.Task, err error) error {
	return c.replyTagged(status, t, t.Revision, err)
}

type byActor struct {
	Actor chat.ID `json:"actor"`
}

func (b *byActor) actor() *chat.ID { return &b.Actor }

// taskChange reads a change to a task, whose actor is in the query or the body. A body that says more has a byActor in it.
func (c *call) taskChange(body interface{ actor() *chat.ID }) (tasks.Change, error) {
	ref, expect := c.taskRef(), c.precondition()
	*body.actor() = chat.ID(c.label("actor"))
	err := c.decode(body)
	return tasks.Change{Ref: ref, Actor: *body.actor(), Expect: expect}, err
}

func (a *api) createTask(c *call) error {
	namespace, expect := c.namespaceID(), c.precondition()
	var draft tasks.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Tasks.Create(c.ctx(), c.scope, namespace, draft, expect)
	return c.replyTask(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) listTasks(c *call) error {
	paging, actor := c.paging(), cmp.Or(c.label("actor"), c.scope.User)
	filter := chat.TaskFilter{
		Namespace: c.namespaceID(), Descendants: c.flag("descendants"), Status: chat.TaskStatus(c.choice("status", chat.TaskStatuses...)),
		Type: c.choice("type", chat.TaskTypes...), Assignee: c.label("assignee"), Labels: c.labels("label"), Priority: c.integer("priority", 0, chat.LowestPriority),
	}
	if c.flag("ready") {
		filter.ReadyFor = actor
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Tasks.List(c.ctx(), c.scope, filter, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getTask(c *call) error {
	ref := c.taskRef()
	if err := c.check(); err != nil {
		return err
	}
	t, err := a.Tasks.Get(c.ctx(), c.scope, ref)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) patchTask(c *call) error {
	ref, expect := c.taskRef(), c.precondition()
	var patch tasks.Patch
	if err := c.decode(&patch); err != nil {
		return err
	}
	t, err := a.Tasks.Update(c.ctx(), c.scope, ref, patch, expect)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) deleteTask(c *call) error {
	change, err := c.taskChange(&byActor{})
	if err != nil {
		return err
	}
	return c.deleted(a.Tasks.Delete(c.ctx(), c.scope, change))
}

func (a *api) claimTask(c *call) error {
	change, err := c.taskChange(&byActor{})
	if err != nil {
		return err
	}
	t, err := a.Tasks.Claim(c.ctx(), c.scope, change)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) closeTask(c *call) error {
	var body struct {
		Reason string `json:"reason"`
		byActor
	}
	change, err := c.taskChange(&body)
	if err != nil {
		return err
	}
	t, err := a.Tasks.Close(c.ctx(), c.scope, change, body.Reason)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) commentOnTask(c *call) error {
	var body struct {
		Text string `json:"text"`
		byActor
	}
	change, err := c.taskChange(&body)
	if err != nil {
		return err
	}
	t, err := a.Tasks.Comment(c.ctx(), c.scope, change, body.Text)
	if err != nil {
		return err
	}
	return c.reply(http.StatusCreated, t.Comments[len(t.Comments)-1], nil)
}

func (a *api) addDependency(c *call) error {
	other := c.id("other")
	change, err := c.taskChange(&byActor{})
	if err != nil {
		return err
	}
	saved, err := a.Tasks.Depend(c.ctx(), c.scope, change, other)
	return c.replyTask(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) removeDependency(c *call) error {
	other := c.id("other")
	change, err := c.taskChange(&byActor{})
	if err != nil {
		return err
	}
	return c.deleted(a.Tasks.Release(c.ctx(), c.scope, change, other))
}
