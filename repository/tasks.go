package repository

import (
	"cmp"
	"context"
	"database/sql"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	selectTasks = `SELECT t.id, t.namespace_id, coalesce(n.name, n.former_name), t.name, t.revision, t.turn, t.comment_bytes, t.updated_at, t.stamps, t.body FROM tasks t`
	withHomes   = ` JOIN namespaces n ON n.id = t.namespace_id`
	// taskPageBytes ends a page of very large tasks early.
	taskPageBytes = 32 << 20

	// prerequisites joins each dependency to the task that it waits for.
	prerequisites = `task_dependencies d JOIN tasks p ON p.namespace_id = d.namespace_id AND p.name = d.other`
	isWaiting     = `EXISTS (SELECT 1 FROM ` + prerequisites + ` WHERE d.task_id = t.id AND p.status <> 'closed')`
)

func scanTask(rows *sql.Rows) (t chat.Task, err error) {
	var row int64
	var stamps, body []byte
	if err := rows.Scan(&row, &t.NamespaceRow, &t.Namespace, &t.ID, &t.Revision, &t.Turn, &t.CommentBytes, &t.UpdatedAt, &stamps, &body); err != nil {
		return t, err
	}
	t.Ref = chat.RefOf(chat.KindTask, row)
	return t, cmp.Or(json.Unmarshal(stamps, &t.Stamps), json.Unmarshal(body, &t.TaskFields))
}

// Task returns a task without what DescribeTasks adds.
func (tx *Tx) Task(ctx context.Context, namespace, id string) (chat.Task, error) {
	found, err := collect(ctx, tx.querier, scanTask, selectTasks+withHomes+` WHERE n.user_id = ? AND n.name = ? AND t.name = ?`, tx.user, namespace, id)
	return first(found, err, func() error { return chat.NotFound("task", id) })
}

// TasksAfter returns up to limit tasks of a namespace, even a hidden one, that were made after a row.
func (tx *Tx) TasksAfter(ctx context.Context, namespace, after int64, limit int) ([]chat.Task, error) {
	return collect(ctx, tx.querier, scanTask, selectTasks+withHomes+` WHERE t.namespace_id = ? AND t.id > ? AND +t.user_id = ? ORDER BY t.id LIMIT ?`, namespace, after, tx.user, limit)
}

// Tasks returns a page of tasks by priority, and then the latest changed first. With a status it reads no task of another.
func (tx *Tx) Tasks(ctx context.Context, filter chat.TaskFilter, paging chat.Paging) (page chat.Page[chat.Task], err error) {
	const list = "tasks"
	var at [3]int64
	if err := paging.Position(list, &at); err != nil {
		return page, err
	}
	where, index := tx.taskConditions(filter)
	where.addIf(paging.Cursor != "", `t.priority >= ? AND (t.priority > ? OR (t.updated_at, t.turn) < (?, ?))`, at[0], at[0], at[1], at[2])
	var size int64
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		t, err := scanTask(rows)
		if page.Items = append(page.Items, t); size > taskPageBytes {
			paging.Limit = len(page.Items) - 1
		}
		size += t.CommentBytes + int64(len(t.Description)+len(t.Metadata))
		return len(page.Items) <= paging.Limit, err
	}, selectTasks+` INDEXED BY `+index+withHomes+where.String()+` ORDER BY t.priority, t.updated_at DESC, t.turn DESC LIMIT ?`, append(where.args, paging.Limit+1)...)
	return chat.PageOf(list, page.Items, paging.Limit, func(t chat.Task) any { return [3]int64{int64(t.Priority), int64(t.UpdatedAt), t.Turn} }), err
}

func (tx *Tx) taskConditions(f chat.TaskFilter) (where *conditions, index string) {
	where, index = &conditions{}, "tasks_in_order"
	if f.Descendants {
		var homes conditions
		homes.add(`user_id = ?`, tx.user)
		homes.addSubtree("name", f.Namespace)
		where.add(`t.namespace_id IN (SELECT id FROM namespaces`+homes.String()+`)`, homes.args...)
	} else {
		where.add(`t.namespace_id = (SELECT id FROM namespaces WHERE user_id = ? AND name = ?)`, tx.user, f.Namespace)
	}
	if f.Status != "" || f.ReadyFor != "" {
		index = "tasks_by_status"
	}
	where.addIf(f.ReadyFor != "", `t.status = 'open' AND t.assignee IN ('', ?) AND NOT `+isWaiting, f.ReadyFor)
	where.addIf(f.Waiting, isWaiting)
	where.addIf(f.Status != "", `t.status = ?`, f.Status)
	where.addIf(f.Type != "", `t.type = ?`, f.Type)
	where.addIf(f.Assignee != "", `t.assignee = ?`, f.Assignee)
	where.addIf(f.Priority.Set, `t.priority = ?`, f.Priority.Value)
	for _, label := range f.Labels {
		where.add(`instr(t.labels, ?) > 0`, "\n"+label+"\n")
	}
	return where, index
}

// SaveTask stores a task with its dependencies. For one that has no Ref yet, it sets the Ref.
func (tx *Tx) SaveTask(ctx context.Context, t *chat.Task) error {
	body, err := json.Marshal(&t.TaskFields)
	stamps, _ := json.Marshal(t.Stamps, json.Deterministic(true))
	if err == nil && t.Ref != 0 {
		tx.noteResidue()
		err = tx.refund(ctx, `length(body)`, `tasks WHERE id = ? AND +user_id = ?`, t.Ref.Row(), tx.user)
	}
	if err != nil {
		return err
	}
	var row int64
	err = tx.get(ctx, &row, `
		INSERT INTO tasks (user_id, namespace_id, name, type, status, priority, assignee, revision, turn, comment_bytes, updated_at, labels, stamps, body)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (namespace_id, name) DO UPDATE SET type = excluded.type, status = excluded.status, priority = excluded.priority, assignee = excluded.assignee,
			revision = excluded.revision, turn = excluded.turn, comment_bytes = excluded.comment_bytes, updated_at = excluded.updated_at,
			labels = excluded.labels, stamps = excluded.stamps, body = excluded.body
		RETURNING id`, tx.user, t.NamespaceRow, t.ID, t.Type, t.Status, t.Priority, string(t.Assignee), t.Revision, t.Turn, t.CommentBytes, t.UpdatedAt,
		"\n"+strings.Join(t.Labels, "\n")+"\n", stamps, body)
	if err != nil {
		return err
	}
	t.Ref = chat.RefOf(chat.KindTask, row)
	tx.charge(len(body))
	if err := tx.exec(ctx, `DELETE FROM task_dependencies WHERE task_id = ? AND user_id = ?`, row, tx.user); err != nil {
		return err
	}
	return insertRows(ctx, tx.querier, `INSERT INTO task_dependencies (task_id, other, namespace_id, user_id)`, t.DependsOn,
		func(other string) []any { return []any{row, other, t.NamespaceRow, tx.user} })
}

// DeleteTask destroys a task with its comments, and the briefings that quote it.
func (tx *Tx) DeleteTask(ctx context.Context, t *chat.Task, grave chat.Grave) error {
	if _, err := tx.Entomb(ctx, chat.KindTask, chat.EntryRef{Namespace: t.Namespace, Key: t.ID}, grave); err != nil {
		return err
	}
	if _, err := tx.discard(ctx, `length(body) + comment_bytes`, `tasks WHERE id = ? AND +user_id = ?`, t.Ref.Row(), tx.user); err != nil {
		return err
	}
	if err := tx.dropBriefings(ctx, t.Ref, 0); err != nil {
		return err
	}
	return tx.forget(ctx, t.Ref.Only())
}

// InsertComments stores comments. The caller has added their size to the task's CommentBytes.
func (tx *Tx) InsertComments(ctx context.Context, task chat.Ref, comments []chat.Comment) error {
	return insertRows(ctx, tx.querier, `INSERT INTO task_comments (user_id, task_id, name, stamp, actor, created_at, text)`, comments, func(c chat.Comment) []any {
		tx.charge(len(c.Text))
		return []any{tx.user, task.Row(), c.ID, string(c.Stamp), c.Actor, int64(c.CreatedAt), blob(c.Text)}
	})
}

// DependsOn reports whether a task waits for another, directly or through any others.
func (tx *Tx) DependsOn(ctx context.Context, namespace int64, id, other string) (does bool, err error) {
	err = tx.get(ctx, &does, `
		WITH RECURSIVE reached (name) AS (
			SELECT d.other FROM tasks t JOIN task_dependencies d ON d.task_id = t.id WHERE t.namespace_id = ? AND t.name = ? AND +t.user_id = ?
			UNION SELECT d.other FROM reached r JOIN tasks t ON t.namespace_id = ? AND t.name = r.name JOIN task_dependencies d ON d.task_id = t.id
		) SELECT EXISTS (SELECT 1 FROM reached WHERE name = ?)`, namespace, id, tx.user, namespace, other)
	return does, err
}

// DescribeTasks fills in what each task waits for, what waits for it and, if asked, its comments.
func (tx *Tx) DescribeTasks(ctx context.Context, tasks []chat.Task, withComments bool) (err error) {
	byRow, rows := make(map[int64]*chat.Task, len(tasks)), make([]int64, len(tasks))
	for i := range tasks {
		t := &tasks[i]
		t.BlockedBy, t.Blocks, t.Comments, rows[i], byRow[t.Ref.Row()] = nil, nil, nil, t.Ref.Row(), t
	}
	var row int64
	var c chat.Comment
	read := func(query string, take func(*chat.Task), into ...any) {
		if err == nil && len(rows) > 0 {
			err = tx.each(ctx, func(found *sql.Rows) (bool, error) {
				if err := found.Scan(append([]any{&row}, into...)...); err != nil {
					return false, err
				}
				take(byRow[row])
				return true, nil
			}, query, rows, tx.user)
		}
	}
	var name string
	read(`SELECT d.task_id, d.other FROM `+prerequisites+` WHERE d.task_id IN (?*) AND d.user_id = ? AND p.status <> 'closed' ORDER BY 1, 2`,
		func(t *chat.Task) { t.BlockedBy = append(t.BlockedBy, name) }, &name)
	read(`SELECT p.id, t.name FROM `+prerequisites+` JOIN tasks t ON t.id = d.task_id WHERE p.id IN (?*) AND +p.user_id = ? ORDER BY 1, 2`,
		func(t *chat.Task) { t.Blocks = append(t.Blocks, name) }, &name)
	if withComments {
		read(`SELECT task_id, name, stamp, actor, created_at, text FROM task_comments WHERE task_id IN (?*) AND +user_id = ? ORDER BY task_id, stamp, name`,
			func(t *chat.Task) { t.Comments = append(t.Comments, c) }, &c.ID, &c.Stamp, &c.Actor, &c.CreatedAt, &c.Text)
	}
	return err
}
