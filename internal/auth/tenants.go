package auth

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// What a new server starts with.
const (
	DefaultTenant = "default"
	DefaultUser   = "me"
)

// NewTenant is a tenant with its first key.
type NewTenant struct {
	chat.Tenant
	Key string `json:"key"`
}

// CreateTenant adds a tenant.
func (s *Service) CreateTenant(ctx context.Context, retry *chat.Retry, id string, settings TenantPatch) (NewTenant, error) {
	if err := chat.CheckID("id", id); err != nil {
		return NewTenant{}, err
	}
	return repository.Administer(ctx, s.store, 0, retry, func(tx *repository.AdminTx) (NewTenant, error) {
		tenant, err := createTenant(ctx, tx, id)
		if err == nil {
			err = settings.apply(ctx, tx, &tenant.Tenant)
		}
		return tenant, err
	})
}

func createTenant(ctx context.Context, tx *repository.AdminTx, id string) (NewTenant, error) {
	if _, err := tx.Tenant(ctx, id); err == nil {
		return NewTenant{}, chat.FieldErrorf(chat.CodeConflict, "id", "the tenant %q exists already; choose another id", id)
	} else if !chat.IsNotFound(err) {
		return NewTenant{}, err
	}
	tenant, err := tx.InsertTenant(ctx, id)
	if err != nil {
		return NewTenant{}, err
	}
	key, err := issue(ctx, tx, chat.Key{Tenant: tenant.Row, Kind: chat.KeyTenant, Name: "first key"})
	return NewTenant{tenant, key.Secret}, err
}

// Tenants lists the tenants by id.
func (s *Service) Tenants(ctx context.Context, paging chat.Paging) (page chat.Page[chat.Tenant], err error) {
	const list = "tenants"
	var after string
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	tenants, err := s.store.Tenants(ctx, after, paging.Limit+1)
	return chat.PageOf(list, tenants, paging.Limit, func(t chat.Tenant) any { return t.ID }), err
}

// DeleteTenant revokes a tenant's credentials and frees its id at once. The
// sweeper then destroys its data.
func (s *Service) DeleteTenant(ctx context.Context, id string) error {
	tenant, err := s.Tenant(ctx, id)
	if err != nil {
		return err
	}
	// Under the tenant's own lock, no key can be made while its keys are being revoked.
	_, err = repository.Administer(ctx, s.store, tenant.Row, nil, func(tx *repository.AdminTx) (struct{}, error) {
		return struct{}{}, tx.HideTenant(ctx, tenant.Row)
	})
	return err
}

// Tenant returns a tenant by its id.
func (s *Service) Tenant(ctx context.Context, id string) (chat.Tenant, error) {
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.Tenant, error) { return tx.Tenant(ctx, id) })
}

// RecoverTenant issues a key for a tenant that has lost its own. It has no
// route: only someone who can start the server on its data may call it.
func (s *Service) RecoverTenant(ctx context.Context, id string) (Issued, error) {
	tenant, err := s.Tenant(ctx, id)
	if err != nil {
		return Issued{}, err
	}
	return s.CreateKey(ctx, Caller{chat.Key{Tenant: tenant.Row}}, nil, KeyDraft{Name: "recovery key"})
}

// FirstKeys are the secrets that a start generated. Each is empty on later starts.
type FirstKeys struct{ Operator, Tenant, User string }

// Bootstrap makes what a new server needs. Of several nodes that start
// together, one gets the keys.
func (s *Service) Bootstrap(ctx context.Context) (FirstKeys, error) {
	return repository.Administer(ctx, s.store, 0, nil, func(tx *repository.AdminTx) (keys FirstKeys, err error) {
		if keys.Operator, err = s.firstOperatorKey(ctx, tx); err != nil {
			return keys, err
		}
		if first, err := tx.FirstTime(ctx, "default tenant"); err != nil || !first {
			return keys, err
		}
		tenant, err := createTenant(ctx, tx, DefaultTenant)
		if err != nil {
			return keys, err
		}
		user, err := issue(ctx, tx, chat.Key{Tenant: tenant.Row, Kind: chat.KeyUser, User: DefaultUser, Name: "first key"})
		keys.Tenant, keys.User = tenant.Key, user.Secret
		return keys, err
	})
}

func (s *Service) firstOperatorKey(ctx context.Context, tx *repository.AdminTx) (string, error) {
	if s.operatorKey != "" {
		return "", nil
	}
	if first, err := tx.FirstTime(ctx, "operator key"); err != nil || !first {
		return "", err
	}
	key, err := issue(ctx, tx, chat.Key{Kind: chat.KeyOperator})
	return key.Secret, err
}
