package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// purgeStep is how many rows one transaction of a purge deletes.
const purgeStep = 500

// DropExpired deletes the credentials and idempotency records whose time is over.
func (s *Store) DropExpired(ctx context.Context) error {
	// A credential stays a day longer, so that its holder is told why it stopped working.
	for table, before := range map[string]chat.Time{"credentials": s.Now().Add(-chat.Day), "receipts": s.Now()} {
		for {
			var rows []int64
			err := s.query(ctx, func(q querier) error {
				return q.all(ctx, &rows, `SELECT id FROM `+table+` WHERE expires_at > 0 AND expires_at <= ? LIMIT ?`, before, purgeStep)
			})
			if err != nil {
				return err
			}
			if len(rows) == 0 {
				break
			}
			err = s.write(ctx, func(q querier) error {
				return q.exec(ctx, `DELETE FROM `+table+` WHERE id IN (?*) AND +expires_at <= ?`, rows, before)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func scanScope(rows *sql.Rows) (scope chat.Scope, err error) {
	err = rows.Scan(&scope.Tenant, &scope.User)
	return scope, err
}

// ErasedUsers returns up to limit of the rows that own what erased users had.
func (s *Store) ErasedUsers(ctx context.Context, limit int) (scopes []chat.Scope, err error) {
	err = s.query(ctx, func(q querier) error {
		scopes, err = collect(ctx, q, scanScope, `SELECT tenant_id, name FROM users WHERE state = 2 LIMIT ?`, limit)
		return err
	})
	return scopes, err
}

// UsersOfDeletedTenants returns up to limit users who are still to be purged.
// It removes each deleted tenant that has none left.
func (s *Store) UsersOfDeletedTenants(ctx context.Context, limit int) (scopes []chat.Scope, err error) {
	var tenants []int64
	err = s.read(ctx, func(q querier) error {
		if err := q.all(ctx, &tenants, `SELECT id FROM tenants WHERE name IS NULL`); err != nil || len(tenants) == 0 {
			return err
		}
		scopes, err = collect(ctx, q, scanScope, `SELECT tenant_id, name FROM users WHERE tenant_id IN (?*) LIMIT ?`, tenants, limit)
		return err
	})
	if err != nil || len(tenants) == 0 || len(scopes) > 0 {
		return scopes, err
	}
	return nil, s.write(ctx, func(q querier) error {
		return q.exec(ctx, `DELETE FROM tenants WHERE id IN (?*)
			AND NOT EXISTS (SELECT 1 FROM users WHERE tenant_id = tenants.id) AND NOT EXISTS (SELECT 1 FROM consumers WHERE tenant_id = tenants.id)`, tenants)
	})
}

// ownedRows lists where a user's rows are, children before their parents. Each
// query finds the keys of a table's rows, given the user.
var ownedRows = []struct{ table, key, find string }{
	{"author_erasures", "id", `SELECT id FROM author_erasures WHERE user_id = ?`},
	{"imports", "id", `SELECT id FROM imports WHERE user_id = ?`},
	{"entries", "id", `SELECT e.id FROM namespaces n JOIN entries e ON e.namespace_id = n.id WHERE n.user_id = ?`},
	{"tasks", "id", `SELECT t.id FROM namespaces n JOIN tasks t ON t.namespace_id = n.id WHERE n.user_id = ?`},
	{"briefings", "id", `SELECT b.id FROM namespaces n JOIN briefings b ON b.namespace_id = n.id WHERE n.user_id = ?`},
	{"graves", "(user_id, hash)", `SELECT user_id, hash FROM graves WHERE user_id = ?`},
	{"sync_links", "id", `SELECT id FROM sync_links WHERE user_id = ?`},
	{"decisions", "id", `SELECT d.id FROM namespaces n JOIN decisions d ON d.namespace_id = n.id WHERE n.user_id = ?`},
	{"namespaces", "id", `SELECT id FROM namespaces WHERE user_id = ?`},
	{"attachments", "id", `SELECT id FROM attachments WHERE user_id = ?`},
	{"blob_holds", "id", `SELECT id FROM blob_holds WHERE user_id = ?`},
	{"index_pages", "id", `SELECT p.id FROM index_segments s JOIN index_pages p ON p.id BETWEEN s.id << 20 AND (s.id << 20) + 1048575 WHERE s.user_id = ?`},
	{"index_segments", "id", `SELECT id FROM index_segments WHERE user_id = ?`},
	{"index_tails", "user_id", `SELECT user_id FROM index_tails WHERE user_id = ?`},
	{"vectors", "id", `SELECT id FROM vectors WHERE user_id = ?`},
	{"vector_states", "user_id", `SELECT user_id FROM vector_states WHERE user_id = ?`},
	{"receipts", "id", `SELECT id FROM receipts WHERE owner = ?`},
	{"events", "(user_id, seq)", `SELECT user_id, seq FROM events WHERE user_id = ?`},
	{"cursors", "user_id", `SELECT user_id FROM cursors WHERE user_id = ?`},
	{"consumer_cursors", "user_id", `SELECT user_id FROM consumer_cursors WHERE user_id = ?`},
	{"deliveries", "id", `SELECT id FROM deliveries WHERE user_id = ?`},
	{"daily_usage", "(user_id, day, model)", `SELECT user_id, day, model FROM daily_usage WHERE user_id = ?`},
	{"states", "id", `SELECT id FROM states WHERE user_id = ?`},
	{"channel_marks", "id", `SELECT m.id FROM channels c JOIN channel_marks m ON m.channel_id = c.id WHERE c.user_id = ?`},
	{"channels", "id", `SELECT id FROM channels WHERE user_id = ?`},
}

// PurgeUser destroys one step's worth of what a user owns, and with the last
// step the user. While blobsLeft, the files of GivenUpBlobs must be removed
// before it can go on.
func (tx *Tx) PurgeUser(ctx context.Context) (done, blobsLeft bool, err error) {
	tx.noteResidue()
	defer func() { tx.ledger = ledger{} }() // It is no longer counted.
	for _, owned := range ownedRows {
		deleted, err := tx.affect(ctx, `DELETE FROM `+owned.table+` WHERE `+owned.key+` IN (`+owned.find+` LIMIT ?)`, tx.user, purgeStep)
		if err != nil || deleted == purgeStep {
			return false, false, err
		}
	}
	if done, err := tx.purgeConversations(ctx); err != nil || !done {
		return false, false, err
	}
	if blobs, err := tx.affect(ctx, `UPDATE blobs SET sha256 = NULL WHERE id IN (SELECT id FROM blobs WHERE user_id = ? LIMIT ?)`, tx.user, purgeStep); err != nil || blobs > 0 {
		return false, true, err
	}
	return true, false, tx.exec(ctx, `DELETE FROM users WHERE id = ?`, tx.user)
}

func (tx *Tx) purgeConversations(ctx context.Context) (done bool, err error) {
	const conversationsPerStep = 20
	var rows []int64
	if err := tx.all(ctx, &rows, `SELECT id FROM conversations WHERE user_id = ? LIMIT ?`, tx.user, conversationsPerStep); err != nil {
		return false, err
	}
	budget := purgeStep
	for _, row := range rows {
		whole := chat.ConversationRef(row).Whole()
		nodes, err := tx.NewestNodes(ctx, whole, budget)
		if err != nil {
			return false, err
		}
		if len(nodes) > 0 {
			if err := tx.DeleteMessages(ctx, chat.Span{First: nodes[len(nodes)-1].Ref, Last: whole.Last}); err != nil {
				return false, err
			}
		}
		if budget -= len(nodes); budget == 0 {
			return false, nil
		}
		if done, err := tx.DropConversation(ctx, whole.First, purgeStep); err != nil || !done {
			return false, err
		}
	}
	return len(rows) < conversationsPerStep, nil
}
