package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAMessageComesBackWithEveryField(t *testing.T) {
	_, ana := start(t)
	const fields = `"id":"m","role":"assistant","author":"bot","content":"hi","provider":"acme","model":"m-1","external_id":"77","reply_to":"76",
		"stats":{"input_tokens":3,"output_tokens":4,"latency_ms":1.5},"metadata":{"k":[1]},"feedback":{"rating":1}`
	const want = `{` + fields + `,"conversation_id":"c","seq":1,"parent_id":null,"sibling_ids":["m"],"status":"complete","revision":1,
		"extra":{"refusal":null,"x":{"y":1}},"created_at":"2020-01-01T08:00:00.25Z"}`
	ana.Post(messages, `{"role":"user","content":"hi"}`).Want(404)
	ana.Post(create, `{`+fields+`,"refusal":null,"x":{"y":1},"created_at":"2020-01-01T10:00:00.25+02:00"}`).Want(201).Has(want)
	ana.Get(messages + "/m").Want(200).Has(want)
	ana.Get(messages).Want(200).Has(`{"data":[` + want + `]}`)
	ana.Get(conversation).Want(200).Has(`{"leaf_id":"m","message_count":1,"preview":"hi"}`)
}

func TestTimesAreReadInEveryForm(t *testing.T) {
	_, ana := start(t)
	for given, want := range map[any]string{
		"2021-05-06": "2021-05-06T00:00:00Z", 1620259200: "2021-05-06T00:00:00Z", 1620259200.5: "2021-05-06T00:00:00.5Z",
		"2021-05-06T00:00:00-07:00": "2021-05-06T07:00:00Z", "1960-01-01T00:00:00Z": "1960-01-01T00:00:00Z", 0: "1970-01-01T00:00:00Z",
	} {
		equal(t, fmt.Sprint(given), ana.Post(create, object{"role": "user", "content": "x", "created_at": given}).Want(201).Text("created_at"), want)
	}
}

func TestTheServersOrderDecidesNotIDsOrTimes(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"messages":[
		{"id":"z","role":"user","content":"1","created_at":100},
		{"id":"a","role":"user","content":"2","created_at":100},
		{"id":"m","role":"user","content":"3","created_at":100},
		{"id":"old","role":"user","content":"4","created_at":1}]}`).Want(201)
	equal(t, "forward", ana.Walk(messages+"?limit=1&from=start", "id"), []string{"z", "a", "m", "old"})
	equal(t, "back", ana.Walk(messages+"?limit=1", "id"), []string{"old", "m", "a", "z"})
}

func TestTextComesBackAsItWasSent(t *testing.T) {
	_, ana := start(t)
	for sent, want := range map[string]string{
		`red\u0000fox`: "red\x00fox", `hi\ud83d`: "hi\ufffd", `\ud83d\ude00 <b>&\u2028`: "😀 <b>&\u2028", ` \r\n\t\"\\ `: " \r\n\t\"\\ ", ``: "",
	} {
		id := ana.Post(create, `{"role":"user","content":"`+sent+`","metadata":{"k":"`+sent+`"}}`).Want(201).Text("id")
		equal(t, "content", ana.Get(messages+"/"+id).Want(200).Text("content"), want)
		equal(t, "metadata", ana.Get(messages+"/"+id).Text("metadata.k"), want)
		equal(t, "title", ana.Patch(conversation, `{"title":"`+sent+`"}`).Want(200).Text("title"), want)
		ana.Put(drink, `{"content":"x`+sent+`","title":"`+sent+`","reason":"`+sent+`"}`)
		equal(t, "entry", ana.Get(drink).Want(200).Texts("[content,title,reason]"), []string{"x" + want, want, want})
	}
	find(ana, "\x00").Lists("type")
	ana.Get("/v1/search?q=fox&in=messages").Lists("message.content", "red\x00fox")
}

func TestABodyIsJSONWhateverItsTypeAndBOM(t *testing.T) {
	_, ana := start(t)
	ana.Header("Content-Type", "application/x-www-form-urlencoded").Post(create, "\ufeff"+`{"role":"user","content":"a=b&c"}`).
		Want(201).Has(`{"content":"a=b&c"}`)
}

func TestTheCallersJSONKeepsItsOrderAndDigits(t *testing.T) {
	_, ana := start(t)
	const input = `{"z":9007199254740993,"a":1,"f":1.10e+2}`
	const parts = `[{"type":"reasoning","text":"hm"},{"type":"tool-x","input":` + input + `},{"type":"data-x","data":[null]},{"type":"text","text":"done"}]`
	ana.Post(create, `{"id":"m","role":"assistant","parts":`+parts+`,"metadata":`+input+`,"tool_calls":[{"id":"1","name":"x","arguments":`+input+`}]}`).Want(201)
	got := ana.Get(messages + "/m").Want(200).Has(`{"content":"done"}`)
	equal(t, "parts", got.Raw("parts"), parts)
	equal(t, "metadata", got.Raw("metadata"), input)
	equal(t, "arguments", got.Raw("tool_calls.0.arguments"), input)
}

func TestOtherVendorsMessagesAreTakenAsTheyAre(t *testing.T) {
	_, ana := start(t)
	for sent, want := range map[string]string{
		`{"role":"assistant","content":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"f","arguments":"{\"a\": 1}"}}]}`:                   `{"content":"","tool_calls":[{"id":"call_1","name":"f","arguments":"{\"a\": 1}"}]}`,
		`{"role":"tool","tool_call_id":"call_1","content":"sunny"}`:                                                                                               `{"role":"tool","tool_call_id":"call_1"}`,
		`{"role":"user","content":[{"type":"text","text":"look"},{"type":"image_url","image_url":{"url":"https://example.com/a.png"}}]}`:                          `{"content":"look","parts":[{"type":"text"},{"image_url":{"url":"https://example.com/a.png"}}]}`,
		`{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"ok"}],"stop_reason":"end_turn"}`: `{"content":"ok","extra":{"type":"message","stop_reason":"end_turn"}}`,
		`{"id":"ui","role":"assistant","parts":[{"type":"step-start"},{"type":"text","text":"yes","state":"done"}]}`:                                              `{"content":"yes","parts":[{"type":"step-start"},{"state":"done"}]}`,
	} {
		ana.Post(create, sent).Want(201).Has(want)
	}
}

func TestARetriedAppendStoresOneMessage(t *testing.T) {
	_, ana := start(t)
	const body = `{"id":"m","role":"assistant","content":""}`
	equal(t, "statuses", race(8, func(int) apptest.Reply { return ana.Post(create, body) }), map[int]int{201: 1, 200: 7})
	ana.Patch(messages+"/m", `{"content":"done"}`).Want(200)
	ana.Post(messages, `{ "content":"", "role":"assistant", "id":"m" }`).Want(200).Has(`{"content":"done","revision":2}`)
	ana.Post(messages, `{"id":"m","role":"assistant","content":"other"}`).Want(409)
	ana.Get(messages).Lists("content", "done")
}

func TestABatchIsStoredWholeOrNotAtAll(t *testing.T) {
	_, ana := start(t)
	const first = `{"id":"a","role":"user","content":"1"}`
	ana.Post(create, `{"messages":[`+first+`,{"role":"user","content":"2","parent_id":"nope"}]}`).Refused(422, "messages[1].parent_id")
	ana.Get(conversation).Want(404)

	const batch = `{"messages":[` + first + `,{"id":"b","role":"user","content":"2"}]}`
	ana.Post(create, batch).Want(201).Has(`{"data":[{"id":"a","seq":1},{"id":"b","parent_id":"a"}]}`)
	ana.Post(messages, batch).Want(200)
	ana.Post(messages, `{"messages":[{"id":"c","role":"user","content":"3"},{"id":"a","role":"user","content":"changed"}]}`).Want(409)
	ana.Post(messages, `{"messages":[`+first+`,{"id":"c","role":"user","content":"3"}]}`).Want(201)
	ana.Get(messages+"?branch=all").Lists("id", "a", "b", "c")
}

func TestEditsKeepTheirRevisions(t *testing.T) {
	app, ana := start(t)
	const m = messages + "/m"
	ana.Put(m+"?create=true", `{"role":"user","content":"one","metadata":{"a":1}}`).Want(201)
	app.Advance(time.Minute)
	ana.Put(m, `{"role":"user","content":"one","metadata":{"a":1}}`).Want(200).Has(`{"revision":1}`)
	ana.Patch(m, `{"content":"two","metadata":{"b":2}}`).Want(200).
		Has(`{"revision":2,"metadata":{"a":1,"b":2},"created_at":"2030-03-01T12:00:00Z","updated_at":"2030-03-01T12:01:00Z"}`)
	ana.Put(m, `{"role":"user","content":"three"}`).Want(200).Has(`{"revision":3,"metadata":{},"seq":1}`)

	equal(t, "revisions", ana.Walk(m+"/revisions?limit=2", "content"), []string{"three", "two", "one"})
	ana.Get(conversation).Has(`{"preview":"three","message_count":1}`)
	ana.Header("If-Match", `"2"`).Patch(m, `{"content":"stale"}`).Want(412)
	ana.Header("If-Match", `"2"`).Delete(m).Want(412)
	ana.Header("If-None-Match", "*").Put(m, `{"role":"user","content":"again"}`).Want(412)
	ana.Header("If-Match", `"3"`).Patch(m, `{"feedback":{"up":true}}`).Want(200).Has(`{"content":"three","feedback":{"up":true}}`)
	ana.Patch(messages+"/nope", `{"content":"x"}`).Want(404)
}

func TestAnEditKeepsContentAndPartsInStep(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"id":"m","role":"user","parts":[{"type":"text","text":"walrus"}]}`).Want(201)
	ana.Patch(messages+"/m", `{"metadata":{"a":1}}`).Want(200).Has(`{"parts":[{"text":"walrus"}]}`)
	ana.Patch(messages+"/m", `{"parts":[{"type":"text","text":"seal"}]}`).Want(200).Has(`{"content":"seal"}`)
	ana.Patch(messages+"/m", `{"content":"otter"}`).Want(200).Has(`{"content":"otter","parts":[{"type":"text","text":"otter"}]}`)
	ana.Put(messages+"/m", `{"role":"user","content":"orca","parts":[{"type":"text","text":"otter"}]}`).Want(200).Has(`{"parts":[{"text":"orca"}]}`)
	ana.Put(messages+"/m", `{"role":"user","content":"orca","parts":[{"type":"text","text":"eel"}]}`).Want(200).Has(`{"content":"eel"}`)
}

func TestPagesAreOldestFirstAndWalkBack(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, numbered(7, func(int) string { return "x" })).Want(201)
	equal(t, "back", ana.Walk(messages+"?limit=3", "seq"), strings.Fields("5 6 7 2 3 4 1"))
	equal(t, "forward", ana.Walk(messages+"?limit=3&from=start", "seq"), strings.Fields("1 2 3 4 5 6 7"))
	ana.Get(messages + "?limit=7").Has(`{"next_cursor":null}`)

	around := ana.Get(messages+"?around=m3&limit=3").Lists("id", "m2", "m3", "m4")
	ana.Get(messages+"?cursor="+around.Text("next_cursor")).Lists("id", "m0", "m1")
	ana.Get(messages+"?cursor="+around.Text("newer_cursor")).Lists("id", "m5", "m6")
	ana.Get(messages+"?around=m0&limit=3").Lists("id", "m0", "m1", "m2").Has(`{"next_cursor":null}`)
	ana.Get(messages+"?around=m6&limit=3").Lists("id", "m4", "m5", "m6")
	ana.Get(messages + "?around=nope").Want(404)
}

func TestPagesByRoleAndLitePages(t *testing.T) {
	_, ana := start(t)
	for _, role := range []string{"system", "user", "assistant", "tool", "user"} {
		ana.Post(create, object{"role": role, "content": role, "metadata": object{"big": strings.Repeat("x", 5000)}}).Want(201)
	}
	equal(t, "users", ana.Walk(messages+"?role=user&limit=1", "seq"), []string{"5", "2"})
	if lite := ana.Get(messages+"?view=lite").Lists("content", "system", "user", "assistant", "tool", "user"); len(lite.Body) > 5000 {
		t.Errorf("a lite page has %d bytes", len(lite.Body))
	}
}

func TestAppendsAtOnceFormOneChain(t *testing.T) {
	_, ana := start(t)
	statuses := race(20, func(i int) apptest.Reply { return ana.Post(create, object{"role": "user", "content": fmt.Sprint(i)}) })
	equal(t, "statuses", statuses, map[int]int{201: 20})
	page := ana.Get(messages).Want(200)
	ids := page.Texts("data.#.id")
	equal(t, "distinct seq", len(slices.Compact(page.Texts("data.#.seq"))), 20)
	equal(t, "parents", page.Texts("data.#.parent_id"), append([]string{""}, ids[:19]...))
}

func TestWritersAndReadersAtOnceAllSucceed(t *testing.T) {
	app, _ := start(t)
	const writers, readers, each = 16, 4, 15
	users := []apptest.Client{app.As("acme", "ana"), app.As("acme", "ben"), app.As("acme", "new")}
	say(users[0], "c", "first", "walrus")
	statuses := race(writers+readers, func(i int) (last apptest.Reply) {
		for range each {
			if i < writers {
				last = users[i%len(users)].Post(create, `{"role":"user","content":"a walrus"}`)
			} else {
				last = users[0].Get([]string{messages, "/v1/search?q=walrus"}[i%2])
			}
			if last.Status >= 300 {
				break
			}
		}
		return last
	})
	equal(t, "statuses", statuses, map[int]int{201: writers, 200: readers})
	found := 0
	for _, user := range users {
		found += len(user.Walk("/v1/search?q=walrus&limit=1000", "message.id"))
	}
	equal(t, "messages found", found, writers*each+1)
}
