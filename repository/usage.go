package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectUsers = `SELECT name AS id, conversations, messages, bytes, created_at, updated_at FROM users`

// Users returns up to limit of a tenant's users whose ids start with a prefix and sort after one.
func (tx *AdminTx) Users(ctx context.Context, tenant chat.TenantID, prefix, after string, limit int) (users []chat.User, err error) {
	var where conditions
	where.add(`tenant_id = ? AND name > ? AND state = 0`, tenant, after)
	where.addPrefix("name", prefix)
	err = tx.all(ctx, &users, selectUsers+where.String()+` ORDER BY name LIMIT ?`, append(where.args, limit)...)
	return users, err
}

// User returns one of a tenant's users.
func (tx *AdminTx) User(ctx context.Context, tenant chat.TenantID, id string) (user chat.User, err error) {
	if err = tx.get(ctx, &user, selectUsers+` WHERE tenant_id = ? AND name = ? AND state = 0`, tenant, id); isNoRows(err) {
		err = chat.Errorf(chat.CodeNotFound, "nothing has been written for the user %q; GET /v1/users lists those who have data", id)
	}
	return user, err
}

// UsageFilter selects a tenant's usage or, with User, one user's.
type UsageFilter struct {
	Tenant chat.TenantID
	User   string
	// First and Last are included.
	First, Last chat.Date
}

// Stored adds up what the selected users now hold.
func (tx *AdminTx) Stored(ctx context.Context, f UsageFilter) (stored chat.Stored, err error) {
	var where conditions
	where.add(`tenant_id = ?`, f.Tenant)
	where.addIf(f.User != "", `name = ?`, f.User)
	err = tx.get(ctx, &stored, `
		SELECT coalesce(sum(conversations), 0) AS conversations, coalesce(sum(messages), 0) AS messages, coalesce(sum(bytes), 0) AS bytes
		FROM users`+where.String(), where.args...)
	return stored, err
}

// Usage returns up to limit totals by day and model, in that order, from after a day and a model.
func (tx *AdminTx) Usage(ctx context.Context, f UsageFilter, day chat.Date, model string, limit int) (usage []chat.Usage, err error) {
	var where conditions
	where.add(`day BETWEEN ? AND ?`, f.First, f.Last)
	where.addIf(f.User == "", `tenant_id = ?`, f.Tenant)
	where.addIf(f.User != "", `user_id = (SELECT id FROM users WHERE tenant_id = ? AND name = ?)`, f.Tenant, f.User)
	where.add(`(day, model) > (?, ?)`, day, model)
	err = tx.all(ctx, &usage, `
		SELECT day, model, sum(messages) AS messages, sum(bytes) AS bytes,
			sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens, sum(total_tokens) AS total_tokens
		FROM daily_usage`+where.String()+` GROUP BY day, model ORDER BY day, model LIMIT ?`, append(where.args, limit)...)
	return usage, err
}
