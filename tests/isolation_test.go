package tests

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// audience is whom a route serves.
type audience int

const (
	anyone audience = iota
	operator
	tenant
	user
)

// A probe is a request for one route, aimed at what the owner has.
type probe struct {
	audience    audience
	query, body string
	// owner is the status for the owner, and stranger the status for another
	// of the same audience, whose reply must also hold nothing of the owner's.
	owner, stranger int
}

const (
	aMessage = `{"role":"user","content":"x"}`
	anEntry  = `{"content":"x"}`
)

var probes = map[string]probe{
	"GET /":               {anyone, "", "", 200, 200},
	"GET /assets/:file":   {anyone, "", "", 200, 200},
	"GET /openapi.yaml":   {anyone, "", "", 200, 200},
	"GET /healthz":        {anyone, "", "", 200, 200},
	"HEAD /healthz":       {anyone, "", "", 200, 200},
	"HEAD /readyz":        {anyone, "", "", 200, 200},
	"GET /readyz":         {anyone, "", "", 200, 200},
	"GET /v1/signed/:id":  {anyone, "", "", 401, 401},
	"HEAD /v1/signed/:id": {anyone, "", "", 401, 401},

	"POST /v1/tenants":       {operator, "", `{"id":"new"}`, 201, 0},
	"GET /v1/tenants":        {operator, "", "", 200, 0},
	"DELETE /v1/tenants/:id": {operator, "", "", 204, 0},

	"POST /v1/keys":            {tenant, "", `{"user":"ana"}`, 201, 201},
	"GET /v1/keys":             {tenant, "", "", 200, 200},
	"DELETE /v1/keys/:id":      {tenant, "", "", 204, 404},
	"POST /v1/keys/:id/rotate": {tenant, "", "", 200, 404},
	"POST /v1/tokens":          {tenant, "", `{"user":"ana"}`, 201, 201},
	"GET /v1/status":           {tenant, "", "", 200, 200},

	"POST /v1/conversations":       {user, "", `{"id":"c"}`, 200, 201},
	"GET /v1/conversations":        {user, "", "", 200, 200},
	"GET /v1/conversations/:id":    {user, "", "", 200, 404},
	"PATCH /v1/conversations/:id":  {user, "", `{"title":"x"}`, 200, 404},
	"DELETE /v1/conversations/:id": {user, "", "", 204, 404},

	"POST /v1/conversations/:id/messages":                      {user, "", aMessage, 201, 404},
	"GET /v1/conversations/:id/messages":                       {user, "", "", 200, 404},
	"POST /v1/conversations/:id/messages/delete":               {user, "", `{"ids":["m"]}`, 204, 404},
	"GET /v1/conversations/:id/messages/:message_id":           {user, "", "", 200, 404},
	"PUT /v1/conversations/:id/messages/:message_id":           {user, "?create=true", aMessage, 200, 201},
	"PATCH /v1/conversations/:id/messages/:message_id":         {user, "", aMessage, 200, 404},
	"DELETE /v1/conversations/:id/messages/:message_id":        {user, "", "", 204, 404},
	"GET /v1/conversations/:id/messages/:message_id/revisions": {user, "", "", 200, 404},

	"POST /v1/attachments":             {user, "", secret, 201, 201},
	"GET /v1/attachments":              {user, "", "", 200, 200},
	"GET /v1/attachments/:id":          {user, "", "", 200, 404},
	"DELETE /v1/attachments/:id":       {user, "", "", 204, 404},
	"GET /v1/attachments/:id/content":  {user, "", "", 200, 404},
	"HEAD /v1/attachments/:id/content": {user, "", "", 200, 404},
	"POST /v1/attachments/:id/url":     {user, "", "", 200, 404},

	"GET /v1/namespaces":               {user, "", "", 200, 200},
	"GET /v1/namespaces/:namespace":    {user, "", "", 200, 404},
	"PUT /v1/namespaces/:namespace":    {user, "", `{"max_entries":9}`, 200, 201},
	"PATCH /v1/namespaces/:namespace":  {user, "", `{"max_entries":9}`, 200, 404},
	"DELETE /v1/namespaces/:namespace": {user, "", "", 204, 404},

	"POST /v1/namespaces/:namespace/entries":              {user, "", anEntry, 201, 201},
	"GET /v1/namespaces/:namespace/entries":               {user, "?descendants=true&status=all", "", 200, 200},
	"GET /v1/namespaces/:namespace/entries/:key":          {user, "", "", 200, 404},
	"PUT /v1/namespaces/:namespace/entries/:key":          {user, "", anEntry, 200, 201},
	"PATCH /v1/namespaces/:namespace/entries/:key":        {user, "", anEntry, 200, 404},
	"DELETE /v1/namespaces/:namespace/entries/:key":       {user, "?purge=true", "", 204, 404},
	"GET /v1/namespaces/:namespace/entries/:key/versions": {user, "", "", 200, 404},
	"POST /v1/namespaces/:namespace/entries/:key/revert":  {user, "", `{"version":1}`, 200, 404},
	"GET /v1/entries": {user, "?conversation_id=c", "", 200, 200},

	"GET /v1/search": {user, "?q=zqx", "", 200, 200},
	"GET /v1/events": {user, "", "", 200, 200},

	"POST /v1/imports":    {user, "", "[]", 202, 202},
	"GET /v1/imports":     {user, "", "", 200, 200},
	"GET /v1/imports/:id": {user, "", "", 200, 404},
}

// estate is one of everything, owned by ana in a tenant. Each thing holds the secret.
type estate struct {
	owner apptest.Client
	// ids holds what fills a path's ":id", by the segment before it.
	ids map[string]string
}

func newEstate(app *apptest.App, tenantID string) estate {
	ana := app.As(tenantID, "ana")
	file := upload(ana, "name="+secret, secret)
	ana.Post("/v1/conversations", object{"id": "c", "title": secret}).Want(201)
	ana.Post(messages, object{"id": "m", "role": "user", "content": secret, "attachments": []object{{"id": file}}}).Want(201)
	ana.Put(drink, object{"content": secret, "sources": []object{{"conversation_id": "c", "message_id": "m"}}}).Want(201)
	ana.Put("/v1/namespaces/prefs."+secret+"/entries/k", anEntry).Want(201)
	return estate{ana, map[string]string{
		"conversations": "c", "attachments": file, "signed": file, "tenants": tenantID,
		"imports": importFile(app, ana, "name="+secret, "[]").Text("id"),
		"keys":    app.Tenant(tenantID).Post("/v1/keys", object{"name": secret}).Want(201).Text("id"),
	}}
}

func (e estate) path(pattern string) string {
	if segments := strings.Split(pattern, "/"); len(segments) > 2 {
		pattern = strings.Replace(pattern, ":id", e.ids[segments[2]], 1)
	}
	return strings.NewReplacer(":message_id", "m", ":namespace", "prefs", ":key", "drink", ":file", "style.css").Replace(pattern)
}

// state is all that the owner can see. Every write also shows in the events.
func (e estate) state(tenantKey apptest.Client) (state string) {
	for _, path := range []string{"/v1/events", "/v1/conversations", messages, "/v1/attachments", "/v1/namespaces", prefs + "/entries", "/v1/imports"} {
		state += string(e.owner.Get(path).Want(200).Body)
	}
	return state + string(tenantKey.Get("/v1/keys").Want(200).Body)
}

func TestEveryRouteHasAProbeAndAReference(t *testing.T) {
	app, _ := start(t)
	var documented []string
	for path, item := range apptest.Reference().Paths.Map() {
		for method := range item.Operations() {
			documented = append(documented, method+" "+regexp.MustCompile(`\{(\w+)\}`).ReplaceAllString(path, ":$1"))
		}
	}
	for name, listed := range map[string][]string{"the probes": slices.Collect(maps.Keys(probes)), "openapi.yaml": documented} {
		for _, route := range slices.Concat(app.Routes, listed) {
			if served, known := slices.Contains(app.Routes, route), slices.Contains(listed, route); served != known {
				t.Errorf("%s: served is %v, and listed in %s is %v", route, served, name, known)
			}
		}
	}
}

// A visitor is someone other than the owner, and the status that it must get.
type visitor struct {
	client apptest.Client
	status int
}

func visitorsOf(app *apptest.App, home, method, pattern string, p probe) map[string]visitor {
	issue := func(path, field string, body object) apptest.Client {
		return app.With(app.Tenant(home).Post(path, body).Want(201).Text(field))
	}
	token := func(name string) apptest.Client { return issue("/v1/tokens", "token", object{"user": name}) }
	if p.audience == anyone {
		return map[string]visitor{"no credential": {app.With(""), p.stranger}, "another user": {token("ben"), p.stranger}}
	}
	visitors := map[string]visitor{
		"no credential":    {app.With("").Header("Hansard-User", "ana"), 401},
		"a made-up key":    {app.With("hsd_tk_"+strings.Repeat("a", 43)).Header("Hansard-User", "ana"), 401},
		"another as owner": {token("ben").Header("Hansard-User", "ana"), 403},
	}
	if p.audience != user {
		visitors["the owner's token"] = visitor{token("ana"), 403}
	}
	if p.audience == operator {
		visitors["the tenant"] = visitor{app.Tenant(home), 403}
		return visitors
	}
	visitors["the operator"] = visitor{app.Operator().Header("Hansard-User", "ana"), 403}
	visitors["the same id in another tenant"] = visitor{app.As("not "+home, "ana"), p.stranger}
	if p.audience == user {
		visitors["another user"] = visitor{app.As(home, "ben"), p.stranger}
		visitors["another user's token"] = visitor{token("cy"), p.stranger}
	}
	if method != "GET" && method != "HEAD" && !strings.HasSuffix(pattern, "/url") {
		visitors["a read-only key"] = visitor{issue("/v1/keys", "key", object{"read_only": true}).Header("Hansard-User", "ana"), 403}
		visitors["a read-only token"] = visitor{issue("/v1/tokens", "token", object{"user": "ana", "read_only": true}), 403}
	}
	return visitors
}

func TestNoRouteReachesAnothersData(t *testing.T) {
	app, _ := start(t)
	for i, route := range slices.Sorted(maps.Keys(probes)) {
		p, home := probes[route], fmt.Sprint("tenant", i)
		method, pattern, _ := strings.Cut(route, " ")
		estate := newEstate(app, home)
		path, visitors := estate.path(pattern)+p.query, visitorsOf(app, home, method, pattern, p)

		before := estate.state(app.Tenant(home))
		for who, v := range visitors {
			if reply := v.client.Do(method, path, p.body); reply.Status != v.status || strings.Contains(string(reply.Body), secret) {
				t.Errorf("%s must get %d and no secret: %s", who, v.status, reply)
			}
		}
		if estate.state(app.Tenant(home)) != before {
			t.Errorf("%s: a visitor changed what the owner has", route)
		}

		owner := map[audience]apptest.Client{anyone: estate.owner, operator: app.Operator(), tenant: app.Tenant(home), user: estate.owner}[p.audience]
		reply := owner.Do(method, path, p.body).Want(p.owner)
		if isList := method == "GET" && p.stranger == 200 && reply.Raw("data") != ""; isList {
			reply.Says(secret) // Or else its absence for strangers would prove nothing.
		}
	}
}

func TestNoBodyOrCursorReachesAnothersData(t *testing.T) {
	app, ana := start(t)
	file := newEstate(app, "acme").ids["attachments"]
	say(ana, "c", "m2", secret)
	for _, stranger := range []apptest.Client{app.As("acme", "ben"), app.As("other", "ana")} {
		say(stranger, "mine", "own", "x")
		const mine = "/v1/conversations/mine/messages"
		attach(stranger, "mine", file).Want(422)
		stranger.Post(mine, `{"role":"user","content":"x","parent_id":"m"}`).Want(422)
		stranger.Put(drink, `{"content":"x","sources":[{"conversation_id":"c","message_id":"m"}]}`).Want(422)
		replies := []apptest.Reply{stranger.Post(mine, `{"role":"user","parts":[{"type":"file","url":"attachment:`+file+`"}]}`)}
		for from, to := range map[string]string{messages + "?": mine + "?", "/v1/search?q=zqx&": "/v1/search?q=zqx&", "/v1/events?": "/v1/events?"} {
			replies = append(replies, stranger.Get(to+"cursor="+ana.Get(from+"limit=1").Want(200).Text("next_cursor")))
		}
		for _, reply := range replies {
			if strings.Contains(string(reply.Body), secret) {
				t.Errorf("a secret leaked: %s", reply)
			}
		}
	}
}
