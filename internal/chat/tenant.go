package chat

import "strconv"

// Tenant is one customer of a server, with its own keys and users.
type Tenant struct {
	ID string `json:"id"`
	// Limits holds for all its users together, and UserLimits for each.
	Limits            Allowance          `json:"limits"`
	UserLimits        Allowance          `json:"user_limits"`
	IdentityProviders []IdentityProvider `json:"identity_providers"`
	// Extract and Titles let the workers learn from its conversations, and name them.
	Extract   bool      `json:"extract"`
	Titles    bool      `json:"titles"`
	Retention Retention `json:"retention"`
	// ModelBudget is how many tokens a day its work may take of the chat model, and ModelTokens how many it has today.
	ModelBudget Cap      `json:"model_tokens_per_day"`
	ModelTokens int64    `json:"model_tokens_today"`
	CreatedAt   Time     `json:"created_at"`
	Row         TenantID `json:"-"`
}

// Retention says how long a tenant keeps idle conversations, events, and entries that expired or were deleted. Zero is for good.
type Retention struct {
	Conversations Duration `json:"conversations"`
	Events        Duration `json:"events"`
	Entries       Duration `json:"entries"`
}

// EventRetention is the default for events, which are never kept for good.
const EventRetention = 30 * Day

// Allowance is a rate limit and a storage quota.
type Allowance struct {
	RequestsPerMinute Cap `json:"requests_per_minute"`
	StorageBytes      Cap `json:"storage_bytes"`
}

// Cap is an upper bound. Zero is none, and is null in JSON.
type Cap int64

// MarshalJSON implements json.Marshaler.
func (c Cap) MarshalJSON() ([]byte, error) {
	if c == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(c), 10), nil
}

// Rates are the requests a minute that a tenant, and each of its users, may make.
type Rates struct{ Tenant, User Cap }

// IdentityProvider is an issuer of JWTs that a tenant's users sign in with.
type IdentityProvider struct {
	Issuer   string `json:"issuer"`
	Audience string `json:"audience"`
	JWKSURL  string `json:"jwks_url" db:"jwks_url"`
	// UserClaim names the claim that holds the user's id.
	UserClaim string `json:"user_claim" db:"user_claim"`
}
