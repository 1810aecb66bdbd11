package repository

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// The methods in this file look across users, to find whom the workers have
// work for. They return owners and counts, never content.

// dueRows lists the owner of each thing that waits for the sweeper.
const dueRows = `
	SELECT user_id FROM conversations WHERE expires_at > 0 AND expires_at <= ?
	UNION ALL SELECT user_id FROM entries e WHERE ` + unswept + `
	UNION ALL SELECT user_id FROM attachments WHERE expires_at > 0 AND expires_at <= ?
	UNION ALL SELECT user_id FROM blob_holds WHERE expires_at <= ?
	UNION ALL SELECT user_id FROM index_segments WHERE due_at > 0 AND due_at <= ?
	UNION ALL SELECT user_id FROM streams WHERE due_at <= ?
	UNION ALL SELECT user_id FROM states WHERE due_at > 0 AND due_at <= ?
	UNION ALL SELECT user_id FROM channel_marks WHERE expires_at > 0 AND expires_at <= ?
	UNION ALL SELECT user_id FROM blobs INDEXED BY blobs_due WHERE sha256 IS NULL
	UNION ALL SELECT user_id FROM namespaces INDEXED BY namespaces_due WHERE name IS NULL`

// jobs lists the work that no cursor measures. Each query has a row for each piece that is due, and wants timesFor bound.
var jobs = []struct {
	worker, rows  string
	followsWrites bool
}{
	{chat.WorkerSweeper, dueRows, false},
	{chat.WorkerEraser, `SELECT user_id FROM author_erasures WHERE due_at <= ? UNION ALL SELECT id FROM users WHERE state = 2`, true},
	{chat.WorkerImporter, `SELECT user_id FROM imports WHERE status = 'running'`, false},
	{chat.WorkerReader, `SELECT user_id FROM attachments INDEXED BY attachments_unread WHERE ` + unread, true},
	{chat.WorkerSummariser, `SELECT user_id FROM sittings WHERE due_at > 0 AND due_at <= ?`, true},
	{chat.WorkerConsolidator, `SELECT user_id FROM namespaces WHERE consolidate_at > 0 AND consolidate_at <= ? AND name IS NOT NULL`, false},
}

func (s *Store) timesFor(query string) []any {
	return slices.Repeat([]any{s.Now()}, strings.Count(query, "?"))
}

// lag is SQL for how far a worker is behind the user u.
type lag struct{ worker, sql string }

func lagsOf(options Options) (lags []lag) {
	behind := func(cursor string) string {
		return `u.event_seq - coalesce((SELECT seq FROM cursors WHERE user_id = u.id AND consumer = '` + cursor + `'), 0)`
	}
	for _, worker := range chat.Followers {
		lags = append(lags, lag{worker, behind(worker)})
	}
	if options.Mirror != "" {
		lags = append(lags, lag{chat.WorkerMirror, behind(options.Mirror)})
	}
	if options.EmbeddingModel == 0 {
		return lags
	}
	// A backfill counts as one.
	return append(lags, lag{chat.WorkerEmbedder, `coalesce((SELECT u.event_seq - seq + CASE WHEN backfilled THEN 0 ELSE 1 END
		FROM vector_states WHERE user_id = u.id AND model = ` + strconv.FormatInt(options.EmbeddingModel, 10) + `), u.event_seq)`})
}

// eachLag lists some SQL for each worker that follows events.
func (s *Store) eachLag(form func(lag) string) string {
	forms := make([]string, len(s.lags))
	for i, l := range s.lags {
		forms[i] = form(l)
	}
	return strings.Join(forms, ", ")
}

func (s *Store) users(ctx context.Context, query string, args ...any) (users []UserID, err error) {
	err = s.query(ctx, func(q querier) error { return q.all(ctx, &users, query, args...) })
	return users, err
}

// ScopeOf returns a user's scope. Erased users, and a deleted tenant's, are not found.
func (s *Store) ScopeOf(ctx context.Context, user UserID) (scope chat.Scope, err error) {
	err = s.query(ctx, func(q querier) error {
		return q.get(ctx, &scope, `
			SELECT u.tenant_id AS tenant, u.name AS "user" FROM users u JOIN tenants t ON t.id = u.tenant_id
			WHERE u.id = ? AND u.state <> 2 AND t.name IS NOT NULL`, user)
	})
	if isNoRows(err) {
		return scope, chat.Errorf(chat.CodeNotFound, "the user has been deleted")
	}
	return scope, err
}

// LaggingUsers returns up to limit users after one, who have events that a
// built-in worker has not handled.
func (s *Store) LaggingUsers(ctx context.Context, after UserID, limit int) ([]UserID, error) {
	return s.users(ctx, `SELECT id FROM users u WHERE id > ? AND state <> 2 AND greatest(`+s.eachLag(func(l lag) string { return l.sql })+`) > 0 ORDER BY id LIMIT ?`, after, limit)
}

// ImportingUsers returns the users who have an import that no process is running.
func (s *Store) ImportingUsers(ctx context.Context) ([]UserID, error) {
	return s.users(ctx, `SELECT user_id FROM imports WHERE status = 'running' GROUP BY user_id HAVING max(leased_until) <= ?`, s.Now())
}

// UsersWithJobs returns the users who have something due for a worker that follows no cursor.
func (s *Store) UsersWithJobs(ctx context.Context, worker string) (users []UserID, err error) {
	for _, job := range jobs {
		if job.worker == worker {
			users, err = s.users(ctx, `SELECT DISTINCT user_id FROM (`+job.rows+`) due`, s.timesFor(job.rows)...)
		}
	}
	return users, err
}

// Backlog counts what the built-in workers have yet to do for a tenant or, with 0, for all.
func (s *Store) Backlog(ctx context.Context, tenant chat.TenantID) (backlog chat.Backlog, err error) {
	theirs := `u.tenant_id = ?`
	if tenant == 0 {
		theirs = `u.tenant_id > ?`
	}
	err = s.read(ctx, func(q querier) error {
		if backlog, err = s.eventBacklog(ctx, q, theirs, tenant); err != nil {
			return err
		}
		for _, job := range jobs {
			var count int64
			if err := q.get(ctx, &count, `SELECT count(*) FROM (`+job.rows+`) due JOIN users u ON u.id = due.user_id WHERE +`+theirs, append(s.timesFor(job.rows), tenant)...); err != nil {
				return err
			}
			if backlog.Workers = append(backlog.Workers, chat.WorkerBacklog{Name: job.worker, Pending: count}); job.followsWrites {
				backlog.Pending += count
			}
		}
		return nil
	})
	return backlog, err
}

func (s *Store) eventBacklog(ctx context.Context, q querier, theirs string, tenant chat.TenantID) (backlog chat.Backlog, err error) {
	backlog.Workers = make([]chat.WorkerBacklog, len(s.lags))
	into := []any{&backlog.Pending}
	for i, l := range s.lags {
		backlog.Workers[i].Name, into = l.worker, append(into, &backlog.Workers[i].Pending)
	}
	err = q.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(into...) }, `
		SELECT coalesce(sum(greatest(`+s.eachLag(func(l lag) string { return l.worker })+`)), 0), `+
		s.eachLag(func(l lag) string { return `coalesce(sum(` + l.worker + `), 0)` })+`
		FROM (SELECT `+s.eachLag(func(l lag) string { return l.sql + ` AS ` + l.worker })+` FROM users u WHERE u.state <> 2 AND `+theirs+`) lags`, tenant)
	return backlog, err
}
