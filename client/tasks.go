package client

import "context"

const taskPath = namespacePath + "/tasks/%s"

// CreateTask stores a task. An ID that exists returns that one unchanged.
func (c *Client) CreateTask(ctx context.Context, namespace string, draft TaskDraft) (Task, error) {
	return call[Task](ctx, c, post(namespacePath+"/tasks", namespace).json(draft).ifAbsent(draft.IfAbsent))
}

// ListTasksOptions filter tasks.
type ListTasksOptions struct {
	// Ready keeps those that are open, wait for nothing, and are unassigned or Actor's (the user's by default).
	Ready    bool   `query:"ready"`
	Actor    string `query:"actor"`
	Status   string `query:"status"`
	Type     string `query:"type"`
	Assignee string `query:"assignee"`
	// A task must have all of Labels.
	Labels   []string      `query:"label"`
	Priority Optional[int] `query:"priority"`
	// Descendants includes the namespaces below.
	Descendants bool `query:"descendants"`
	PageSize    int  `query:"limit"`
}

// ListTasks lists by priority, and then the latest changed first.
func (c *Client) ListTasks(namespace string, options ListTasksOptions) List[Task] {
	return list[Task](c, get(namespacePath+"/tasks", namespace).params(options))
}

// GetTask returns a task with its comments.
func (c *Client) GetTask(ctx context.Context, namespace, id string) (Task, error) {
	return call[Task](ctx, c, get(taskPath, namespace, id))
}

// PatchTask changes some of a task's fields.
func (c *Client) PatchTask(ctx context.Context, namespace, id string, changes TaskPatch) (Task, error) {
	return call[Task](ctx, c, patch(taskPath, namespace, id).json(changes).ifMatch(changes.IfMatch))
}

// DeleteTaskOptions are for [Client.DeleteTask].
type DeleteTaskOptions struct {
	Actor string `query:"actor"`
	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64
}

// DeleteTask destroys a task with its comments. Tasks that depended on it no longer do.
func (c *Client) DeleteTask(ctx context.Context, namespace, id string, options DeleteTaskOptions) error {
	return c.do(ctx, del(taskPath, namespace, id).params(options).ifMatch(options.IfMatch))
}

// A Claim says who takes a task.
type Claim struct {
	// Actor is a name that no other worker uses.
	Actor string `json:"actor"`
	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64 `json:"-"`
}

// ClaimTask gives a task to an actor, and starts it. One that is another's, or is not ready, gives [ErrConflict].
func (c *Client) ClaimTask(ctx context.Context, namespace, id string, claim Claim) (Task, error) {
	return call[Task](ctx, c, post(taskPath+"/claim", namespace, id).json(claim).ifMatch(claim.IfMatch))
}

// CloseTaskOptions are for [Client.CloseTask].
type CloseTaskOptions struct {
	// Reason becomes a comment.
	Reason string `json:"reason,omitzero"`
	Actor  string `json:"actor,omitzero"`
	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64 `json:"-"`
}

// CloseTask closes a task. One that is closed already stays as it is.
func (c *Client) CloseTask(ctx context.Context, namespace, id string, options CloseTaskOptions) (Task, error) {
	return call[Task](ctx, c, post(taskPath+"/close", namespace, id).json(options).ifMatch(options.IfMatch))
}

// A CommentDraft is a comment to add.
type CommentDraft struct {
	Text  string `json:"text"`
	Actor string `json:"actor,omitzero"`
	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64 `json:"-"`
}

// CommentOnTask adds a comment.
func (c *Client) CommentOnTask(ctx context.Context, namespace, id string, draft CommentDraft) (Comment, error) {
	return call[Comment](ctx, c, post(taskPath+"/comments", namespace, id).json(draft).ifMatch(draft.IfMatch))
}

// DependencyOptions are for [Client.AddDependency] and [Client.RemoveDependency].
type DependencyOptions struct {
	Actor string `query:"actor"`
	// IfMatch, unless 0, is the revision that the task must have.
	IfMatch int64
}

// AddDependency makes a task wait for another. One that would close a cycle gives [ErrConflict].
func (c *Client) AddDependency(ctx context.Context, namespace, id, other string, options DependencyOptions) (Task, error) {
	return call[Task](ctx, c, put(taskPath+"/dependencies/%s", namespace, id, other).params(options).ifMatch(options.IfMatch))
}

// RemoveDependency ends a task's waiting for another, if it does.
func (c *Client) RemoveDependency(ctx context.Context, namespace, id, other string, options DependencyOptions) error {
	return c.do(ctx, del(taskPath+"/dependencies/%s", namespace, id, other).params(options).ifMatch(options.IfMatch))
}
