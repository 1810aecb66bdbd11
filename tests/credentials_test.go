package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestTheOperatorManagesTenants(t *testing.T) {
	app, _ := start(t)
	operator := app.Operator()
	operator.Post("/v1/tenants", `{"id":"acme"}`).Want(409)
	old := app.With(operator.Post("/v1/tenants", `{"id":"a/b"}`).Want(201).Text("key")).Header("Hansard-User", "ana")
	say(old, "c", "m", "hi")
	equal(t, "tenants", operator.Walk("/v1/tenants?limit=1", "id"), []string{"a/b", "acme"})

	operator.Delete("/v1/tenants/a%2Fb").Want(204)
	operator.Delete("/v1/tenants/a%2Fb").Want(404)
	successor := app.With(operator.Post("/v1/tenants", `{"id":"a/b"}`).Want(201).Text("key")).Header("Hansard-User", "ana")
	old.Get(conversation).Want(401)
	successor.Get(conversation).Want(404)
}

func TestATenantKeyMustNameItsUser(t *testing.T) {
	app, _ := start(t)
	app.Tenant("acme").Get("/v1/conversations").Refused(400, "Hansard-User")
	app.Tenant("acme").Header("Hansard-User", "100%").Get("/v1/conversations").Refused(400, "Hansard-User")
	app.Tenant("acme").Header("Hansard-User", "a%00b").Get("/v1/conversations").Refused(400, "Hansard-User")

	say(app.As("acme", "Zoë 李"), "c", "m", "hi")
	token := app.Tenant("acme").Post("/v1/tokens", `{"user":"Zoë 李"}`).Want(201).Text("token")
	app.With(token).Get(conversation).Want(200)
	app.As("acme", "zoë 李").Get(conversation).Want(404)
}

func TestATokenActsForOneUserForAWhile(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "hi")
	token := app.With(app.Tenant("acme").Post("/v1/tokens", `{"user":"ana","ttl":"10m"}`).Want(201).Has(`{"expires_at":"2030-03-01T12:10:00Z"}`).Text("token"))
	token.Header("Hansard-User", "ana").Get(conversation).Want(200)
	token.Header("Hansard-User", "ben").Get(conversation).Want(403)

	app.Restart()
	app.Advance(10*time.Minute - time.Second)
	token.Get(conversation).Want(200)
	app.Advance(time.Second)
	token.Get(conversation).Want(401)
}

func TestReservedUsersGetNoCredential(t *testing.T) {
	app, _ := start(t)
	for _, user := range []string{"_shared", "channel:telegram:1"} {
		app.Tenant("acme").Post("/v1/tokens", object{"user": user}).Refused(400, "user")
		app.Tenant("acme").Post("/v1/keys", object{"user": user}).Refused(400, "user")
	}
}

func TestARevokedKeyStopsAtOnceWithItsTokens(t *testing.T) {
	app, _ := start(t)
	tenant := app.Tenant("acme")
	second, personal := tenant.Post("/v1/keys", `{"name":"bot"}`).Want(201), tenant.Post("/v1/keys", `{"user":"ana"}`).Want(201)
	token := app.With(second.Text("key")).Post("/v1/tokens", `{"user":"ana"}`).Want(201).Text("token")
	tenant.Get("/v1/keys?user=ana").Lists("id", personal.Text("id"))
	equal(t, "keys", len(tenant.Walk("/v1/keys?limit=1", "id")), 3)

	for credential, id := range map[string]string{token: second.Text("id"), personal.Text("key"): personal.Text("id")} {
		app.With(credential).Get("/v1/conversations").Want(200)
		tenant.Delete("/v1/keys/" + id).Want(204)
		app.With(credential).Get("/v1/conversations").Want(401)
	}
	tenant.Delete("/v1/keys/" + tenant.Get("/v1/keys").Text("data.0.id")).Want(409)
}

func TestRotationOverlapsForItsGrace(t *testing.T) {
	app, _ := start(t)
	first := app.Tenant("acme").Post("/v1/keys", `{"name":"bot","read_only":true}`).Want(201)
	second := app.Tenant("acme").Post("/v1/keys/"+first.Text("id")+"/rotate", `{"grace":"1h"}`).Want(200).Has(`{"name":"bot","read_only":true}`)
	app.With(first.Text("key")).Get("/v1/status").Want(200)
	app.Advance(time.Hour)
	app.With(first.Text("key")).Get("/v1/status").Want(401)
	app.With(second.Text("key")).Get("/v1/status").Want(200)

	third := app.With(app.Tenant("acme").Post("/v1/keys/"+second.Text("id")+"/rotate", nil).Want(200).Text("key"))
	app.With(second.Text("key")).Get("/v1/status").Want(401)
	third.Get("/v1/status").Want(200)
}

func TestAKeyThatRotatesItselfCanAskAgainForItsSuccessor(t *testing.T) {
	app, _ := start(t)
	first := app.Tenant("acme").Post("/v1/keys", nil).Want(201)
	old, rotate := app.With(first.Text("key")).Header("Idempotency-Key", "k"), "/v1/keys/"+first.Text("id")+"/rotate"
	second := old.Post(rotate, nil).Want(200).Has(`{"expires_at":null}`)
	app.Advance(5*time.Minute - time.Second)
	equal(t, "the repeat's secret", old.Post(rotate, nil).Want(200).Text("key"), second.Text("key"))
	app.Advance(time.Second)
	old.Post(rotate, nil).Want(401)

	third := app.With(second.Text("key")).Post("/v1/keys/"+second.Text("id")+"/rotate", `{"grace":0}`).Want(200)
	app.With(second.Text("key")).Get("/v1/status").Want(401)

	fourth := app.With(third.Text("key")).Post("/v1/keys/"+third.Text("id")+"/rotate", nil).Want(200)
	app.With(fourth.Text("key")).Delete("/v1/keys/" + third.Text("id")).Want(204)
	app.With(third.Text("key")).Get("/v1/status").Want(401)
}

func TestNoSecretIsStoredOrListed(t *testing.T) {
	app, _ := start(t)
	retrying := app.Tenant("acme").Header("Idempotency-Key", "k")
	secrets := []string{
		apptest.OperatorKey,
		app.Operator().Header("Idempotency-Key", "k").Post("/v1/tenants", `{"id":"new"}`).Want(201).Text("key"),
		retrying.Post("/v1/keys", `{"user":"ana"}`).Want(201).Text("key"),
		app.Tenant("acme").Post("/v1/tokens", `{"user":"ana"}`).Want(201).Text("token"),
	}
	equal(t, "the retried key", retrying.Post("/v1/keys", `{"user":"ana"}`).Want(201).Text("key"), secrets[2])
	for _, secret := range secrets {
		equal(t, "places that hold "+secret, app.Traces(secret), nil)
		if list := app.Tenant("acme").Get("/v1/keys").Want(200); strings.Contains(string(list.Body), secret) {
			t.Errorf("a secret is listed: %s", list)
		}
	}
}

func TestCORSAdmitsOnlyTheGivenOrigins(t *testing.T) {
	app, ana := start(t)
	const allowed = "https://chat.example"
	equal(t, "by default", ana.Header("Origin", allowed).Get("/v1/conversations").Header.Get("Access-Control-Allow-Origin"), "")

	app.Restart(func(c *apptest.Config) { c.CORSOrigins = []string{allowed} })
	preflight := app.With("").Header("Origin", allowed).Header("Access-Control-Request-Method", "PATCH").
		Header("Access-Control-Request-Headers", "authorization,if-match").Do("OPTIONS", conversation, nil).Want(204).Header
	equal(t, "origin", preflight.Get("Access-Control-Allow-Origin"), allowed)
	equal(t, "headers", preflight.Get("Access-Control-Allow-Headers"), "authorization,if-match")
	equal(t, "PATCH is allowed", strings.Contains(preflight.Get("Access-Control-Allow-Methods"), "PATCH"), true)
	equal(t, "on an error", ana.Header("Origin", allowed).Get(conversation).Want(404).Header.Get("Access-Control-Allow-Origin"), allowed)
	equal(t, "another origin", ana.Header("Origin", "https://other.example").Get("/v1/conversations").Header.Get("Access-Control-Allow-Origin"), "")
}
