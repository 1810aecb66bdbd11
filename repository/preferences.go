package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// Switches are what a tenant and its user let the workers do.
type Switches struct {
	chat.Preferences
	TenantExtracts, Titles bool
}

// Extracts reports whether both allow extraction.
func (s Switches) Extracts() bool { return s.Extract && s.TenantExtracts }

// Switches returns those of the transaction's user.
func (tx *Tx) Switches(ctx context.Context) (s Switches, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(&s.Extract, &s.TenantExtracts, &s.Titles) },
		`SELECT coalesce((SELECT learns FROM users WHERE id = ?), TRUE), learns, titles FROM tenants WHERE id = ?`, tx.user, tx.scope.Tenant)
	return s, err
}

// SavePreferences stores the user's own settings.
func (tx *Tx) SavePreferences(ctx context.Context, p chat.Preferences) error {
	return tx.exec(ctx, `UPDATE users SET learns = ? WHERE id = ?`, p.Extract, tx.user)
}
