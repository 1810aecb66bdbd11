package tests

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

type refusal struct {
	request, body string
	status        int
	field         string
}

// wantRefusals also checks that none of the requests stored anything.
func wantRefusals(t *testing.T, refusals []refusal, options ...apptest.Option) {
	app, _ := start(t, options...)
	estate := newEstate(app, "acme")
	blobs := func() []string {
		return slices.DeleteFunc(app.Files(), func(path string) bool { return !strings.Contains(path, "blobs") })
	}
	app.Settle()
	state, files := estate.state(), blobs()
	for _, r := range refusals {
		method, path, _ := strings.Cut(r.request, " ")
		estate.owner.Do(method, path, r.body).Refused(r.status, r.field)
	}
	equal(t, "what is stored is as it was", estate.state() == state, true)
	equal(t, "files", blobs(), files)
}

const (
	postMessage      = "POST " + create
	postConversation = "POST /v1/conversations"
	putEntry         = "PUT " + drink
)

func TestBadJSONIsRefused(t *testing.T) {
	var refusals []refusal
	for _, request := range []string{postMessage, postConversation, putEntry, "PATCH " + conversation, "PUT " + prefs, "POST /v1/keys"} {
		for _, body := range []string{`{`, `[]`, `"text"`, `null`, `{} {}`, `{,}`, `{'a':1}`, "\xff\xfe{\x00}\x00", `role=user`} {
			refusals = append(refusals, refusal{request, body, 400, "body"})
		}
	}
	wantRefusals(t, append(refusals,
		refusal{postMessage, "{\"role\":\"user\",\"content\":\"caf\xe9\"}", 400, "body"},
		refusal{postMessage, `{"role":"user","content":"a","content":"b"}`, 400, "content"},
		refusal{postMessage, `{"role":"user","content":"a","metadata":{"n":NaN}}`, 400, "metadata.n"},
	))
}

func TestWrongValuesAreRefusedByName(t *testing.T) {
	var refusals []refusal
	add := func(request, prefix string, fields map[string][]string) {
		for field, values := range fields {
			name, _, _ := strings.Cut(strings.ReplaceAll(field, "[", "."), ".")
			for _, value := range values {
				refusals = append(refusals, refusal{request, `{` + prefix + `"` + name + `":` + value + `}`, 400, field})
			}
		}
	}
	ids := []string{`""`, `"."`, `".."`, `"a\nb"`, `"\u0000"`, `1.5`, `true`, `{}`}
	ttls := []string{`"soon"`, `-1`, `"-1h"`, `true`, `1e300`, `"NaN"`}
	add(postConversation, "", map[string][]string{
		"id": ids, "ttl": ttls, "title": {`1`, `[]`}, "metadata": {`[]`, `"x"`}, "pinned": {`"yes"`, `1`}, "namespace": {`"a..b"`, `".a"`, `5`}, "titel": {`"x"`},
	})
	add("PATCH "+conversation, "", map[string][]string{"ttl": ttls, "archived": {`"no"`}, "leaf_id": {`[]`}, "id": {`"other"`}})
	add(postMessage, `"content":"x",`, map[string][]string{"role": {`"wizard"`, `1`, `null`, `""`}})
	add(postMessage, `"role":"user",`, map[string][]string{"content": {`1`, `{}`, `true`}, "parts": {`"x"`, `{}`}})
	add(postMessage, `"role":"user","content":"x",`, map[string][]string{
		"id": ids, "author": {`[]`}, "created_at": {`"yesterday"`, `1700000000000`, `true`}, "metadata": {`1`}, "status": {`"odd"`}, "activate": {`"no"`},
		"stats": {`[]`}, "stats.input_tokens": {`{"input_tokens":"3"}`}, "tool_calls": {`{}`}, "tool_calls[0]": {`[1]`}, "parent_id": {`[]`}, "model": {`1`},
		"attachments": {`"x"`}, "attachments[0]": {`[1]`}, "attachments[0].data": {`[{}]`, `[{"data":"%%%"}]`},
	})
	add(postMessage, "", map[string][]string{
		"messages": {`[]`, `{}`}, "messages[1]": {`[` + aMessage + `,1]`}, "messages[1].role": {`[{"role":"user","attachments":[{"data":"aGk="}]},{"role":"x"}]`},
	})
	add(putEntry, "", map[string][]string{"content": {`1`, `null`, `{}`}})
	add(putEntry, `"content":"x",`, map[string][]string{
		"ttl": ttls, "importance": {`2`, `-0.1`, `"high"`}, "confidence": {`1.1`}, "tags": {`"a"`}, "tags[1]": {`["a",1]`}, "content_type": {`"html"`},
		"sources[0].message_id": {`[{"conversation_id":"c"}]`}, "embedding": {`"x"`}, "embedding[0]": {`["x"]`, `[1e99]`}, "colour": {`"red"`},
	})
	add("PUT "+prefs, "", map[string][]string{"max_entries": {`-1`, `1.5`, `"9"`, `1e30`}, "default_ttl": ttls, "forget_below": {`2`}, "embedding_dim": {`-1`}})
	add("POST "+drink+"/revert", "", map[string][]string{"version": {`"one"`, `0`, `null`}})
	add("POST "+messages+"/delete", "", map[string][]string{"ids": {`"m"`, `null`}, "ids[1]": {`["m",""]`}})
	add("POST /v1/tokens", "", map[string][]string{"user": append(ids, `null`)})
	wantRefusals(t, append(refusals, refusal{putEntry, `{"content":"{","content_type":"json"}`, 400, "content"}))
}

func TestBadParametersAreRefusedByName(t *testing.T) {
	refusals := []refusal{
		{"GET /v1/search", "", 400, "q"}, {"GET /v1/entries", "", 400, "conversation_id"}, {"GET /v1/conversations/a%00b", "", 400, "id"},
		{"GET /v1/conversations/%ff", "", 400, "id"}, {"PUT /v1/namespaces/a..b", "", 400, "namespace"}, {"DELETE " + conversation + "?keep_entrys=true", "", 400, "keep_entrys"},
		{"GET /v1/nothing", "", 404, ""}, {"PUT /v1/conversations", "", 405, ""},
	}
	for path, parameters := range map[string]string{
		"/v1/conversations?": "archived=maybe namespace=a..b limit=0 limit=1001 limit=x sort=title",
		messages + "?":       "role=x branch=some from=middle view=tiny leaf=%00 around=%ff",
		"/v1/attachments?":   "type=x since=soon conversation_id=%00",
		prefs + "/entries?":  "status=x as_of=x until=1e99 descendants=x kind=%00 key_prefix=%ff tag=%00",
		drink + "?":          "version=0 version=x",
		"/v1/search?q=x&":    "in=x min_score=2 min_importance=NaN since=x namespaces=a..b",
		"/v1/events?":        "after=-1 after=99999999999999999999",
	} {
		for parameter := range strings.FieldsSeq(parameters) {
			name, _, _ := strings.Cut(parameter, "=")
			refusals = append(refusals, refusal{"GET " + path + parameter, "", 400, name})
		}
	}
	for _, list := range []string{"/v1/conversations?", messages + "?", messages + "/m/revisions?", "/v1/attachments?", "/v1/namespaces?",
		prefs + "/entries?", drink + "/versions?", "/v1/search?q=x&", "/v1/events?", "/v1/imports?", "/v1/keys?"} {
		refusals = append(refusals, refusal{"GET " + list + "cursor=nonsense!", "", 400, "cursor"})
	}
	wantRefusals(t, refusals)
}

func TestWhatIsPastADefaultLimitIsRefusedByName(t *testing.T) {
	text := func(n int) string { return `"` + strings.Repeat("x", n) + `"` }
	nested := func(depth int) string { return strings.Repeat(`{"a":`, depth) + `1` + strings.Repeat(`}`, depth) }
	wantRefusals(t, []refusal{
		{postMessage, `{"role":"user","content":` + text(4<<20+1) + `}`, 413, "content"},
		{postMessage, `{"role":"user","parts":[{"type":"text","text":` + text(4<<20+1) + `}]}`, 413, "content"},
		{"PATCH " + messages + "/m", `{"content":` + text(4<<20+1) + `}`, 413, "content"},
		{postMessage, `{"role":"user","content":` + text(32<<20) + `}`, 413, "body"},
		{postMessage, `{"role":"user","content":"x","metadata":{"a":` + text(4<<20) + `}}`, 413, "metadata"},
		{postConversation, `{"metadata":{"a":` + text(256<<10) + `}}`, 413, "metadata"},
		{postMessage, `{"role":"user","content":"x","metadata":` + nested(128) + `}`, 413, "metadata"},
		{postMessage, `{"role":"user","content":"x","metadata":` + nested(1_000_000) + `}`, 413, "metadata"},
		{postMessage, `{"messages":[` + strings.Repeat(aMessage+",", 1000) + aMessage + `]}`, 413, "messages"},
		{"POST " + messages + "/delete", `{"ids":[` + strings.Repeat(`"m",`, 1000) + `"m"]}`, 413, "ids"},
		{putEntry, `{"content":` + text(256<<10+1) + `}`, 413, "content"},
		{postConversation, `{"title":` + text(8<<10+1) + `}`, 413, "title"},
		{postConversation, `{"id":` + text(257) + `}`, 400, "id"},
		{"GET /v1/search?q=" + strings.Repeat("x", 8<<10+1), "", 413, "q"},
		{"GET /v1/conversations?q=" + strings.Repeat("x", 8<<10+1), "", 413, "q"},
	})
}

func TestWhatIsAtADefaultLimitIsStored(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	equal(t, "a message", len(say(ana, "c", "m", strings.Repeat("x", 4<<20)).Text("content")), 4<<20)
	ana.Put(drink, object{"content": strings.Repeat("x", 256<<10)}).Want(201)
	ana.Post("/v1/conversations/d/messages?create=true", numbered(1000, func(int) string { return "x" })).Want(201)
	ana.Post("/v1/conversations", `{"metadata":`+strings.Repeat(`{"a":`, 127)+`1`+strings.Repeat(`}`, 128)).Want(201)
}

func TestAFilePastTheLimitIsRefusedHoweverItComes(t *testing.T) {
	big := strings.Repeat("eHh4", 400)
	wantRefusals(t, []refusal{
		{"POST /v1/attachments", big, 413, "file"},
		{postMessage, `{"role":"user","attachments":[{"data":"aGk="},{"data":"` + big + `"}]}`, 413, "attachments[1]"},
		{postMessage, `{"role":"user","parts":[{"type":"file","url":"data:text/plain;base64,` + big + `"}]}`, 413, "parts[0].url"},
	}, func(c *apptest.Config) { c.Limits.AttachmentBytes = 1000 })
}

func TestABodyAnnouncedTooLargeIsRefusedUnread(t *testing.T) {
	app, _ := start(t)
	key := app.Tenant("acme").Post("/v1/keys", `{"user":"ana"}`).Want(201).Text("key")
	for _, path := range []string{create, "/v1/attachments", "/v1/imports"} {
		connection, err := net.Dial("tcp", strings.TrimPrefix(app.URL, "http://"))
		apptest.Must(t, err)
		_, _ = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n", path, key, int64(1)<<40)
		response, err := http.ReadResponse(bufio.NewReader(connection), nil)
		apptest.Must(t, err)
		equal(t, path, response.StatusCode, 413)
		_, _ = connection.Close(), response.Body.Close()
	}
}

// The client fails a test on any 500, so this one only needs to send.
func TestNoValueInAnyDocumentedPlaceFailsTheServer(t *testing.T) {
	app, _ := start(t)
	odd := []string{`null`, `""`, `"\u0000"`, `"\ud800"`, `-1`, `1e300`, `99999999999999999999`, `true`, `[]`, `[null]`, `[[]]`, `[{}]`, `{}`, `{"\u0000":null}`}
	oddInURL := []string{"%00", "%ff", "%25", "-1", "9223372036854775807", "AAAAAAAAAAAAAAAAAAAAAA", "_w", "0001-01-01", "a,,b"}
	sent := 0
	for i, route := range slices.Sorted(maps.Keys(probes)) {
		p := probes[route]
		if p.audience < tenant {
			continue
		}
		method, pattern, _ := strings.Cut(route, " ")
		estate := newEstate(app, fmt.Sprint(i))
		fields, parameters := apptest.Inputs(method, pattern)
		for _, name := range fields {
			for _, value := range odd {
				estate.owner.Do(method, estate.path(pattern), withField(p.body, name, value))
				sent++
			}
		}
		for _, name := range parameters {
			for _, value := range oddInURL {
				path := estate.path(pattern) + "?" + name + "=" + value
				if p.query != "" && !strings.Contains(p.query, name+"=") {
					path += "&" + p.query[1:]
				}
				estate.owner.Do(method, path, p.body)
			}
		}
	}
	equal(t, "the reference yields over a thousand bodies", sent > 1000, true)
	app.Settle()
}

// withField sets one field of a flat JSON object to some JSON, which need not be valid.
func withField(body, name, value string) string {
	fields := slices.DeleteFunc(strings.Split(strings.Trim(body, "{}"), ","), func(field string) bool {
		return field == "" || strings.HasPrefix(field, `"`+name+`"`)
	})
	return "{" + strings.Join(append(fields, `"`+name+`":`+value), ",") + "}"
}
