package client

import (
	"context"
	"time"
)

// A Tenant is one application or customer. Its methods take the operator key.
type Tenant struct {
	ID string `json:"id"`
	// Key is given only when the tenant is created.
	Key    string    `json:"key,omitzero"`
	Limits Allowance `json:"limits"`
	// UserLimits are for each of its users.
	UserLimits Allowance `json:"user_limits"`
	// Extract and Titles say whether anything is learned from its conversations, and whether they are given titles.
	Extract   bool      `json:"extract"`
	Titles    bool      `json:"titles"`
	Retention Retention `json:"retention"`
	// ModelTokensPerDay is its budget at the chat model. 0 is no limit.
	ModelTokensPerDay int64              `json:"model_tokens_per_day,omitzero"`
	ModelTokensToday  int64              `json:"model_tokens_today"`
	IdentityProviders []IdentityProvider `json:"identity_providers"`
	CreatedAt         time.Time          `json:"created_at"`
}

// An IdentityProvider signs JWTs that a tenant's users may call with.
type IdentityProvider struct {
	Issuer   string `json:"issuer"`
	Audience string `json:"audience"`
	JWKSURL  string `json:"jwks_url"`
	// UserClaim is "sub" by default.
	UserClaim string `json:"user_claim,omitzero"`
}

// A TenantPatch changes the fields that it has.
type TenantPatch struct {
	SettingsPatch
	Limits            AllowancePatch               `json:"limits,omitzero"`
	ModelTokensPerDay Optional[int64]              `json:"model_tokens_per_day,omitzero"`
	IdentityProviders Optional[[]IdentityProvider] `json:"identity_providers,omitzero"`
}

// CreateTenant makes a tenant and its first key. The settings are a patch of the defaults.
func (c *Client) CreateTenant(ctx context.Context, id string, settings TenantPatch) (Tenant, error) {
	body := struct {
		ID string `json:"id"`
		TenantPatch
	}{id, settings}
	return call[Tenant](ctx, c, post("/v1/tenants").json(body))
}

// GetTenant returns a tenant.
func (c *Client) GetTenant(ctx context.Context, id string) (Tenant, error) {
	return call[Tenant](ctx, c, get("/v1/tenants/%s", id))
}

// ListTenants lists the tenants.
func (c *Client) ListTenants(options ListOptions) List[Tenant] {
	return list[Tenant](c, get("/v1/tenants").params(options))
}

// PatchTenant changes a tenant's limits and identity providers.
func (c *Client) PatchTenant(ctx context.Context, id string, changes TenantPatch) (Tenant, error) {
	return call[Tenant](ctx, c, patch("/v1/tenants/%s", id).json(changes))
}

// DeleteTenant destroys a tenant, and all that its users own.
func (c *Client) DeleteTenant(ctx context.Context, id string) error {
	return c.do(ctx, del("/v1/tenants/%s", id))
}
