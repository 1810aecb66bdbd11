package repository

import (
	"context"
	"database/sql"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectKeys = `SELECT id, coalesce(tenant_id, 0), kind, name, label, user_name, read_only, hint, issuer_id, expires_at, created_at,
	coalesce((SELECT max_rate FROM tenants WHERE id = tenant_id), 0), coalesce((SELECT max_user_rate FROM tenants WHERE id = tenant_id), 0)
	FROM credentials`

// listedKeys selects a tenant's keys that have not expired. Tokens are not listed.
const listedKeys = selectKeys + ` WHERE tenant_id = ? AND kind IN ('tenant', 'user') AND expires_at NOT BETWEEN 1 AND ?`

func scanKey(rows *sql.Rows) (k chat.Key, err error) {
	err = rows.Scan(&k.Row, &k.Tenant, &k.Kind, &k.ID, &k.Name, &k.User, &k.ReadOnly, &k.Hint, &k.Issuer, &k.ExpiresAt, &k.CreatedAt,
		&k.Rates.Tenant, &k.Rates.User)
	return k, err
}

func (s *Store) keysWhere(ctx context.Context, query string, args ...any) (keys []chat.Key, err error) {
	err = s.query(ctx, func(q querier) error {
		keys, err = collect(ctx, q, scanKey, query, args...)
		return err
	})
	return keys, err
}

// KeyByHash returns the credential whose secret has a hash, even if it has expired.
func (s *Store) KeyByHash(ctx context.Context, hash [32]byte) (chat.Key, error) {
	key, generation, ok := s.keys.get(hash)
	if ok {
		return key, nil
	}
	found, err := s.keysWhere(ctx, selectKeys+` WHERE hash = ?`, hash[:])
	if key, err = first(found, err, func() error { return chat.Errorf(chat.CodeNotFound, "there is no such credential") }); err == nil {
		s.keys.add(hash, key, generation)
	}
	return key, err
}

// Keys returns up to limit of a tenant's keys after a row, oldest first; with
// a user, only that user's.
func (s *Store) Keys(ctx context.Context, tenant chat.TenantID, user string, after int64, limit int) ([]chat.Key, error) {
	return s.keysWhere(ctx, listedKeys+` AND (? = '' OR user_name = ?) AND id > ? ORDER BY id LIMIT ?`, tenant, s.Now(), user, user, after, limit)
}

// Key returns one of a tenant's keys.
func (tx *AdminTx) Key(ctx context.Context, tenant chat.TenantID, id string) (chat.Key, error) {
	found, err := collect(ctx, tx.querier, scanKey, listedKeys+` AND name = ?`, tenant, tx.now, id)
	return first(found, err, func() error {
		return chat.Errorf(chat.CodeNotFound, "there is no key %q; GET /v1/keys lists them", id)
	})
}

// KeyAt returns the credential in a row, unless it has been revoked.
func (tx *AdminTx) KeyAt(ctx context.Context, tenant chat.TenantID, row int64) (chat.Key, error) {
	found, err := collect(ctx, tx.querier, scanKey, selectKeys+` WHERE id = ? AND +tenant_id = ?`, row, tenant)
	return first(found, err, func() error { return chat.Errorf(chat.CodeUnauthenticated, "the key has been revoked") })
}

// CountLastingKeys counts the tenant keys that can write and do not expire.
func (tx *AdminTx) CountLastingKeys(ctx context.Context, tenant chat.TenantID) (count int, err error) {
	err = tx.get(ctx, &count, `SELECT count(*) FROM credentials WHERE tenant_id = ? AND kind = 'tenant' AND NOT read_only AND expires_at = 0`, tenant)
	return count, err
}

// InsertKey stores a credential under the hash of its secret, and sets its Row.
func (tx *AdminTx) InsertKey(ctx context.Context, k *chat.Key, hash [32]byte) error {
	k.CreatedAt = tx.now
	err := tx.get(ctx, &k.Row, `
		INSERT INTO credentials (tenant_id, kind, name, label, user_name, read_only, hash, hint, issuer_id, expires_at, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		sql.Null[int64]{V: int64(k.Tenant), Valid: k.Tenant != 0}, k.Kind, k.ID, k.Name, k.User, k.ReadOnly, hash[:], k.Hint, k.Issuer, k.ExpiresAt, k.CreatedAt)
	tx.mentions = append(tx.mentions, chat.RefOf(chat.KindKey, k.Row))
	return err
}

// EndKey makes a key, and the tokens made with it, stop working after a grace
// period, or with none at once.
func (tx *AdminTx) EndKey(ctx context.Context, k chat.Key, grace chat.Duration) error {
	tx.keysChanged = true
	const itAndItsTokens = `+tenant_id = ? AND (id = ? OR (issuer_id > 0 AND issuer_id = ?))`
	if grace > 0 {
		end := tx.now.Add(grace)
		return tx.exec(ctx, `UPDATE credentials SET expires_at = ? WHERE `+itAndItsTokens+` AND expires_at NOT BETWEEN 1 AND ?`,
			end, k.Tenant, k.Row, k.Row, end)
	}
	if err := voidReceipts(ctx, tx.querier, -int64(k.Tenant), chat.RefOf(chat.KindKey, k.Row).Only(), tx.now); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM credentials WHERE `+itAndItsTokens, k.Tenant, k.Row, k.Row)
}

// keyCache spares a request the lookup of its credential. It is right only
// where this process sees every revocation; elsewhere it is nil, and holds nothing.
type keyCache struct {
	mu   sync.Mutex
	keys *simplelru.LRU[[32]byte, chat.Key]
	// generation keeps a lookup that began before a revocation from being cached after it.
	generation int64
}

func newKeyCache() *keyCache {
	keys, _ := simplelru.NewLRU[[32]byte, chat.Key](10_000, nil) // It fails only for a size below 1.
	return &keyCache{keys: keys}
}

func (c *keyCache) get(hash [32]byte) (key chat.Key, generation int64, ok bool) {
	if c == nil {
		return key, 0, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	key, ok = c.keys.Get(hash)
	return key, c.generation, ok
}

func (c *keyCache) add(hash [32]byte, key chat.Key, generation int64) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if generation == c.generation {
		c.keys.Add(hash, key)
	}
}

func (c *keyCache) clear() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generation++
	c.keys.Purge()
}
