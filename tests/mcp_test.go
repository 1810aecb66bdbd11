package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func rpc(c apptest.Client, method, params string) apptest.Reply {
	return rpcAt(c, "/mcp", method, params)
}

func rpcAt(c apptest.Client, path, method, params string) apptest.Reply {
	return c.Post(path, `{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":`+params+`}`).Want(200)
}

func callTool(c apptest.Client, name, arguments string) apptest.Reply {
	return rpc(c, "tools/call", `{"name":"`+name+`","arguments":`+arguments+`}`)
}

func failed(reply apptest.Reply) bool {
	return reply.Text("result.isError") == "true" || reply.Raw("error") != ""
}

// gives wants a tool's result to match some JSON.
func gives(reply apptest.Reply, pattern string) apptest.Reply {
	return reply.Has(`{"result":{"structuredContent":` + pattern + `}}`)
}

func TestAnAgentRemembersCorrectsAndForgets(t *testing.T) {
	app, ana := start(t)
	gives(callTool(ana, "remember", `{"content":"The build uses Bazel.","key":"build","tags":["ci"]}`), `{"op":"add","namespace":"default","key":"build","version":1}`)
	gives(callTool(ana, "remember", `{"content":"The build uses Bazel."}`), `{"op":"noop","key":"build"}`)
	gives(callTool(ana, "remember", `{"content":"The build uses Make.","key":"build"}`), `{"op":"update","version":2}`)
	const build = "/v1/namespaces/default/entries/build"
	ana.Get(build).Has(`{"content":"The build uses Make.","tags":["ci"]}`)
	gives(callTool(ana, "recall", `{"query":"what does the build use?"}`), `{"results":[{"type":"memory","key":"build","namespace":"default","content":"The build uses Make."}]}`)

	gives(callTool(ana, "forget", `{"key":"build"}`), `{"forgotten":true}`)
	gives(callTool(ana, "recall", `{"query":"build"}`), `{"results":[]}`)
	ana.Get(build+"/versions").Lists("op", "delete", "update", "create")
	callTool(ana, "forget", `{"key":"build","purge":true}`)
	ana.Get(build + "/versions").Want(404)

	callTool(ana, "remember", `{"content":"The staging server is down.","key":"staging","ttl":"1h"}`)
	app.Advance(time.Hour)
	gives(callTool(ana, "recall", `{"query":"staging"}`), `{"results":[]}`)
}

func TestAConnectionHasItsOwnNamespaceAndActor(t *testing.T) {
	_, ana := start(t)
	const at = "/mcp?namespace=work.api&actor=builder"
	rpcAt(ana, at, "tools/call", `{"name":"remember","arguments":{"content":"Tabs, not spaces.","key":"style"}}`)
	ana.Get("/v1/namespaces/work.api/entries/style").Has(`{"actor":"builder"}`)
	rpcAt(ana, at, "tools/call", `{"name":"save_messages","arguments":{"conversation_id":"c","messages":[{"role":"user","content":"hi"}]}}`)
	ana.Get(conversation).Has(`{"namespace":"work.api"}`)
	ana.Post("/mcp?namespace=a..b", `{}`).Refused(400, "namespace")
}

func TestAToolsErrorNamesItsCause(t *testing.T) {
	_, ana := start(t)
	for _, c := range [][3]string{
		{"remember", `{}`, "content"}, {"remember", `{"content":""}`, "content: is missing"}, {"remember", `{"content":"x","colour":1}`, "colour"},
		{"remember", `{"content":"x","ttl":"soon"}`, "ttl: "}, {"remember", `{"content":"x","namespace":"a..b"}`, "empty label"},
		{"remember", `{"content":"My key is sk-proj-abcdefghijklmnopqrstuvwxyz0123456789"}`, "it was not saved"},
		{"recall", `{"query":"x","limit":1000}`, "limit: "}, {"forget", `{"key":"nothing"}`, "call recall"}, {"forget", `{"key":"\u0000"}`, "control character"},
		{"history", `{"message_id":"m"}`, "conversation_id: "}, {"history", `{"conversation_id":"\u0000"}`, "control character"}, {"history", `{"cursor":"x"}`, "cursor: "},
		{"save_messages", `{"messages":[]}`, "messages: "}, {"save_messages", `{"messages":[{"role":"x","content":"x"}]}`, "messages[0].role"},
	} {
		if reply := callTool(ana, c[0], c[1]); reply.Text("result.isError") != "true" || !strings.Contains(reply.Text("result.content.0.text"), c[2]) {
			t.Errorf("%s %s must fail with %q: %s", c[0], c[1], c[2], reply)
		}
	}
	ana.Get("/v1/conversations").Lists("id")
	ana.Get("/v1/namespaces/default/entries").Lists("key")
	ana.Post("/mcp", `{`).Refused(400, "body")
	ana.Get("/mcp").Want(405)
}

func TestAnAgentReadsHistoryInPagesOfBoundedSize(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, numbered(7, func(i int) string { return strings.Repeat("x", 30_000*(i%2)) + " word" })).Want(201)
	page := func(arguments string) apptest.Reply {
		return callTool(ana, "history", `{"conversation_id":"c",`+arguments+`}`)
	}
	middle := gives(page(`"message_id":"m3","limit":3`), `{"messages":[{"message_id":"m2"},{"message_id":"m3","shortened":true},{"message_id":"m4"}]}`)
	newer := gives(page(`"limit":1,"cursor":`+middle.Raw("result.structuredContent.newer_cursor")), `{"messages":[{"message_id":"m5"}]}`)
	equal(t, "a lone message's length", len(newer.Text("result.structuredContent.messages.0.content")), 30_005)
	gives(page(`"cursor":`+newer.Raw("result.structuredContent.newer_cursor")), `{"messages":[{"message_id":"m6"}]}`)
	gives(page(`"cursor":`+middle.Raw("result.structuredContent.older_cursor")), `{"messages":[{"message_id":"m0"},{"message_id":"m1"}]}`)
	gives(callTool(ana, "history", `{}`), `{"conversations":[{"conversation_id":"c","message_count":7}]}`)
	found := callTool(ana, "recall", `{"query":"word"}`)
	equal(t, "recall stays short", len(found.Text("result.content.0.text")) < 30_000, true)
}

func TestWhatAnAgentSavesIsLearnedFrom(t *testing.T) {
	app, ana := start(t)
	id := callTool(ana, "save_messages", `{"messages":[{"role":"user","content":"I live in Lyon."}]}`).Text("result.structuredContent.conversation_id")
	app.Settle()
	ana.Get("/v1/entries?conversation_id=" + id).Want(200).Says("Lyon")
}

func TestOtherProtocolsTellATenantKeyHowToNameAUser(t *testing.T) {
	app, _ := start(t)
	for _, path := range []string{"/mcp", "/openai/v1/conversations", "/langgraph/store/namespaces"} {
		app.Tenant("acme").Post(path, `{}`).Want(400).Says("POST /v1/keys")
	}
}

func TestAnAgentIsToldWhatWasNotAsItAsked(t *testing.T) {
	_, ana := start(t)
	callTool(ana, "remember", `{"content":"Deploys go out on Fridays.","key":null,"tags":null}`).Says(`"op":"add"`)
	callTool(ana, "remember", `{"content":"Deploys go out on Fridays.","key":"deploy"}`).Says("known under another key")
	gives(callTool(ana, "remember", `{"content":"Staging is down.","ttl":"1h"}`), `{"expires_at":"2030-03-01T13:00:00Z"}`)

	ana.Post(create, `{"messages":[{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"look","input":{}}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":"seen"}]}]}`).Want(201)
	gives(callTool(ana, "history", `{"conversation_id":"c"}`), `{"messages":[{"tools_called":["look"]},{"content":"seen"}]}`)
	say(ana, "long", "m", "walrus "+strings.Repeat("x ", 50_000))
	gives(callTool(ana, "recall", `{"query":"walrus"}`), `{"results":[{"shortened":true}]}`)
}
