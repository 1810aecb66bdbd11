package tests

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

// startAISDK returns a server, and a function that starts the real AI SDK on one of ana's conversations.
func startAISDK(t *testing.T) (*apptest.App, apptest.Client, func(action, conversationID string) (result func() gjson.Result)) {
	apptest.OnlyOnSQLite(t)
	if _, err := os.Stat("js/node_modules/ai"); err != nil {
		apptest.Missing(t, "npm ci --prefix tests/js")
	}
	app, ana := start(t)
	return app, ana, func(action, conversationID string) func() gjson.Result {
		var stdout, stderr bytes.Buffer
		node := exec.CommandContext(t.Context(), "node", "js/ai-sdk.js", action, app.URL+"/v1/conversations/"+conversationID, tokenOf(app, "ana"))
		node.Stdout, node.Stderr = &stdout, &stderr
		apptest.Must(t, node.Start())
		return func() gjson.Result {
			if err := node.Wait(); err != nil {
				t.Fatalf("the AI SDK cannot %s %s: %.3000s", action, conversationID, &stderr)
			}
			return gjson.Parse(stdout.String())
		}
	}
}

func TestTheAISDKAcceptsAnyHistory(t *testing.T) {
	app, ana, sdk := startAISDK(t)
	for _, format := range []string{"openai", "anthropic", "ai-sdk"} {
		ana.Post(create, `{"messages":`+history(t, format)+`}`).Want(201)
	}
	ana.Post(messages, `{"messages":[
		{"id":7,"role":"developer","content":"x"},
		{"role":"user","content":""},
		{"role":"user","parts":[{"type":"never heard of"},"bare",{"type":"text","text":"x","state":null,"providerMetadata":null}]},
		{"role":"user","parts":[{"type":"file","url":"https://example.com/a"},{"type":"file","file":{"file_id":"f1"}},{"type":"image","image":"R0lGODlhAQABAAAAACw="}]},
		{"role":"assistant","parts":[
			{"type":"tool-a","toolCallId":"t1","state":"output-available","input":{},"output":1,"errorText":""},
			{"type":"tool-b","toolCallId":"t2","state":null,"input":{},"output":null,"errorText":null},
			{"type":"tool-c","toolCallId":"t3","state":"input-available"},
			{"type":"source-url"},{"type":"data-empty"},{"type":"reasoning"}]},
		{"role":"assistant","content":[{"type":"tool-call","toolCallId":"t4","toolName":"d","input":{}}]},
		{"role":"tool","content":[{"type":"tool-result","toolCallId":"t4","toolName":"d","output":{"type":"json","value":{"ok":true}}}]},
		{"role":"assistant","tool_calls":[{"name":"no id","arguments":"not JSON"}]},
		{"role":"function","name":"no id","content":"paired by name"},
		{"role":"tool","tool_call_id":"never called","content":"x"},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"nor this"}]},
		{"role":"assistant","status":"streaming"}]}`).Want(201)
	accepted := sdk("validate", "c")()
	equal(t, "results", accepted.Get(`#.parts|@flatten|#(state=="output-available")#.output`).Raw,
		`["sunny","no sea",[{"type":"text","text":"sunny"}],"sunny",1,{"ok":true},"paired by name","x",null]`)

	call := with(node("call", "q", "assistant", "search(1)"), "recipient", "web.run")
	importFile(app, ana, "", export(treeOf("imported", node("q", nil, "user", "q"), call, node("result", "call", "tool", "found"), node("a", "result", "assistant", "a"))))
	equal(t, "an imported result", sdk("validate", "imported")().Get("1.parts.0.output").String(), "found")
}

func TestTheAISDKResumesAStream(t *testing.T) {
	app, ana, sdk := startAISDK(t)
	say(ana, "c", "q", "x")
	equal(t, "with nothing streaming", sdk("resume", "c")().Raw, "null")
	for want, sent := range map[string][]string{
		`[{"type":"text","text":"Hello","state":"done"}]`: {`"text":"Hel"`, `"data":"not the SDK's"`, `"text":"lo"`},
		`[{"type":"step-start"},{"type":"text","text":"Hello","state":"done"},{"type":"tool-f","toolCallId":"1","state":"input-available","input":{}}]`: {
			`"data":{"type":"start"}`, `"data":{"type":"start-step"}`, `"data":{"type":"text-start","id":"0"}`,
			`"text":"Hello","data":{"type":"text-delta","id":"0","delta":"Hello"}`, `"data":{"type":"text-end","id":"0"}`,
			`"data":{"type":"tool-input-available","toolCallId":"1","toolName":"f","input":{}}`, `"data":{"type":"finish"}`,
		},
	} {
		begin(ana)
		result := sdk("resume", "c")
		for i, fields := range sent {
			ana.Post(chunks, fmt.Sprintf(`{"index":%d,%s}`, i, fields)).Want(201)
		}
		apptest.Eventually(t, "the SDK follows", func() bool {
			return strings.Contains(string(app.Operator().Get("/metrics").Body), "hansard_sse_clients 1")
		})
		ana.Post(streamed+"/finish", nil).Want(200)
		message := result()
		equal(t, "id", message.Get("id").Str, "a")
		sameJSON(t, message.Get("parts").Raw, want)
		ana.Delete(streamed).Want(204)
	}
}
