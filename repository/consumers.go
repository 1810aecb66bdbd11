package repository

import (
	"context"
	"database/sql"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

func consumersWhere(ctx context.Context, q querier, tenant chat.TenantID, where string, args ...any) ([]chat.Consumer, error) {
	return collect(ctx, q, func(rows *sql.Rows) (c chat.Consumer, err error) {
		var types, origins string
		err = rows.Scan(&c.Row, &c.Name, &types, &origins, &c.AckWait, &c.Backoff, &c.MaxAttempts, &c.CreatedAt)
		c.Types, c.Origins = strings.Fields(types), strings.Fields(origins)
		return c, err
	}, `SELECT id, name, types, origins, ack_wait, backoff, max_attempts, created_at FROM consumers WHERE tenant_id = ? AND `+where, append([]any{tenant}, args...)...)
}

func consumerNamed(ctx context.Context, q querier, tenant chat.TenantID, name, lock string) (chat.Consumer, error) {
	found, err := consumersWhere(ctx, q, tenant, `name = ?`+lock, name)
	return first(found, err, func() error {
		return chat.Errorf(chat.CodeNotFound, "there is no consumer %q; make it with PUT /v1/consumers/{name}", name)
	})
}

// Consumer returns one of a tenant's consumers, without its counts.
func (tx *AdminTx) Consumer(ctx context.Context, tenant chat.TenantID, name string) (chat.Consumer, error) {
	return consumerNamed(ctx, tx.querier, tenant, name, "")
}

// Consumers returns up to limit of a tenant's consumers whose names sort after one, without their counts.
func (tx *AdminTx) Consumers(ctx context.Context, tenant chat.TenantID, after string, limit int) ([]chat.Consumer, error) {
	return consumersWhere(ctx, tx.querier, tenant, `name > ? ORDER BY name LIMIT ?`, after, limit)
}

// InsertConsumer adds a consumer and sets its Row. A user gets a cursor with
// their next write or, with fromStart, now, at their oldest event that is kept.
func (tx *AdminTx) InsertConsumer(ctx context.Context, tenant chat.TenantID, c *chat.Consumer, fromStart bool) error {
	// A user who is being made at this moment would otherwise see no consumer, and not be seen below.
	var locked int64
	if err := tx.get(ctx, &locked, `SELECT id FROM tenants WHERE id = ? FOR CHANGE`, tenant); err != nil {
		return err
	}
	c.CreatedAt = tx.now
	err := tx.get(ctx, &c.Row, `
		INSERT INTO consumers (tenant_id, name, types, origins, ack_wait, backoff, max_attempts, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		tenant, c.Name, strings.Join(c.Types, " "), strings.Join(c.Origins, " "), c.AckWait, c.Backoff, c.MaxAttempts, c.CreatedAt)
	if err != nil || !fromStart {
		return err
	}
	// A row of type 0 stands for two events.
	return tx.exec(ctx, `
		INSERT INTO consumer_cursors (user_id, consumer_id, seq, ready_at)
		SELECT id, ?, coalesce((SELECT seq - CASE type WHEN 0 THEN 2 ELSE 1 END FROM events WHERE user_id = u.id ORDER BY seq LIMIT 1), event_seq), ?
		FROM users u WHERE tenant_id = ? AND state <> 2`, c.Row, tx.now, tenant)
}

// SaveConsumer changes a consumer's settings, and leaves its place as it is.
func (tx *AdminTx) SaveConsumer(ctx context.Context, c *chat.Consumer) error {
	return tx.exec(ctx, `UPDATE consumers SET types = ?, origins = ?, ack_wait = ?, backoff = ?, max_attempts = ? WHERE id = ?`,
		strings.Join(c.Types, " "), strings.Join(c.Origins, " "), c.AckWait, c.Backoff, c.MaxAttempts, c.Row)
}

// CountLag fills in a consumer's counts. It reads the whole backlog.
func (tx *AdminTx) CountLag(ctx context.Context, c *chat.Consumer) error {
	err := tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(&c.Unacknowledged, &c.DeadLetters) }, `
		SELECT count(*) FILTER (WHERE state <> 'dead'), count(*) FILTER (WHERE state = 'dead') FROM deliveries WHERE consumer_id = ?`, c.Row)
	if err != nil {
		return err
	}
	c.Lag = c.Unacknowledged
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var kind, origin, count, whole int64
		err := rows.Scan(&kind, &origin, &count, &whole)
		counts := map[chat.EventType]int64{eventTypes[kind]: count}
		if eventTypes[kind] == createdWhole {
			counts = map[chat.EventType]int64{chat.MessageCreated: whole, chat.MessageCompleted: count}
		}
		for kind, count := range counts {
			if c.Wants(kind, chat.Origin(origin&originBits)) {
				c.Lag += count
			}
		}
		return true, err
	}, `
		SELECT e.type, e.origin, count(*), count(*) FILTER (WHERE e.seq - 1 > k.seq)
		FROM consumer_cursors k JOIN events e ON e.user_id = k.user_id AND e.seq > k.seq
		WHERE k.consumer_id = ? AND k.ready_at > 0 GROUP BY e.type, e.origin`, c.Row)
}

// NextReady returns when a consumer may next have something to hand out, or no time if it waits for a write.
func (tx *AdminTx) NextReady(ctx context.Context, consumer int64) (at chat.Time, err error) {
	err = tx.get(ctx, &at, `SELECT coalesce(min(ready_at), 0) FROM consumer_cursors WHERE consumer_id = ? AND ready_at > 0`, consumer)
	return at, err
}

// DeadLetters returns up to limit of a consumer's dead letters after a row.
func (tx *AdminTx) DeadLetters(ctx context.Context, consumer, after int64, limit int) ([]chat.Delivery, error) {
	return deliveriesWhere(ctx, tx.querier, `consumer_id = ? AND state = 'dead' AND id > ? ORDER BY id LIMIT ?`, consumer, after, limit)
}

// PurgeConsumers destroys one step's worth of what deleted consumers have left, and reports whether there was any.
func (s *Store) PurgeConsumers(ctx context.Context) (more bool, err error) {
	var doomed []int64
	err = s.query(ctx, func(q querier) error {
		return q.all(ctx, &doomed, `SELECT id FROM consumers WHERE name IS NULL LIMIT 1`)
	})
	if err != nil || len(doomed) == 0 {
		return false, err
	}
	return true, s.write(ctx, func(q querier) error {
		for _, statement := range []string{
			`DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE consumer_id = ? LIMIT ?)`,
			`DELETE FROM consumer_cursors WHERE (user_id, consumer_id) IN (SELECT user_id, consumer_id FROM consumer_cursors WHERE consumer_id = ? LIMIT ?)`,
		} {
			if deleted, err := q.affect(ctx, statement, doomed[0], purgeStep); err != nil || deleted > 0 {
				return err
			}
		}
		return q.exec(ctx, `DELETE FROM consumers WHERE id = ?`, doomed[0])
	})
}
