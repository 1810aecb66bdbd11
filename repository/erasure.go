package repository

import (
	"context"
	"database/sql"
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

// The states of a user's row.
const (
	userLive = iota
	// userBlank has been erased, and has written nothing since. It keeps the event counter.
	userBlank
	// userDoomed owns what an erased user had, until that is purged.
	userDoomed
)

// doomedPrefix starts the names of doomed rows. No caller's id holds a control character.
const doomedPrefix = "\x01"

// EraseUser puts all that the user owns out of reach at once, however much it is: their row is renamed and
// left to PurgeUser, and a new one takes over the name, the event counter and the tombstones.
func (tx *Tx) EraseUser(ctx context.Context) error {
	// An administrator locks the tenant before its credentials, so this does too.
	if err := tx.exec(ctx, `UPDATE tenants SET bytes = greatest(0, bytes - ?) WHERE id = ?`, tx.ledger.held, tx.scope.Tenant); err != nil {
		return err
	}
	revoked, err := tx.revokeCredentials(ctx)
	switch {
	case err != nil:
		return err
	case tx.created && revoked == 0:
		return chat.Errorf(chat.CodeNotFound, "there is no user %q; GET /v1/users lists those who have data", tx.scope.User)
	}
	old := tx.user
	err = tx.exec(ctx, `UPDATE users SET name = ?, state = ?, conversations = 0, messages = 0, bytes = 0 WHERE id = ?`, doomedPrefix+strconv.FormatInt(old, 10), userDoomed, old)
	if err == nil {
		err = tx.get(ctx, &tx.user, `INSERT INTO users (tenant_id, name, created_at, updated_at) VALUES (?, ?, ?, ?) RETURNING id`, tx.scope.Tenant, tx.scope.User, tx.now, tx.now)
	}
	if err == nil {
		err = tx.succeed(ctx, old)
	}
	tx.state, tx.ledger = userBlank, ledger{}
	tx.Emit(chat.Event{Type: chat.UserErased})
	tx.noteResidue()
	return err
}

func (tx *Tx) revokeCredentials(ctx context.Context) (count int, err error) {
	var rows []int64
	err = tx.all(ctx, &rows, `DELETE FROM credentials WHERE tenant_id = ? AND user_name = ? RETURNING id`, tx.scope.Tenant, tx.scope.User)
	for i := 0; err == nil && i < len(rows); i++ {
		err = voidReceipts(ctx, tx.querier, -int64(tx.scope.Tenant), chat.RefOf(chat.KindKey, rows[i]).Only(), tx.now)
	}
	tx.keysChanged = len(rows) > 0
	return len(rows), err
}

// succeed takes from an old row what keeps a late retry from bringing text back, and starts the cursors at the erasure.
func (tx *Tx) succeed(ctx context.Context, old int64) (err error) {
	run := func(statement string, args ...any) {
		if err == nil {
			err = tx.exec(ctx, statement, args...)
		}
	}
	until := tx.now.Add(tombstoneLife)
	run(`UPDATE receipts SET owner = ?, answer = NULL, expires_at = ? WHERE owner = ?`, tx.user, until, old)
	run(`UPDATE channel_marks SET user_id = ?, message_id = 0, deleted = TRUE, early_edit = ?, expires_at = ? WHERE channel_id IN (SELECT id FROM channels WHERE user_id = ?)`,
		tx.user, blob(""), until, old)
	run(`UPDATE channels SET user_id = ?, conversation_id = 0 WHERE user_id = ?`, tx.user, old)
	run(`DELETE FROM consumer_cursors WHERE user_id = ?`, old)
	run(`DELETE FROM deliveries WHERE user_id = ?`, old)
	for _, worker := range chat.Followers {
		run(`INSERT INTO cursors (user_id, consumer, seq) VALUES (?, ?, ?)`, tx.user, worker, tx.lastEvent)
	}
	return err
}

// AuthorErasure is the promise to erase one speaker from one user's data.
type AuthorErasure struct {
	ID     int64
	Author string
	// User is set by QueueAuthorErasure.
	User string
}

// QueueAuthorErasure promises it for a user or, without one, for all a tenant's users. If it is not done by a time, a worker does it.
func (s *Store) QueueAuthorErasure(ctx context.Context, tenant chat.TenantID, user, author string, due chat.Time) (queued []AuthorErasure, err error) {
	err = s.write(ctx, func(q querier) error {
		return q.all(ctx, &queued, `
			INSERT INTO author_erasures (user_id, author, due_at) SELECT id, ?, ? FROM users WHERE tenant_id = ? AND state = ? AND (? = '' OR name = ?)
			RETURNING id, author, (SELECT name FROM users WHERE users.id = user_id) AS "user"`, author, due, tenant, userLive, user, user)
	})
	return queued, err
}

// DueAuthorErasures returns those of the user's that were cut off.
func (tx *Tx) DueAuthorErasures(ctx context.Context) (due []AuthorErasure, err error) {
	err = tx.all(ctx, &due, `SELECT id, author FROM author_erasures WHERE user_id = ? AND due_at <= ? ORDER BY id`, tx.user, tx.now)
	return due, err
}

// RepeatAuthorErasure has it done again at a time.
func (tx *Tx) RepeatAuthorErasure(ctx context.Context, id int64, at chat.Time) error {
	return tx.exec(ctx, `UPDATE author_erasures SET due_at = ? WHERE id = ? AND +user_id = ?`, at, id, tx.user)
}

// FinishAuthorErasure forgets the promise, and with it the name.
func (tx *Tx) FinishAuthorErasure(ctx context.Context, id int64) error {
	tx.noteResidue()
	return tx.exec(ctx, `DELETE FROM author_erasures WHERE id = ? AND +user_id = ?`, id, tx.user)
}

// opening is the start of a stored body, which reaches past its author however that is escaped.
const opening = `substr(body, 1, 1700)`

// SpokenBy looks at up to limit messages of a span, and returns an author's, newest first, and what is left of the span.
func (tx *Tx) SpokenBy(ctx context.Context, author string, span chat.Span, limit int) (spoken []chat.Ref, rest chat.Span, err error) {
	seen := 0
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var start []byte
		err := rows.Scan(&span.Last, &start)
		if chat.PackedBody(start).Author() == author {
			spoken = append(spoken, span.Last)
		}
		seen++
		return true, err
	}, `SELECT id, `+opening+` FROM messages WHERE id BETWEEN ? AND ? AND user_id = ? ORDER BY id DESC LIMIT ?`, span.First, span.Last, tx.user, limit)
	if span.Last--; seen < limit {
		span.Last = span.First - 1
	}
	return spoken, span, err
}

// DropRevisionsBy looks at up to limit earlier revisions in a span, and destroys an author's. It returns what is left of the span.
func (tx *Tx) DropRevisionsBy(ctx context.Context, author string, span chat.Span, limit int) (rest chat.Span, err error) {
	var last chat.Ref
	err = tx.get(ctx, &last, `SELECT coalesce(max(message_id), ?) FROM (
		SELECT message_id FROM message_revisions WHERE message_id BETWEEN ? AND ? ORDER BY message_id LIMIT ?) next`, span.Last, span.First, span.Last, limit)
	var found []struct {
		ID      int64
		Message chat.Ref
		Start   []byte
	}
	if err == nil {
		err = tx.all(ctx, &found, `SELECT id, message_id AS message, `+opening+` AS start FROM message_revisions WHERE message_id BETWEEN ? AND ? AND +user_id = ?`, span.First, last, tx.user)
	}
	for _, revision := range found {
		if err == nil && chat.PackedBody(revision.Start).Author() == author {
			if _, err = tx.discard(ctx, `length(body)`, `message_revisions WHERE id = ?`, revision.ID); err == nil {
				err = tx.VoidAnswers(ctx, revision.Message)
			}
		}
	}
	return chat.Span{First: last + 1, Last: span.Last}, err
}

// VersionsAbout looks at up to limit entries after a row. It returns their versions that have a subject, and the last row, or 0 at the end.
func (tx *Tx) VersionsAbout(ctx context.Context, subject string, after int64, limit int) (versions []Citing, last int64, err error) {
	err = tx.get(ctx, &last, `SELECT coalesce(max(id), 0) FROM (SELECT id FROM entries WHERE user_id = ? AND id > ? ORDER BY id LIMIT ?) next`, tx.user, after, limit)
	if err == nil {
		versions, err = collect(ctx, tx.querier, scanCiting, `SELECT v.entry_id, v.version, v.hidden FROM entries e JOIN entry_versions v ON v.entry_id = e.id
			WHERE e.user_id = ? AND e.id > ? AND e.id <= ? AND instr(v.labels, ?) > 0 ORDER BY 1, 2`, tx.user, after, last, storedLabels(&chat.EntryBody{Subject: subject}))
	}
	return versions, last, err
}

// HasRevisions reports whether a message in a span has been edited.
func (tx *Tx) HasRevisions(ctx context.Context, span chat.Span) (has bool, err error) {
	err = tx.get(ctx, &has, `SELECT EXISTS (SELECT 1 FROM message_revisions WHERE message_id BETWEEN ? AND ? AND +user_id = ?)`, span.First, span.Last, tx.user)
	return has, err
}
