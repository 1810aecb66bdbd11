// Package auth knows who is calling, and manages tenants and their credentials.
package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Service authenticates callers and issues credentials.
type Service struct {
	store *repository.Store
	// operatorKey, if configured, replaces the one that was generated.
	operatorKey string
	keySets     *keySets
	buckets     *buckets
}

// New returns the service. An empty operatorKey means the generated one.
func New(store *repository.Store, operatorKey string) *Service {
	return &Service{store: store, operatorKey: operatorKey, keySets: newKeySets(store.Now), buckets: newBuckets()}
}

// Caller is an authenticated credential.
type Caller struct{ chat.Key }

// Issued is a new credential with its secret, which is shown only this once.
type Issued struct {
	chat.Key
	Secret string `json:"key"`
}

var secretPrefixes = map[chat.KeyKind]string{
	chat.KeyOperator: "hsd_op_", chat.KeyTenant: "hsd_tk_", chat.KeyUser: "hsd_uk_", chat.KeyToken: "hsd_ut_",
}

// hashOf needs no salt or stretching: a generated secret has 130 random bits.
func hashOf(secret string) [32]byte { return sha256.Sum256([]byte(secret)) }

// Authenticate returns who a secret speaks for.
func (s *Service) Authenticate(ctx context.Context, secret string) (Caller, error) {
	hash := hashOf(secret)
	if s.operatorKey != "" {
		if configured := hashOf(s.operatorKey); subtle.ConstantTimeCompare(hash[:], configured[:]) == 1 {
			return Caller{chat.Key{Kind: chat.KeyOperator}}, nil
		}
	}
	if strings.Count(secret, ".") == 2 {
		return s.authenticateJWT(ctx, secret)
	}
	key, err := s.store.KeyByHash(ctx, hash)
	switch {
	case chat.IsNotFound(err), err == nil && key.Kind == chat.KeyOperator && s.operatorKey != "":
		return Caller{}, chat.Errorf(chat.CodeUnauthenticated, "the credential is unknown or has been revoked; check it, or make a new one")
	case err != nil:
		return Caller{}, err
	case key.ExpiresAt.Passed(s.store.Now()):
		return Caller{}, chat.Errorf(chat.CodeUnauthenticated, "the credential has expired; make a new one")
	}
	return Caller{key}, nil
}

// Scope returns whose data the caller acts on. named is the user that the
// request names, if it names one.
func (c Caller) Scope(named string) (chat.Scope, error) {
	own := string(c.User)
	switch {
	case c.Kind == chat.KeyOperator:
		return chat.Scope{}, chat.Errorf(chat.CodeForbidden, "the operator key reads no content; use a tenant's or a user's key")
	case c.Kind == chat.KeyTenant && named == "":
		return chat.Scope{}, chat.Invalid("Hansard-User", `is missing; a tenant key must name the user it acts for in this header. `+
			`For a client that cannot send it, make a user's key: POST /v1/keys {"user": "NAME"}`)
	case c.Kind == chat.KeyTenant:
		return chat.Scope{Tenant: c.Tenant, User: named}, CheckUser("Hansard-User", named)
	case named != "" && named != own:
		return chat.Scope{}, chat.FieldErrorf(chat.CodeForbidden, "Hansard-User", "names another user than this credential's; leave the header out")
	}
	return chat.Scope{Tenant: c.Tenant, User: own}, nil
}

// CheckUser accepts a user's id. A channel's own user has a prefix on top of a whole key.
func CheckUser(field, user string) error {
	if key, ok := strings.CutPrefix(user, chat.ChannelUserPrefix); ok {
		return chat.CheckLabel(field, key)
	}
	return chat.CheckID(field, user)
}

// checkHolder accepts a user who may hold a credential.
func checkHolder(user string) error {
	if strings.HasPrefix(user, "_") || strings.HasPrefix(user, chat.ChannelUserPrefix) {
		return chat.Invalid("user", `ids that start with "_" or "channel:" are reserved; act for %q with a tenant key`, chat.Excerpt(user))
	}
	return chat.CheckID("user", user)
}

func issue(ctx context.Context, tx *repository.AdminTx, key chat.Key) (Issued, error) {
	prefix := secretPrefixes[key.Kind]
	secret := prefix + strings.ToLower(rand.Text())
	key.ID, key.Hint = chat.NewID("key"), secret[:len(prefix)+3]
	err := tx.InsertKey(ctx, &key, hashOf(secret))
	return Issued{key, secret}, err
}
