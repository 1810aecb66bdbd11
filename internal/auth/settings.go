package auth

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"net/url"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	maxProviders = 20
	maxURLBytes  = 2000
)

// Settings is what a tenant may change about itself, as a merge patch.
type Settings struct {
	UserLimits chat.Optional[AllowancePatch] `json:"user_limits"`
	Extract    chat.Optional[bool]           `json:"extract"`
	Titles     chat.Optional[bool]           `json:"titles"`
	Retention  chat.Optional[RetentionPatch] `json:"retention"`
}

// RetentionPatch is a merge patch of a chat.Retention.
type RetentionPatch struct {
	Conversations chat.Optional[chat.Duration] `json:"conversations"`
	Events        chat.Optional[chat.Duration] `json:"events"`
	Entries       chat.Optional[chat.Duration] `json:"entries"`
}

func patchRetention(r *chat.Retention, patch chat.Optional[RetentionPatch]) error {
	if patch.Null {
		*r = chat.Retention{Events: chat.EventRetention}
	}
	patch.Value.Conversations.Patch(&r.Conversations, 0)
	patch.Value.Entries.Patch(&r.Entries, 0)
	if patch.Value.Events.Patch(&r.Events, chat.EventRetention); r.Events == 0 {
		return chat.Invalid("retention.events", "must be above 0, or null for 30 days")
	}
	return nil
}

// TenantPatch is what the operator may change about a tenant.
type TenantPatch struct {
	Settings
	Limits            chat.Optional[AllowancePatch]          `json:"limits"`
	ModelBudget       chat.Optional[int64]                   `json:"model_tokens_per_day"`
	IdentityProviders chat.Optional[[]chat.IdentityProvider] `json:"identity_providers"`
}

// AllowancePatch is a merge patch of a chat.Allowance.
type AllowancePatch struct {
	RequestsPerMinute chat.Optional[int64] `json:"requests_per_minute"`
	StorageBytes      chat.Optional[int64] `json:"storage_bytes"`
}

func patchAllowance(a *chat.Allowance, patch chat.Optional[AllowancePatch]) error {
	if patch.Null {
		*a = chat.Allowance{}
	}
	return cmp.Or(
		patchCap("requests_per_minute", &a.RequestsPerMinute, patch.Value.RequestsPerMinute),
		patchCap("storage_bytes", &a.StorageBytes, patch.Value.StorageBytes),
	)
}

func patchCap(field string, limit *chat.Cap, patch chat.Optional[int64]) error {
	if patch.Given() && patch.Value < 1 {
		return chat.Invalid(field, "must be 1 or more, or null for no limit")
	}
	patch.Patch((*int64)(limit), 0)
	return nil
}

func (p TenantPatch) apply(ctx context.Context, tx *repository.AdminTx, t *chat.Tenant) error {
	err := cmp.Or(chat.Within("limits", patchAllowance(&t.Limits, p.Limits)), chat.Within("user_limits", patchAllowance(&t.UserLimits, p.UserLimits)),
		patchCap("model_tokens_per_day", &t.ModelBudget, p.ModelBudget), patchRetention(&t.Retention, p.Retention))
	p.Extract.Patch(&t.Extract, true)
	p.Titles.Patch(&t.Titles, true)
	if err == nil {
		err = tx.SaveLimits(ctx, *t)
	}
	if err != nil || !p.IdentityProviders.Set {
		return err
	}
	if t.IdentityProviders = p.IdentityProviders.Value; len(t.IdentityProviders) > maxProviders {
		return chat.TooLarge("identity_providers", int64(len(t.IdentityProviders)), maxProviders, "items")
	}
	for i := range t.IdentityProviders {
		if err := checkProvider(&t.IdentityProviders[i]); err != nil {
			return chat.Within(fmt.Sprintf("identity_providers[%d]", i), err)
		}
	}
	return tx.SaveIdentityProviders(ctx, *t)
}

func checkProvider(p *chat.IdentityProvider) error {
	p.UserClaim = cmp.Or(p.UserClaim, "sub")
	err := cmp.Or(chat.CheckID("issuer", p.Issuer), chat.CheckID("audience", p.Audience), chat.CheckID("user_claim", p.UserClaim))
	if err == nil && !isSafeToFetch(p.JWKSURL) {
		err = chat.Invalid("jwks_url", "must be an https address without a password; http will do only on this machine's loopback")
	}
	return err
}

// isSafeToFetch refuses an address from which a network could serve keys of its own.
func isSafeToFetch(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.User != nil || len(address) > maxURLBytes {
		return false
	}
	ip, _ := netip.ParseAddr(parsed.Hostname())
	return parsed.Scheme == "https" || (parsed.Scheme == "http" && (ip.IsLoopback() || parsed.Hostname() == "localhost"))
}

// TenantAt returns a tenant by its number.
func (s *Service) TenantAt(ctx context.Context, row chat.TenantID) (chat.Tenant, error) {
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.Tenant, error) { return tx.TenantAt(ctx, row) })
}

// PatchTenant changes a tenant's limits and identity providers, from the next request on.
func (s *Service) PatchTenant(ctx context.Context, row chat.TenantID, patch TenantPatch) (chat.Tenant, error) {
	return repository.Administer(ctx, s.store, row, nil, func(tx *repository.AdminTx) (chat.Tenant, error) {
		tenant, err := tx.TenantAt(ctx, row)
		if err == nil {
			err = patch.apply(ctx, tx, &tenant)
		}
		return tenant, err
	})
}
