package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

var errTenantDeleted = chat.Errorf(chat.CodeUnauthenticated, "the tenant has been deleted")

// AdminTx is a transaction on tenants and credentials. It reaches no user's data.
type AdminTx struct {
	querier
	now         chat.Time
	mentions    []chat.Ref
	keysChanged bool
}

// Now returns the time of the transaction.
func (tx *AdminTx) Now() chat.Time { return tx.now }

// Administer is Write for a tenant's own affairs, or with tenant 0 the operator's.
func Administer[T any](ctx context.Context, s *Store, tenant chat.TenantID, retry *chat.Retry, fn func(*AdminTx) (T, error)) (result T, err error) {
	tx := &AdminTx{}
	err = s.write(ctx, func(q querier) (err error) {
		tx.querier = q
		if err := tx.lock(ctx, tenant); err != nil {
			return err
		}
		tx.now = s.Now()
		book := receiptBook{querier: q, store: s, owner: -int64(tenant), now: tx.now, mentions: &tx.mentions}
		result, err = once(ctx, book, retry, func() (T, error) { return fn(tx) })
		return err
	})
	if tx.keysChanged {
		s.keys.clear()
	}
	return result, err
}

func (tx *AdminTx) lock(ctx context.Context, tenant chat.TenantID) error {
	var name string
	if tenant == 0 {
		return tx.get(ctx, &name, `SELECT name FROM settings WHERE name = 'secret' FOR UPDATE`)
	}
	err := tx.get(ctx, &name, `SELECT name FROM tenants WHERE id = ? AND name IS NOT NULL FOR UPDATE`, tenant)
	if isNoRows(err) {
		return errTenantDeleted
	}
	return err
}

// FirstTime reports whether the named one-off step has yet to be taken, and
// records that it now is.
func (tx *AdminTx) FirstTime(ctx context.Context, step string) (bool, error) {
	added, err := tx.affect(ctx, `INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING`, step, blob("done"))
	return added == 1, err
}

func scanTenant(rows *sql.Rows) (t chat.Tenant, err error) {
	err = rows.Scan(&t.Row, &t.ID, &t.CreatedAt)
	return t, err
}

// Tenant returns the tenant with an id.
func (tx *AdminTx) Tenant(ctx context.Context, id string) (chat.Tenant, error) {
	found, err := collect(ctx, tx.querier, scanTenant, `SELECT id, name, created_at FROM tenants WHERE name = ?`, id)
	return first(found, err, func() error {
		return chat.Errorf(chat.CodeNotFound, "there is no tenant %q; GET /v1/tenants lists them", id)
	})
}

// InsertTenant adds a tenant.
func (tx *AdminTx) InsertTenant(ctx context.Context, id string) (chat.Tenant, error) {
	tenant := chat.Tenant{ID: id, CreatedAt: tx.now}
	err := tx.get(ctx, &tenant.Row, `INSERT INTO tenants (name, created_at) VALUES (?, ?) RETURNING id`, id, tx.now)
	return tenant, err
}

// HideTenant frees a tenant's id and revokes its credentials. Its users' data
// is then out of reach, and waits for the sweeper.
func (tx *AdminTx) HideTenant(ctx context.Context, tenant chat.TenantID) error {
	tx.keysChanged = true
	if err := tx.exec(ctx, `UPDATE tenants SET name = NULL WHERE id = ?`, tenant); err != nil {
		return err
	}
	// The operator's answer that created the tenant shows its first key.
	var keys []int64
	if err := tx.all(ctx, &keys, `SELECT id FROM credentials WHERE tenant_id = ? AND kind = ?`, tenant, chat.KeyTenant); err != nil {
		return err
	}
	for _, key := range keys {
		if err := voidReceipts(ctx, tx.querier, 0, chat.RefOf(chat.KindKey, key).Only(), tx.now); err != nil {
			return err
		}
	}
	if err := tx.exec(ctx, `DELETE FROM receipts WHERE owner = ?`, -tenant); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM credentials WHERE tenant_id = ?`, tenant)
}

// Tenants returns up to limit tenants whose ids sort after one.
func (s *Store) Tenants(ctx context.Context, after string, limit int) (tenants []chat.Tenant, err error) {
	err = s.query(ctx, func(q querier) error {
		tenants, err = collect(ctx, q, scanTenant, `SELECT id, name, created_at FROM tenants WHERE name > ? ORDER BY name LIMIT ?`, after, limit)
		return err
	})
	return tenants, err
}

// TenantIsLive reports whether the owner's tenant has not been deleted.
func (tx *Tx) TenantIsLive(ctx context.Context) (live bool, err error) {
	err = tx.get(ctx, &live, `SELECT EXISTS (SELECT 1 FROM tenants WHERE id = ? AND name IS NOT NULL)`, tx.scope.Tenant)
	return live, err
}
