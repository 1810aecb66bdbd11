package tests

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/hansard-db/hansard/internal/apptest"
)

const issuer = "https://id.example"

// provider is an identity provider of the test's own.
type provider struct {
	*httptest.Server
	t       *testing.T
	app     *apptest.App
	serve   atomic.Pointer[http.HandlerFunc]
	fetches atomic.Int64
}

// startProvider has the tenant "acme" trust a provider, which publishes the returned key.
func startProvider(t *testing.T) (*provider, jose.JSONWebKey) {
	app, ana := start(t)
	say(ana, "c", "m", "x")
	p := &provider{t: t, app: app}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.fetches.Add(1)
		(*p.serve.Load())(w, r)
	}))
	t.Cleanup(p.Close)
	key := newKey(t, "first", jose.ES256)
	p.publish(key)
	p.trust("acme", "chat").Want(200)
	return p, key
}

func newKey(t *testing.T, id string, algorithm jose.SignatureAlgorithm) jose.JSONWebKey {
	key, err := jose.JSONWebKey{KeyID: id, Algorithm: string(algorithm)}, error(nil)
	switch algorithm {
	case jose.ES256:
		key.Key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	case jose.EdDSA:
		_, key.Key, err = ed25519.GenerateKey(rand.Reader)
	default:
		key.Key, err = rsa.GenerateKey(rand.Reader, 2048)
	}
	apptest.Must(t, err)
	return key
}

func (p *provider) trust(tenant, audience string) apptest.Reply {
	p.app.Tenant(tenant)
	return p.app.Operator().Patch("/v1/tenants/"+tenant, object{"identity_providers": []object{{"issuer": issuer, "audience": audience, "jwks_url": p.URL}}})
}

func (p *provider) answer(with http.HandlerFunc) { p.serve.Store(&with) }

func (p *provider) publish(keys ...jose.JSONWebKey) {
	set := []any{object{"kty": "of a kind not yet invented"}}
	for _, key := range keys {
		set = append(set, key.Public())
	}
	p.answer(func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(object{"keys": set}) })
}

// token signs ana's claims, with some changed. A nil value removes its claim.
func (p *provider) token(key jose.JSONWebKey, changed object) string {
	claims := object{"iss": issuer, "aud": "chat", "sub": "ana", "exp": p.app.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changed)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(key.Algorithm), Key: key}, nil)
	apptest.Must(p.t, err)
	token, err := jwt.Signed(signer).Claims(claims).Serialize()
	apptest.Must(p.t, err)
	return token
}

func (p *provider) read(key jose.JSONWebKey, changed object) apptest.Reply {
	return p.app.With(p.token(key, changed)).Get(conversation)
}

func TestAJWTActsForItsSubjectAlone(t *testing.T) {
	p, key := startProvider(t)
	keys := []jose.JSONWebKey{key, newKey(t, "rsa", jose.RS256), newKey(t, "", jose.EdDSA)}
	p.publish(keys...)
	for _, key := range keys {
		p.read(key, object{"aud": []string{"unrelated", "chat"}}).Want(200)
	}
	equal(t, "fetches", p.fetches.Load(), 1)
	p.read(key, object{"sub": "ben"}).Want(404)

	ana := p.app.With(p.token(key, nil))
	ana.Header("Hansard-User", "ben").Get(conversation).Want(403)
	ana.Post("/v1/tokens", `{"user":"ben"}`).Want(403)
	p.app.With("").Follow("/v1/events?access_token=" + p.token(key, nil)).Next("")

	p.app.Operator().Patch("/v1/tenants/acme", `{"identity_providers":null}`).Want(200)
	ana.Get(conversation).Want(401)
}

func TestAJWTThatIsWrongInAnyWayIsRefused(t *testing.T) {
	p, key := startProvider(t)
	now := p.app.Now().Unix()
	for _, changed := range []object{
		{"exp": now}, {"exp": nil}, {"exp": "never"}, {"nbf": now + 600}, {"iss": issuer + "/"}, {"iss": "\x00"}, {"aud": "other"}, {"aud": nil},
		{"sub": nil}, {"sub": ""}, {"sub": "_shared"}, {"sub": "channel:x"}, {"sub": "a\x00"},
	} {
		p.read(key, changed).Want(401)
	}
	p.read(newKey(t, "first", jose.ES256), nil).Want(401)
	p.read(jose.JSONWebKey{KeyID: "first", Algorithm: "HS256", Key: make([]byte, 32)}, nil).Want(401)

	anas, bens := strings.Split(p.token(key, nil), "."), strings.Split(p.token(key, object{"sub": "ben"}), ".")
	unsigned := base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`))
	for _, token := range []string{bens[0] + "." + anas[1] + "." + bens[2], unsigned + "." + anas[1] + ".", "a.b.c"} {
		p.app.With(token).Get(conversation).Want(401)
	}
	p.read(key, nil).Want(200)
}

func TestAnIssuerAndAudienceNameOneTenant(t *testing.T) {
	p, key := startProvider(t)
	p.trust("other", "chat").Refused(409, "identity_providers[0]")
	p.trust("other", "theirs").Want(200)
	p.read(key, object{"aud": "theirs"}).Want(404)
	p.read(key, object{"aud": []string{"chat", "theirs"}}).Want(401)

	set := func(fields object) apptest.Reply {
		maps.Copy(fields, object{"issuer": issuer, "audience": "chat"})
		return p.app.Operator().Patch("/v1/tenants/acme", object{"identity_providers": []object{fields}})
	}
	for _, address := range []string{"", "http://id.example/keys", "file:///keys.json", "https://user:password@id.example/"} {
		set(object{"jwks_url": address}).Refused(400, "identity_providers[0].jwks_url")
	}
	set(object{"jwks_url": p.URL, "user_claim": "email"}).Want(200)
	p.read(key, object{"sub": "1234", "email": "ana"}).Want(200)

	p.app.Operator().Delete("/v1/tenants/acme").Want(204)
	p.read(key, object{"email": "ana"}).Want(401)
}

func TestKeysRotateAndStrangersCannotMakeItFetch(t *testing.T) {
	p, old := startProvider(t)
	p.read(old, nil).Want(200)
	fresh := newKey(t, "second", jose.ES256)
	p.publish(old, fresh)
	p.read(fresh, nil).Want(200)

	stranger := newKey(t, "made up", jose.ES256)
	for range 20 {
		p.read(stranger, nil).Want(401)
	}
	equal(t, "fetches", p.fetches.Load(), 3)

	p.publish(fresh)
	p.app.Advance(10 * time.Minute)
	p.read(old, nil).Want(401)
	p.read(fresh, nil).Want(200)
}

func TestKeysAreFetchedWithinLimitsAndOutlastAnOutage(t *testing.T) {
	p, key := startProvider(t)
	good := *p.serve.Load()
	for _, bad := range []http.HandlerFunc{
		func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/moved" {
				good(w, r)
			} else {
				http.Redirect(w, r, "/moved", http.StatusFound)
			}
		},
		func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write([]byte(strings.Repeat(" ", 1<<20)))
			good(w, r)
		},
		func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) },
	} {
		p.answer(bad)
		p.app.Advance(time.Minute)
		p.read(key, nil).Want(503)
	}
	p.answer(good)
	p.app.Advance(time.Minute)
	p.read(key, nil).Want(200)

	p.answer(http.NotFound)
	p.app.Advance(23 * time.Hour)
	p.read(key, nil).Want(200)
	p.app.Advance(time.Hour)
	p.read(key, nil).Want(503)
}
