package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// A namespace that is being purged has no name, but its events still need one.
const selectNamespaces = `
	SELECT id, coalesce(name, former_name), default_ttl, max_entries, max_size_bytes, embedding_dim, half_life, forget_below,
		active_count, expired_count, deleted_count, active_bytes, created_at
	FROM namespaces`

func scanNamespace(rows *sql.Rows) (n chat.Namespace, err error) {
	err = rows.Scan(&n.Row, &n.ID, &n.DefaultTTL, &n.MaxEntries, &n.MaxSizeBytes, &n.EmbeddingDim, &n.HalfLife, &n.ForgetBelow,
		&n.Stats.Active, &n.Stats.Expired, &n.Stats.Deleted, &n.Stats.Bytes, &n.CreatedAt)
	return n, err
}

// Namespace returns a namespace.
func (tx *Tx) Namespace(ctx context.Context, id string) (chat.Namespace, error) {
	found, err := collect(ctx, tx.querier, scanNamespace, selectNamespaces+` WHERE user_id = ? AND name = ?`, tx.user, id)
	return first(found, err, func() error { return chat.NotFound("namespace", id) })
}

// Namespaces returns a page of namespaces by id; with a prefix, that one and those below it.
func (tx *Tx) Namespaces(ctx context.Context, prefix string, paging chat.Paging) (page chat.Page[chat.Namespace], err error) {
	const list = "namespaces"
	var after string
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	var where conditions
	where.add(`user_id = ? AND name > ?`, tx.user, after)
	if prefix != "" {
		where.addSubtree("name", prefix)
	}
	found, err := collect(ctx, tx.querier, scanNamespace, selectNamespaces+where.String()+` ORDER BY name LIMIT ?`, append(where.args, paging.Limit+1)...)
	return chat.PageOf(list, found, paging.Limit, func(n chat.Namespace) any { return n.ID }), err
}

// HiddenNamespaces returns the namespaces that were deleted and are not yet purged.
func (tx *Tx) HiddenNamespaces(ctx context.Context) ([]chat.Namespace, error) {
	return collect(ctx, tx.querier, scanNamespace, selectNamespaces+` WHERE user_id = ? AND name IS NULL`, tx.user)
}

// ForgettingNamespaces returns the namespaces that delete weak entries.
func (tx *Tx) ForgettingNamespaces(ctx context.Context) ([]chat.Namespace, error) {
	return collect(ctx, tx.querier, scanNamespace, selectNamespaces+` WHERE user_id = ? AND name IS NOT NULL AND forget_below > 0`, tx.user)
}

// NamespacesWithDimensions returns the namespaces that have an embedding_dim.
func (tx *Tx) NamespacesWithDimensions(ctx context.Context) ([]chat.Namespace, error) {
	return collect(ctx, tx.querier, scanNamespace, selectNamespaces+` WHERE user_id = ? AND name IS NOT NULL AND embedding_dim > 0 ORDER BY name`, tx.user)
}

// CountUnswept counts a namespace's entries that have expired but are still
// stored as active, and their bytes.
func (tx *Tx) CountUnswept(ctx context.Context, namespace int64) (count, bytes int64, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(&count, &bytes) }, `
		SELECT count(*), coalesce(sum(size), 0) FROM entries e INDEXED BY entries_due_by_namespace
		WHERE namespace_id = ? AND `+unswept+` AND user_id = ?`, namespace, tx.now, tx.user)
	return count, bytes, err
}

// SaveNamespace stores a namespace's settings, making it if need be, and sets its Row.
func (tx *Tx) SaveNamespace(ctx context.Context, n *chat.Namespace) error {
	return tx.get(ctx, &n.Row, `
		INSERT INTO namespaces (user_id, name, default_ttl, max_entries, max_size_bytes, embedding_dim, half_life, forget_below, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (user_id, name) DO UPDATE SET default_ttl = excluded.default_ttl, max_entries = excluded.max_entries,
			max_size_bytes = excluded.max_size_bytes, embedding_dim = excluded.embedding_dim,
			half_life = excluded.half_life, forget_below = excluded.forget_below
		RETURNING id`, tx.user, n.ID, n.DefaultTTL, n.MaxEntries, n.MaxSizeBytes, n.EmbeddingDim, n.HalfLife, n.ForgetBelow, n.CreatedAt)
}

// HideNamespace frees a namespace's id and puts its entries out of sight.
func (tx *Tx) HideNamespace(ctx context.Context, namespace int64) error {
	return tx.exec(ctx, `UPDATE namespaces SET former_name = name, name = NULL WHERE id = ? AND +user_id = ?`, namespace, tx.user)
}

// DropNamespace removes a hidden namespace whose entries are gone, in steps of limit decisions.
func (tx *Tx) DropNamespace(ctx context.Context, namespace int64, limit int) (done bool, err error) {
	dropped, err := tx.affect(ctx, `DELETE FROM decisions WHERE id IN (SELECT id FROM decisions WHERE namespace_id = ? AND +user_id = ? LIMIT ?)`, namespace, tx.user, limit)
	if err != nil || dropped == int64(limit) {
		return false, err
	}
	return true, tx.exec(ctx, `DELETE FROM namespaces WHERE id = ? AND +user_id = ?`, namespace, tx.user)
}

// tally adds an entry's stored state to its namespace's counters, or with
// sign -1 takes it away.
func (tx *Tx) tally(ctx context.Context, entry chat.Ref, sign int) error {
	return tx.exec(ctx, `
		UPDATE namespaces SET
			active_count = active_count + CASE e.status WHEN 'active' THEN ? ELSE 0 END,
			expired_count = expired_count + CASE e.status WHEN 'expired' THEN ? ELSE 0 END,
			deleted_count = deleted_count + CASE e.status WHEN 'deleted' THEN ? ELSE 0 END,
			active_bytes = active_bytes + CASE e.status WHEN 'active' THEN e.size * ? ELSE 0 END
		FROM entries e WHERE e.id = ? AND e.user_id = ? AND namespaces.id = e.namespace_id`, sign, sign, sign, sign, entry.Row(), tx.user)
}
