package auth

import (
	"context"
	"crypto/rsa"
	"errors"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	maxJWTBytes  = 16 << 10
	maxAudiences = 20
	minRSABits   = 2048
	// clockSkew is how far ahead of this server's clock a provider's may be.
	clockSkew = time.Minute
)

// algorithms has no symmetric one: with those, whoever can check a token can also make one.
var algorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

func badJWT(format string, args ...any) error {
	return chat.Errorf(chat.CodeUnauthenticated, "the JWT "+format, args...)
}

// authenticateJWT accepts a token of a tenant's identity provider. Its keys
// come only from the address that the operator gave, never from the token.
func (s *Service) authenticateJWT(ctx context.Context, token string) (Caller, error) {
	if len(token) > maxJWTBytes {
		return Caller{}, badJWT("is longer than %d bytes; put fewer claims in it", maxJWTBytes)
	}
	signed, err := jose.ParseSignedCompact(token, algorithms)
	if err != nil {
		return Caller{}, badJWT("cannot be read, or its algorithm is not asymmetric; sign it with RS256, PS256, ES256 or EdDSA")
	}
	// Until the signature is checked, the claims only choose whose keys to check it with.
	payload := signed.UnsafePayloadWithoutVerification()
	var claims jwt.Claims
	if json.Unmarshal(payload, &claims) != nil || len(claims.Audience) > maxAudiences {
		return Caller{}, badJWT("has claims that cannot be read; check iss, aud, sub and exp")
	}
	provider, err := s.providerOf(ctx, &claims)
	if err != nil {
		return Caller{}, err
	}
	if err := s.verify(ctx, signed, provider.JWKSURL); err != nil {
		return Caller{}, err
	}
	if err := checkTimes(&claims, s.store.Now().Std()); err != nil {
		return Caller{}, err
	}
	var user chat.ID
	if user.UnmarshalJSON(chat.ObjectOf(payload).Get(provider.UserClaim)) != nil || checkHolder(string(user)) != nil {
		return Caller{}, badJWT(`has no usable user in its claim %q; that must be an id that does not start with "_" or "channel:"`, provider.UserClaim)
	}
	return Caller{chat.Key{Kind: chat.KeyJWT, Tenant: provider.Tenant, User: chat.Nullable(user), Rates: provider.Rates, ExpiresAt: chat.TimeOf(claims.Expiry.Time())}}, nil
}

func (s *Service) providerOf(ctx context.Context, claims *jwt.Claims) (repository.TrustedProvider, error) {
	isOdd := func(label string) bool { return chat.CheckID("", label) != nil }
	var found []repository.TrustedProvider
	if audiences := slices.DeleteFunc(claims.Audience, isOdd); len(audiences) > 0 && !isOdd(claims.Issuer) {
		var err error
		if found, err = s.store.ProvidersOf(ctx, claims.Issuer, audiences); err != nil {
			return repository.TrustedProvider{}, err
		}
	}
	if len(found) == 0 {
		return repository.TrustedProvider{}, badJWT("has an issuer and audience that no tenant trusts; have the operator add them to the tenant's identity_providers")
	}
	if slices.ContainsFunc(found, func(p repository.TrustedProvider) bool {
		return p.Tenant != found[0].Tenant || p.UserClaim != found[0].UserClaim
	}) {
		return repository.TrustedProvider{}, badJWT("has audiences that could mean different users; issue it for one")
	}
	return found[0], nil
}

func (s *Service) verify(ctx context.Context, signed *jose.JSONWebSignature, address string) error {
	header := signed.Signatures[0].Header
	verified, err := s.keySets.any(ctx, address, func(key jose.JSONWebKey) bool {
		rsaKey, isRSA := key.Key.(*rsa.PublicKey)
		if (header.KeyID != "" && key.KeyID != header.KeyID) || (key.Algorithm != "" && key.Algorithm != header.Algorithm) || (isRSA && rsaKey.N.BitLen() < minRSABits) {
			return false
		}
		_, err := signed.Verify(key.Key)
		return err == nil
	})
	switch {
	case errors.Is(err, errNoKeys):
		return chat.Errorf(chat.CodeUnavailable, "the identity provider's keys cannot be fetched; retry shortly, and see the server's log for the cause")
	case err == nil && !verified:
		return badJWT("is not signed by any of its issuer's keys; sign in again")
	}
	return err
}

func checkTimes(claims *jwt.Claims, now time.Time) error {
	switch {
	case claims.Expiry == nil:
		return badJWT("has no exp; a token must expire")
	case !now.Before(claims.Expiry.Time()):
		return badJWT("has expired; sign in again")
	case claims.NotBefore != nil && claims.NotBefore.Time().After(now.Add(clockSkew)):
		return badJWT("is not valid yet; check the clocks")
	}
	return nil
}
