package repository

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
)

// selectTenants needs today's date bound first.
const selectTenants = `SELECT id, name, max_rate, max_bytes, max_user_rate, max_user_bytes, learns, titles, model_budget,
	CASE WHEN model_day = ? THEN model_tokens ELSE 0 END, keep_conversations, keep_events, keep_entries, created_at FROM tenants`

func scanTenant(rows *sql.Rows) (t chat.Tenant, err error) {
	err = rows.Scan(&t.Row, &t.ID, &t.Limits.RequestsPerMinute, &t.Limits.StorageBytes, &t.UserLimits.RequestsPerMinute, &t.UserLimits.StorageBytes,
		&t.Extract, &t.Titles, &t.ModelBudget, &t.ModelTokens, &t.Retention.Conversations, &t.Retention.Events, &t.Retention.Entries, &t.CreatedAt)
	return t, err
}

// tenantsWhere returns tenants with their identity providers.
func tenantsWhere(ctx context.Context, q querier, now chat.Time, where string, args ...any) ([]chat.Tenant, error) {
	tenants, err := collect(ctx, q, scanTenant, selectTenants+` WHERE `+where, append([]any{now.Date()}, args...)...)
	for i := 0; err == nil && i < len(tenants); i++ {
		err = q.all(ctx, &tenants[i].IdentityProviders, `SELECT issuer, audience, jwks_url, user_claim FROM identity_providers WHERE tenant_id = ? ORDER BY id`, tenants[i].Row)
	}
	return tenants, err
}

// Tenant returns the tenant with an id.
func (tx *AdminTx) Tenant(ctx context.Context, id string) (chat.Tenant, error) {
	found, err := tenantsWhere(ctx, tx.querier, tx.now, `name = ?`, id)
	return first(found, err, func() error {
		return chat.Errorf(chat.CodeNotFound, "there is no tenant %q; GET /v1/tenants lists them", id)
	})
}

// TenantAt returns the tenant in a row.
func (tx *AdminTx) TenantAt(ctx context.Context, row chat.TenantID) (chat.Tenant, error) {
	found, err := tenantsWhere(ctx, tx.querier, tx.now, `id = ? AND name IS NOT NULL`, row)
	return first(found, err, func() error { return errTenantDeleted })
}

// SaveLimits stores a tenant's limits and settings, and counts its bytes afresh.
func (tx *AdminTx) SaveLimits(ctx context.Context, t chat.Tenant) error {
	tx.keysChanged = true
	return tx.exec(ctx, `
		UPDATE tenants SET max_rate = ?, max_bytes = ?, max_user_rate = ?, max_user_bytes = ?, learns = ?, titles = ?, model_budget = ?,
			keep_conversations = ?, keep_events = ?, keep_entries = ?,
			bytes = (SELECT coalesce(sum(bytes), 0) FROM users WHERE tenant_id = tenants.id) WHERE id = ?`,
		t.Limits.RequestsPerMinute, t.Limits.StorageBytes, t.UserLimits.RequestsPerMinute, t.UserLimits.StorageBytes, t.Extract, t.Titles, t.ModelBudget,
		t.Retention.Conversations, t.Retention.Events, t.Retention.Entries, t.Row)
}

// SaveIdentityProviders replaces a tenant's identity providers. It refuses an issuer and audience that are taken.
func (tx *AdminTx) SaveIdentityProviders(ctx context.Context, t chat.Tenant) error {
	if err := tx.exec(ctx, `DELETE FROM identity_providers WHERE tenant_id = ?`, t.Row); err != nil {
		return err
	}
	for i, p := range t.IdentityProviders {
		added, err := tx.affect(ctx, `INSERT INTO identity_providers (tenant_id, issuer, audience, jwks_url, user_claim) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			t.Row, p.Issuer, p.Audience, p.JWKSURL, p.UserClaim)
		if err != nil {
			return err
		}
		if added == 0 {
			return chat.FieldErrorf(chat.CodeConflict, fmt.Sprintf("identity_providers[%d]", i), "this issuer and audience are in use already; give each tenant an audience of its own")
		}
	}
	return nil
}

// TrustedProvider is an identity provider with the tenant that trusts it.
type TrustedProvider struct {
	chat.IdentityProvider
	Tenant chat.TenantID
	Rates  chat.Rates
}

// ProvidersOf returns the identity providers that have an issuer and one of some audiences.
func (s *Store) ProvidersOf(ctx context.Context, issuer string, audiences []string) (found []TrustedProvider, err error) {
	err = s.query(ctx, func(q querier) error {
		return q.all(ctx, &found, `
			SELECT issuer, audience, jwks_url, user_claim, t.id AS tenant, max_rate AS "rates.tenant", max_user_rate AS "rates.user"
			FROM identity_providers p JOIN tenants t ON t.id = p.tenant_id WHERE issuer = ? AND audience IN (?*)`, issuer, audiences)
	})
	return found, err
}

// InsertTenant adds a tenant.
func (tx *AdminTx) InsertTenant(ctx context.Context, id string) (chat.Tenant, error) {
	tenant := chat.Tenant{ID: id, Extract: true, Titles: true, Retention: chat.Retention{Events: chat.EventRetention}, CreatedAt: tx.now}
	err := tx.get(ctx, &tenant.Row, `INSERT INTO tenants (name, created_at) VALUES (?, ?) RETURNING id`, id, tx.now)
	return tenant, err
}

// HideTenant frees a tenant's id and revokes its credentials. Its users' data
// is then out of reach, and waits for the sweeper.
func (tx *AdminTx) HideTenant(ctx context.Context, tenant chat.TenantID) error {
	tx.keysChanged = true
	for _, statement := range []string{
		`UPDATE tenants SET name = NULL WHERE id = ?`, `UPDATE consumers SET name = NULL WHERE tenant_id = ?`, `DELETE FROM identity_providers WHERE tenant_id = ?`,
	} {
		if err := tx.exec(ctx, statement, tenant); err != nil {
			return err
		}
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
		tenants, err = tenantsWhere(ctx, q, s.Now(), `name > ? ORDER BY name LIMIT ?`, after, limit)
		return err
	})
	return tenants, err
}

// TenantName returns the id of the owner's tenant, which is empty once that has been deleted.
func (tx *Tx) TenantName(ctx context.Context) (name string, err error) {
	err = tx.get(ctx, &name, `SELECT coalesce(max(name), '') FROM tenants WHERE id = ?`, tx.scope.Tenant)
	return name, err
}

// TenantIsLive reports whether the owner's tenant has not been deleted.
func (tx *Tx) TenantIsLive(ctx context.Context) (bool, error) {
	name, err := tx.TenantName(ctx)
	return name != "", err
}
