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

// actor reads the actor of a request that has nothing else to say, from its query or its body.
func (c *call) actor() (chat.ID, error) {
	body := byActor{chat.ID(c.label("actor"))}
	err := c.decode(&body)
	return body.Actor, err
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
	ref, expect := c.taskRef(), c.precondition()
	actor, err := c.actor()
	if err != nil {
		return err
	}
	return c.deleted(a.Tasks.Delete(c.ctx(), c.scope, ref, actor, expect))
}

func (a *api) claimTask(c *call) error {
	ref := c.taskRef()
	var body byActor
	if err := c.decode(&body); err != nil {
		return err
	}
	t, err := a.Tasks.Claim(c.ctx(), c.scope, ref, body.Actor)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) closeTask(c *call) error {
	ref := c.taskRef()
	var body struct {
		Reason string `json:"reason"`
		byActor
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	t, err := a.Tasks.Close(c.ctx(), c.scope, ref, body.Reason, body.Actor)
	return c.replyTask(http.StatusOK, t, err)
}

func (a *api) commentOnTask(c *call) error {
	ref := c.taskRef()
	var body struct {
		Text string `json:"text"`
		byActor
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	t, err := a.Tasks.Comment(c.ctx(), c.scope, ref, body.Text, body.Actor)
	if err != nil {
		return err
	}
	return c.reply(http.StatusCreated, t.Comments[len(t.Comments)-1], nil)
}

func (a *api) addDependency(c *call) error {
	ref, other := c.taskRef(), c.id("other")
	actor, err := c.actor()
	if err != nil {
		return err
	}
	saved, err := a.Tasks.Depend(c.ctx(), c.scope, ref, other, actor)
	return c.replyTask(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) removeDependency(c *call) error {
	ref, other := c.taskRef(), c.id("other")
	actor, err := c.actor()
	if err != nil {
		return err
	}
	return c.deleted(a.Tasks.Release(c.ctx(), c.scope, ref, other, actor))
}
