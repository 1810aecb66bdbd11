package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// SyncLinks returns all the user's links, by name. A lease that has run out is not shown.
func (tx *Tx) SyncLinks(ctx context.Context) ([]chat.SyncLink, error) {
	return collect(ctx, tx.querier, func(rows *sql.Rows) (l chat.SyncLink, err error) {
		err = rows.Scan(&l.Name, (*string)(&l.Holder), &l.LeasedUntil, &l.UpdatedAt, (*[]byte)(&l.State))
		if l.LastEvent = tx.lastEvent; l.LeasedUntil <= tx.now {
			l.Holder, l.LeasedUntil = "", 0
		}
		return l, err
	}, `SELECT name, holder, leased_until, updated_at, state FROM sync_links WHERE user_id = ? ORDER BY name`, tx.user)
}

// SaveSyncLink stores a link, making it if need be.
func (tx *Tx) SaveSyncLink(ctx context.Context, l *chat.SyncLink) error {
	return tx.exec(ctx, `INSERT INTO sync_links (user_id, name, holder, leased_until, updated_at, state) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (user_id, name) DO UPDATE SET holder = excluded.holder, leased_until = excluded.leased_until, updated_at = excluded.updated_at, state = excluded.state`,
		tx.user, l.Name, string(l.Holder), l.LeasedUntil, l.UpdatedAt, blob(l.State))
}

// DeleteSyncLink destroys a link.
func (tx *Tx) DeleteSyncLink(ctx context.Context, name string) error {
	deleted, err := tx.affect(ctx, `DELETE FROM sync_links WHERE user_id = ? AND name = ?`, tx.user, name)
	if tx.noteResidue(); err == nil && deleted == 0 {
		return chat.NotFound("link", name)
	}
	return err
}

// NamesAfter returns up to limit entries, of any status, or tasks, in a namespace and those below it, from after one of them.
func (tx *Tx) NamesAfter(ctx context.Context, kind chat.Kind, namespace string, after chat.EntryRef, limit int) (names []chat.EntryRef, err error) {
	table := map[chat.Kind]string{chat.KindEntry: "entries", chat.KindTask: "tasks"}[kind]
	var where conditions
	where.add(`user_id = ? AND name >= ? AND EXISTS (SELECT 1 FROM `+table+` WHERE namespace_id = namespaces.id)`, tx.user, after.Namespace)
	where.addSubtree("name", namespace)
	homes, err := collect(ctx, tx.querier, scanNamespace, selectNamespaces+where.String()+` ORDER BY name LIMIT ?`, append(where.args, limit+1)...)
	for i := 0; err == nil && i < len(homes) && len(names) < limit; i++ {
		var keys []string
		if homes[i].ID != after.Namespace {
			after.Key = ""
		}
		err = tx.all(ctx, &keys, `SELECT name FROM `+table+` WHERE namespace_id = ? AND name > ? AND +user_id = ? ORDER BY name LIMIT ?`, homes[i].Row, after.Key, tx.user, limit-len(names))
		for _, key := range keys {
			names = append(names, chat.EntryRef{Namespace: homes[i].ID, Key: key})
		}
	}
	return names, err
}
