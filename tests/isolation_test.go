package tests

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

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
	ana.Post(messages, object{"id": "first", "role": "user", "author": "bo", "content": secret, "model": secret}).Want(201)
	ana.Patch("/v1/state", object{"k": secret}).Want(200)
	ana.Patch(conversation+"/state", object{"k": secret}).Want(200)
	ana.Post("/v1/channels/drink/messages", object{"external_id": "1", "content": secret}).Want(201)
	app.Tenant(tenantID).Post("/v1/channels/"+secret+"/reset", nil).Want(200)
	ana.Post(messages, object{"id": "m", "role": "user", "status": "streaming", "content": secret, "attachments": []object{{"id": file}}}).Want(201)
	ana.Put(drink, object{"content": secret, "sources": []object{{"conversation_id": "c", "message_id": "m"}}}).Want(201)
	ana.Put("/v1/namespaces/prefs."+secret+"/entries/k", anEntry).Want(201)
	ana.Post(prefs+"/daily", object{"content": secret, "date": "2030-01-01"}).Want(201)
	decision := ana.Post(prefs+"/propose", object{"key": secret, "content": "about " + secret}).Want(200).Text("id")
	for _, id := range []string{"t", "u"} {
		ana.Post(prefs+"/tasks", object{"id": id, "title": secret}).Want(201)
	}
	briefing := ana.Post(prefs+"/briefing", `{"freeze":true}`).Want(200).Text("id")
	ana.Put("/v1/sync/links/"+secret, `{"holder":"x"}`).Want(201)
	app.Settle(tenantID)
	app.Tenant(tenantID).Put("/v1/consumers/"+secret, `{"from":"start","origins":["import"]}`).Want(201)
	return estate{ana, map[string]string{
		"users":         "channel:" + secret,
		"conversations": "c", "attachments": file, "signed": file, "files": file, "tenants": tenantID, "decisions": decision,
		"tasks": "t", "briefings": briefing,
		"imports": importFile(app, ana, "name="+secret, "[]").Text("id"),
		"keys":    app.Tenant(tenantID).Post("/v1/keys", object{"name": secret}).Want(201).Text("id"),
	}}
}

func (e estate) path(pattern string) string {
	if before, _, ok := strings.Cut(pattern, "/:id"); ok {
		pattern = strings.Replace(pattern, ":id", e.ids[path.Base(before)], 1)
	}
	return strings.NewReplacer(":item_id", "first", ":other", "u", ":message_id", "m", ":author", "bo", ":namespace", "prefs", ":name", secret, ":external_id", "1", ":key", "drink", ":date", "2030-01-01", ":file", "icon.svg").Replace(pattern)
}

// state is all that the owner, who has the tenant's key, can see. Every write also shows in the events.
func (e estate) state() (state string) {
	for _, path := range []string{"/v1/events", "/v1/conversations", messages, "/v1/attachments", "/v1/namespaces", prefs + "/entries", "/v1/imports",
		prefs + "/decisions", prefs + "/consolidations", "/v1/sync/links", "/v1/preferences",
		conversation + "/state", "/v1/keys", "/v1/settings", "/v1/channels", "/v1/consumers", "/v1/users/ana", "/v1/usage?user=ana"} {
		state += string(e.owner.Get(path).Want(200).Body)
	}
	return state + string(e.owner.Get(prefs+"/briefings/"+e.ids["briefings"]).Body)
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

// holdsNoText matches the lists of dates and counts. The tests of their features keep two users apart.
var holdsNoText = regexp.MustCompile(`/(daily|consolidations)$`)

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
		"another as owner": {token("di").Header("Hansard-User", "ana"), 403},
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
	if method != "GET" && method != "HEAD" && !regexp.MustCompile(`/(url|recall|context|suggest-key|items/search|store/namespaces|mcp)$`).MatchString(pattern) {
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

		before := estate.state()
		for who, v := range visitors {
			// An error may quote the visitor's own path.
			if reply := p.send(v.client, method, path); reply.Status != v.status || strings.Count(string(reply.Body), secret) > strings.Count(path, secret) {
				t.Errorf("%s must get %d and no secret: %s", who, v.status, reply)
			}
		}
		if estate.state() != before {
			t.Errorf("%s: a visitor changed what the owner has", route)
		}

		owner := map[audience]apptest.Client{anyone: estate.owner, operator: app.Operator(), tenant: app.Tenant(home), user: estate.owner}[p.audience]
		reply := p.send(owner, method, path).Want(p.owner)
		isList := (method == "GET" || pattern == "/v1/recall") && p.stranger == 200 && reply.Raw("data") != ""
		if (isList && !holdsNoText.MatchString(pattern)) || (strings.HasPrefix(pattern, "/langgraph") && p.owner == 200) {
			reply.Says(secret) // Or else its absence for strangers would prove nothing.
		}
	}
}

func (p probe) send(c apptest.Client, method, path string) apptest.Reply {
	if p.body == aForm {
		c = c.Header("Content-Type", "multipart/form-data; boundary=b")
	}
	return c.Do(method, path, p.body)
}

func TestNoToolReachesAnothersData(t *testing.T) {
	app, ana := start(t)
	offered := rpc(ana, "tools/list", `{}`).Texts("result.tools.#.name")
	equal(t, "the tools that have probes", slices.Sorted(maps.Keys(toolProbes)), slices.Sorted(slices.Values(offered)))
	for name, calls := range toolProbes {
		for i, p := range calls {
			home := fmt.Sprint(name, i)
			estate := newEstate(app, home)
			p.arguments = strings.Replace(p.arguments, "BRIEFING", estate.ids["briefings"], 1)
			readOnly := app.With(app.Tenant(home).Post("/v1/tokens", object{"user": "ana", "read_only": true}).Want(201).Text("token"))
			before := estate.state()
			for _, stranger := range []apptest.Client{app.As(home, "ben"), app.As("not "+home, "ana")} {
				if reply := callTool(stranger, name, p.arguments); strings.Contains(string(reply.Body), secret) || failed(reply) != p.strangerFails {
					t.Errorf("a stranger must get no secret from %s: %s", name, reply)
				}
			}
			if p.writes {
				callTool(readOnly, name, p.arguments).Says("read-only")
			}
			equal(t, name+": what the owner has is as it was", estate.state() == before, true)
			if !p.writes {
				callTool(readOnly, name, p.arguments).Says(secret)
			} else if reply := callTool(estate.owner, name, p.arguments); failed(reply) || estate.state() == before {
				t.Errorf("the owner's call must change something: %s", reply)
			}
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
		replies = append(replies, stranger.Post("/openai/v1/conversations/mine/items", `{"items":[{"role":"user","content":[{"type":"input_file","file_id":"`+file+`"}]}]}`).Want(200),
			stranger.Get(mine+"?format=openai"), stranger.Get("/openai/v1/files?order=asc&after="+file).Want(404))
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
