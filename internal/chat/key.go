package chat

// KeyKind says whom a credential speaks for.
type KeyKind string

// The kinds of credential. A token is a short-lived user's key that is not listed.
const (
	KeyOperator KeyKind = "operator"
	KeyTenant   KeyKind = "tenant"
	KeyUser     KeyKind = "user"
	KeyToken    KeyKind = "token"
	// KeyJWT comes from a tenant's identity provider, and is never stored.
	KeyJWT KeyKind = "jwt"
)

// Key describes a credential. Only a hash of its secret is stored.
type Key struct {
	ID       string   `json:"id"`
	Kind     KeyKind  `json:"kind"`
	Name     string   `json:"name"`
	User     Nullable `json:"user"`
	ReadOnly bool     `json:"read_only"`
	// Hint is the start of the secret, to tell keys apart.
	Hint      string `json:"hint"`
	ExpiresAt Time   `json:"expires_at"`
	CreatedAt Time   `json:"created_at"`

	Row    int64    `json:"-"`
	Tenant TenantID `json:"-"`
	// Issuer is the row of the key that a token was made with, and ends with.
	Issuer int64 `json:"-"`
	// Rates are its tenant's.
	Rates Rates `json:"-"`
}
