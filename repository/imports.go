package repository

import (
	"context"
	"database/sql"
	"errors"
	"math"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectImports = `
	SELECT i.id, i.options, i.records_done, i.attempt, i.leased_until, i.report, coalesce(b.id, 0), coalesce(b.path, '')
	FROM imports i LEFT JOIN blobs b ON b.id = i.blob_id`

func scanImport(rows *sql.Rows) (job chat.Import, err error) {
	var options, report []byte
	if err := rows.Scan(&job.Row, &options, &job.Position, &job.Attempt, &job.LeasedUntil, &report, &job.Blob.Row, &job.Blob.Path); err != nil {
		return job, err
	}
	err = errors.Join(json.Unmarshal(report, &job), json.Unmarshal(options, &job.Options))
	return job, err
}

// Import returns an import.
func (tx *Tx) Import(ctx context.Context, id string) (chat.Import, error) {
	found, err := collect(ctx, tx.querier, scanImport, selectImports+` WHERE i.user_id = ? AND i.name = ?`, tx.user, id)
	return first(found, err, func() error { return chat.NotFound("import", id) })
}

// Imports returns a page of imports, newest first.
func (tx *Tx) Imports(ctx context.Context, paging chat.Paging) (page chat.Page[chat.Import], err error) {
	const list = "imports"
	before := int64(math.MaxInt64)
	if err := paging.Position(list, &before); err != nil {
		return page, err
	}
	found, err := collect(ctx, tx.querier, scanImport, selectImports+` WHERE i.user_id = ? AND i.id < ? ORDER BY i.id DESC LIMIT ?`, tx.user, before, paging.Limit+1)
	return chat.PageOf(list, found, paging.Limit, func(job chat.Import) any { return job.Row }), err
}

// NextImport returns the user's oldest import that has not ended.
func (tx *Tx) NextImport(ctx context.Context) (chat.Import, error) {
	found, err := collect(ctx, tx.querier, scanImport, selectImports+` WHERE i.user_id = ? AND i.status = 'running' ORDER BY i.id LIMIT 1`, tx.user)
	return first(found, err, func() error { return chat.Errorf(chat.CodeNotFound, "no import is running") })
}

// InsertImport stores a new import and sets its Row.
func (tx *Tx) InsertImport(ctx context.Context, job *chat.Import) error {
	report, err := json.Marshal(job)
	if err != nil {
		return err
	}
	options, err := json.Marshal(job.Options)
	if err != nil {
		return err
	}
	return tx.get(ctx, &job.Row, `INSERT INTO imports (user_id, name, status, blob_id, options, report) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, job.ID, job.Status, job.Blob.Row, options, report)
}

// UncountAttempt takes back an import's latest attempt, which has ended through no fault of the job's.
func (tx *Tx) UncountAttempt(ctx context.Context, job *chat.Import) error {
	return tx.exec(ctx, `UPDATE imports SET attempt = attempt - 1 WHERE id = ? AND +user_id = ? AND attempt = ?`, job.Row, tx.user, job.Attempt)
}

// SaveImport stores an import's progress, and gives up its file once it has
// ended. It returns ErrOvertaken if a later attempt has taken the job.
func (tx *Tx) SaveImport(ctx context.Context, job *chat.Import) error {
	report, err := json.Marshal(job)
	if err != nil {
		return err
	}
	running := job.Status == chat.ImportRunning
	saved, err := tx.affect(ctx, `
		UPDATE imports SET status = ?, blob_id = ?, records_done = ?, attempt = ?, leased_until = ?, report = ?
		WHERE id = ? AND +user_id = ? AND attempt <= ?`,
		job.Status, sql.Null[int64]{V: job.Blob.Row, Valid: running}, job.Position, job.Attempt, job.LeasedUntil, report, job.Row, tx.user, job.Attempt)
	switch {
	case err != nil:
		return err
	case saved == 0:
		return ErrOvertaken
	case running:
		return nil
	}
	return tx.giveUpBlob(ctx, job.Blob.Row)
}

// ReleaseLeases ends those of imports and uploads, if no other process can hold one. Work
// cut off by a crash then goes on at once, and a dead upload keeps no deleted file's bytes.
func (s *Store) ReleaseLeases(ctx context.Context) error {
	if !s.Exclusive() {
		return nil
	}
	return s.write(ctx, func(q querier) error {
		if err := q.exec(ctx, `UPDATE blob_holds SET expires_at = ?`, s.Now()); err != nil {
			return err
		}
		return q.exec(ctx, `UPDATE imports SET leased_until = 0 WHERE status = 'running'`)
	})
}
