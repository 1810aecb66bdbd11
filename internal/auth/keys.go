package auth

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	defaultTokenTTL = chat.Hour
	// ownGrace lets a key that rotates itself ask again if the reply, and so the new secret, is lost.
	ownGrace = 5 * chat.Minute
)

// KeyDraft asks for a tenant key or, with a user, for that user's key.
type KeyDraft struct {
	Name     string                 `json:"name"`
	User     chat.Optional[chat.ID] `json:"user"`
	ReadOnly bool                   `json:"read_only"`
	TTL      chat.Duration          `json:"ttl"`
}

// TokenDraft asks for a short-lived credential for one user.
type TokenDraft struct {
	User     chat.ID                      `json:"user"`
	ReadOnly bool                         `json:"read_only"`
	TTL      chat.Optional[chat.Duration] `json:"ttl"`
}

// CreateKey issues a key that lasts until it is revoked, or for its TTL.
func (s *Service) CreateKey(ctx context.Context, caller Caller, retry *chat.Retry, draft KeyDraft) (Issued, error) {
	key := chat.Key{Tenant: caller.Tenant, Kind: chat.KeyTenant, Name: draft.Name, ReadOnly: draft.ReadOnly}
	// A user that is null or empty by mistake must not yield a key to the whole tenant.
	if draft.User.Set {
		if err := checkHolder(string(draft.User.Value)); err != nil {
			return Issued{}, err
		}
		key.Kind, key.User = chat.KeyUser, chat.Nullable(draft.User.Value)
	}
	if err := chat.CheckLabel("name", draft.Name); err != nil {
		return Issued{}, err
	}
	return repository.Administer(ctx, s.store, caller.Tenant, retry, func(tx *repository.AdminTx) (Issued, error) {
		key.ExpiresAt = tx.Now().Deadline(draft.TTL)
		return issue(ctx, tx, key)
	})
}

// CreateToken issues a token, which never outlives the key that asked for it.
func (s *Service) CreateToken(ctx context.Context, caller Caller, retry *chat.Retry, draft TokenDraft) (Issued, error) {
	if err := checkHolder(string(draft.User)); err != nil {
		return Issued{}, err
	}
	if draft.TTL.Given() && draft.TTL.Value == 0 {
		return Issued{}, chat.Invalid("ttl", "must be above 0; for a credential that lasts, use POST /v1/keys")
	}
	return repository.Administer(ctx, s.store, caller.Tenant, retry, func(tx *repository.AdminTx) (Issued, error) {
		issuer, err := tx.KeyAt(ctx, caller.Tenant, caller.Row)
		if err != nil {
			return Issued{}, err
		}
		end := tx.Now().Add(cmp.Or(draft.TTL.Value, defaultTokenTTL))
		return issue(ctx, tx, chat.Key{
			Tenant: caller.Tenant, Kind: chat.KeyToken, User: chat.Nullable(draft.User), ReadOnly: draft.ReadOnly,
			Issuer: issuer.Row, ExpiresAt: min(end, cmp.Or(issuer.ExpiresAt, end)),
		})
	})
}

// Keys lists the tenant's keys, oldest first; with a user, only that user's.
func (s *Service) Keys(ctx context.Context, caller Caller, user string, paging chat.Paging) (page chat.Page[chat.Key], err error) {
	const list = "keys"
	var after int64
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	keys, err := s.store.Keys(ctx, caller.Tenant, user, after, paging.Limit+1)
	return chat.PageOf(list, keys, paging.Limit, func(k chat.Key) any { return k.Row }), err
}

// RotateKey issues a key like an old one, which goes on working for a grace period.
// Unless one is given, only the caller's own key has any.
func (s *Service) RotateKey(ctx context.Context, caller Caller, retry *chat.Retry, id string, grace chat.Optional[chat.Duration]) (Issued, error) {
	return repository.Administer(ctx, s.store, caller.Tenant, retry, func(tx *repository.AdminTx) (Issued, error) {
		old, err := tx.Key(ctx, caller.Tenant, id)
		if err != nil {
			return Issued{}, err
		}
		if !grace.Given() && old.Row == caller.Row {
			grace = chat.Some(ownGrace)
		}
		if err := tx.EndKey(ctx, old, grace.Value); err != nil {
			return Issued{}, err
		}
		return issue(ctx, tx, old)
	})
}

// RevokeKey ends a key and its tokens at once. It refuses to lock a tenant out.
func (s *Service) RevokeKey(ctx context.Context, caller Caller, id string) error {
	_, err := repository.Administer(ctx, s.store, caller.Tenant, nil, func(tx *repository.AdminTx) (none struct{}, err error) {
		key, err := tx.Key(ctx, caller.Tenant, id)
		if err != nil {
			return none, err
		}
		if err := tx.EndKey(ctx, key, 0); err != nil {
			return none, err
		}
		if key.Kind != chat.KeyTenant || key.ReadOnly || key.ExpiresAt != 0 {
			return none, nil
		}
		left, err := tx.CountLastingKeys(ctx, caller.Tenant)
		if err == nil && left == 0 {
			err = chat.Errorf(chat.CodeConflict, "this is the tenant's last key that can write and does not expire; rotate it, or make another first")
		}
		return none, err
	})
	return err
}
