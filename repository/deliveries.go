package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// ConsumerTx is a transaction as the only writer of one consumer's deliveries.
// It reads users' events, which hold no content, and nothing else of theirs.
type ConsumerTx struct {
	querier
	chat.Consumer
	store       *Store
	tenant      chat.TenantID
	now         chat.Time
	provisional bool
	freed       bool
}

// Consume is Write for one of a tenant's consumers.
func Consume[T any](ctx context.Context, s *Store, tenant chat.TenantID, name string, retry *chat.Retry, fn func(*ConsumerTx) (T, error)) (result T, err error) {
	tx := &ConsumerTx{store: s, tenant: tenant}
	err = s.write(ctx, func(q querier) (err error) {
		if tx.Consumer, err = consumerNamed(ctx, q, tenant, name, ` FOR UPDATE`); err != nil {
			return err
		}
		tx.querier, tx.now = q, s.Now()
		book := receiptBook{querier: q, store: s, owner: -int64(tenant), now: tx.now, mentions: new([]chat.Ref), provisional: &tx.provisional}
		result, err = once(ctx, book, retry, func() (T, error) { return fn(tx) })
		return err
	})
	if err == nil && tx.freed {
		s.wake(chat.TenantTopic(tenant))
	}
	return result, err
}

// Now returns the time of the transaction.
func (tx *ConsumerTx) Now() chat.Time { return tx.now }

// NotYetAnswered is as for Tx.
func (tx *ConsumerTx) NotYetAnswered() { tx.provisional = true }

// Hide frees the consumer's name. PurgeConsumers does the rest.
func (tx *ConsumerTx) Hide(ctx context.Context) error {
	tx.freed = true
	return tx.exec(ctx, `UPDATE consumers SET name = NULL WHERE id = ?`, tx.Row)
}

// Turn is a consumer's cursor in one user's events.
type Turn struct {
	User    int64 `db:"user_id"`
	Seq     int64
	ReadyAt chat.Time `db:"ready_at"`
}

// ReadyTurns returns up to limit users who may have something to hand out, longest waiting first.
func (tx *ConsumerTx) ReadyTurns(ctx context.Context, limit int) (turns []Turn, err error) {
	err = tx.all(ctx, &turns, `SELECT user_id, seq, ready_at FROM consumer_cursors WHERE consumer_id = ? AND ready_at BETWEEN 1 AND ? ORDER BY ready_at LIMIT ?`, tx.Row, tx.now, limit)
	return turns, err
}

// Log is a stretch of one user's events.
type Log struct {
	User   string
	Events []chat.Event
	// Last is the seq of the user's newest event.
	Last int64
}

// Log returns up to limit events after a turn's cursor. It holds off the
// user's writes until the commit, so that none slips between this and Reschedule.
// Call it before any change to the user's rows, or it could deadlock with one.
func (tx *ConsumerTx) Log(ctx context.Context, turn Turn, limit int) (log Log, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(&log.User, &log.Last) },
		`SELECT name, event_seq FROM users WHERE id = ? AND +tenant_id = ? FOR SHARE`, turn.User, tx.tenant)
	if err != nil || log.Last <= turn.Seq {
		return log, err
	}
	reader := &Tx{querier: tx.querier, store: tx.store, scope: chat.Scope{Tenant: tx.tenant, User: log.User}, user: turn.User}
	log.Events, err = reader.Events(ctx, turn.Seq, limit)
	return log, err
}

// MoveCursor stores how far a user's events have been handed out or passed over.
func (tx *ConsumerTx) MoveCursor(ctx context.Context, turn Turn) error {
	return tx.exec(ctx, `UPDATE consumer_cursors SET seq = ? WHERE user_id = ? AND consumer_id = ?`, turn.Seq, turn.User, tx.Row)
}

// Reschedule gives a user their next turn when the last of their deliveries is
// due or, with none, at another time, which is none to wait for their next write.
func (tx *ConsumerTx) Reschedule(ctx context.Context, user int64, otherwise chat.Time) error {
	return tx.exec(ctx, `
		UPDATE consumer_cursors SET ready_at = coalesce((
			SELECT max(due_at) FROM deliveries WHERE user_id = ? AND consumer_id = ? AND state IN ('out', 'waiting')), ?)
		WHERE user_id = ? AND consumer_id = ?`, user, tx.Row, otherwise, user, tx.Row)
}

// WakePulls has waiting pulls look again after the commit.
func (tx *ConsumerTx) WakePulls() { tx.freed = true }

func deliveriesWhere(ctx context.Context, q querier, where string, args ...any) (found []chat.Delivery, err error) {
	err = q.all(ctx, &found, `SELECT id, user_id, seq, name, state, failures, due_at, event FROM deliveries WHERE `+where, args...)
	return found, err
}

// Outstanding returns a user's deliveries that are not dead, in order of their events.
func (tx *ConsumerTx) Outstanding(ctx context.Context, user int64) ([]chat.Delivery, error) {
	return deliveriesWhere(ctx, tx.querier, `user_id = ? AND consumer_id = ? AND state IN ('out', 'waiting') ORDER BY seq`, user, tx.Row)
}

// Named returns the deliveries whose latest attempts have these ids.
func (tx *ConsumerTx) Named(ctx context.Context, ids []string) ([]chat.Delivery, error) {
	return deliveriesWhere(ctx, tx.querier, `name IN (?*) AND +consumer_id = ?`, ids, tx.Row)
}

// Dead returns up to limit dead letters after a row.
func (tx *ConsumerTx) Dead(ctx context.Context, after int64, limit int) ([]chat.Delivery, error) {
	return (&AdminTx{querier: tx.querier}).DeadLetters(ctx, tx.Row, after, limit)
}

// Insert stores new deliveries.
func (tx *ConsumerTx) Insert(ctx context.Context, deliveries []chat.Delivery) error {
	return insertRows(ctx, tx.querier, `INSERT INTO deliveries (user_id, consumer_id, seq, name, state, failures, due_at, event)`, deliveries,
		func(d chat.Delivery) []any {
			return []any{d.User, tx.Row, d.Seq, d.ID, string(d.State), d.Failures, int64(d.DueAt), d.Event}
		})
}

// Save stores a change to a delivery.
func (tx *ConsumerTx) Save(ctx context.Context, d chat.Delivery) error {
	return tx.exec(ctx, `UPDATE deliveries SET name = ?, state = ?, failures = ?, due_at = ? WHERE id = ? AND +consumer_id = ?`,
		d.ID, string(d.State), d.Failures, int64(d.DueAt), d.Row, tx.Row)
}

// Remove deletes a delivery.
func (tx *ConsumerTx) Remove(ctx context.Context, d chat.Delivery) error {
	return tx.exec(ctx, `DELETE FROM deliveries WHERE id = ? AND +consumer_id = ?`, d.Row, tx.Row)
}
