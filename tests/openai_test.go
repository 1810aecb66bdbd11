package tests

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	openAIItems = "/openai/v1/conversations/c/items"
	openAIFiles = "/openai/v1/files"
	tinyGIF     = "data:image/gif;base64,R0lGODlhAQABAAAAACw="
)

func addItems(c apptest.Client, items string) apptest.Reply {
	c.Post("/v1/conversations", `{"id":"c"}`)
	return c.Post(openAIItems, `{"items":`+items+`}`)
}

// walkAfter follows a list as OpenAI's clients do.
func walkAfter(c apptest.Client, path string) (ids []string) {
	for page := c.Get(path).Want(200); ; page = c.Get(path + "&after=" + url.QueryEscape(page.Text("last_id"))).Want(200) {
		if ids = append(ids, page.Texts("data.#.id")...); page.Text("has_more") != "true" {
			return ids
		}
	}
}

func TestItemsComeBackInFullForm(t *testing.T) {
	_, ana := start(t)
	const unknown = `{"type":"web_search_call","id":"ws_1","z":9007199254740993,"status":"completed","action":{"query":"x"}}`
	const want = `[
		{"type":"message","role":"system","status":"completed","content":[{"type":"input_text","text":"Be brief."}]},
		{"type":"message","role":"user","content":[{"type":"input_text","text":"Look"},{"type":"input_image","image_url":"` + tinyGIF + `","detail":"low"},{"type":"input_x","a":1}]},
		{"id":"rs_1","type":"reasoning","summary":[],"encrypted_content":"abc"},
		{"type":"web_search_call"},
		{"type":"message","role":"assistant","phase":"commentary","status":"incomplete","content":[{"type":"output_text","text":"Hm","annotations":[]}]},
		{"type":"message","role":"assistant","content":[{"type":"output_text","text":"A","annotations":[{"type":"url_citation"}]},{"type":"refusal","refusal":"No"}]},
		{"type":"function_call","call_id":"c1","name":"draw","arguments":"{\"b\": 1}","namespace":"art"},
		{"type":"function_call_output","call_id":"c1","output":[{"type":"input_image","image_url":"` + tinyGIF + `"}]}]`
	addItems(ana, `[
		{"role":"system","content":"Be brief.","id":"FAKE_ID"},
		{"role":"user","id":"FAKE_ID","content":[{"type":"input_text","text":"Look"},{"type":"input_image","image_url":"`+tinyGIF+`","detail":"low"},{"type":"input_x","a":1}]},
		{"type":"reasoning","id":"rs_1","encrypted_content":"abc"}, `+unknown+`,
		{"role":"assistant","content":"Hm","phase":"commentary","status":"incomplete"},
		{"role":"assistant","content":[{"type":"output_text","text":"A","annotations":[{"type":"url_citation"}]},{"type":"refusal","refusal":"No"}]},
		{"type":"function_call","call_id":"c1","name":"draw","arguments":"{\"b\": 1}","namespace":"art"},
		{"type":"function_call_output","call_id":"c1","output":[{"type":"input_image","image_url":"`+tinyGIF+`"}]}]`).Has(`{"has_more":false,"data":` + want + `}`)
	ana.Get(openAIItems + "?order=asc&include[]=message.input_image.image_url").Has(`{"data":` + want + `}`)
	equal(t, "an unknown item", strings.TrimSpace(string(ana.Get(openAIItems+"/ws_1").Body)), unknown)
	native := ana.Get(messages).Lists("role", "system", "user", "assistant", "assistant", "assistant", "assistant", "assistant", "tool")
	equal(t, "the image is an attachment", native.Text("data.1.attachments.0.type"), "image")
	for _, format := range []string{"openai", "anthropic", "ai-sdk"} {
		equal(t, format+" shows the front's own field", strings.Contains(string(ana.Get(messages+"?format="+format).Want(200).Body), "openai_item"), false)
	}
}

func TestParallelCallsAreNativeCallsThatAModelAccepts(t *testing.T) {
	app, ana := start(t)
	addItems(ana, `[{"role":"user","content":"I live in Lyon."},{"type":"reasoning","summary":[{"type":"summary_text","text":"Ask"}]},
		{"type":"function_call","call_id":"a","name":"sun","arguments":"{}"},{"type":"function_call","call_id":"b","name":"rain","arguments":"{}"},
		{"type":"function_call_output","call_id":"a","output":"yes"},{"type":"function_call_output","call_id":"b","output":"no"},{"role":"assistant","content":"Sunny."}]`).Want(200)
	ana.Get(messages + "?role=tool").Has(`{"data":[{"tool_call_id":"a","tool_name":"sun","content":"yes"},{"tool_name":"rain"}]}`)
	const calls = `{"role":"assistant","tool_calls":[{"id":"a"},{"id":"b"}]},{"role":"tool","tool_call_id":"a"},{"role":"tool","tool_call_id":"b"},{"content":"Sunny."}]}`
	ana.Get(messages + "?format=openai&limit=5").Has(`{"data":[` + calls)
	ana.Post(conversation+"/context", `{"max_tokens":500,"query":"zzz"}`).Has(`{"messages":[{"role":"user"},` + calls)
	ana.Get(messages + "?format=ai-sdk").Says(`{"type":"reasoning","text":"Ask"}`)
	app.Settle()
	find(ana, "lyon").Says(`"type":"entry"`).Says(`"type":"message"`)
}

func TestAnyHistoryPagesAsItemsInBothOrders(t *testing.T) {
	_, ana := start(t)
	for _, format := range []string{"openai", "anthropic", "ai-sdk"} {
		ana.Post(create, `{"messages":`+history(t, format)+`}`).Want(201)
	}
	long := strings.Repeat("é", 128)
	ana.Post(messages, `{"id":"left","role":"assistant","content":"elsewhere","activate":false}`).Want(201)
	ana.Post(messages, `{"id":"`+long+`","role":"assistant","content":"Both","tool_calls":[{"id":"x","name":"f","arguments":{"z":1}},{"name":"g"}]}`).Want(201)
	ana.Post(messages, `{"role":"assistant","status":"streaming"}`).Want(201)
	whole := ana.Get(openAIItems + "?order=asc&limit=1000").Want(200)
	all := whole.Texts("data.#.id")
	equal(t, "another branch is shown", slices.Contains(all, "left"), false)
	equal(t, "ids repeat", len(slices.Compact(slices.Sorted(slices.Values(all)))), len(all))
	for i, id := range all {
		equal(t, id, ana.Get(openAIItems+"/"+url.PathEscape(id)).Want(200).Text("type"), whole.Text(fmt.Sprintf("data.%d.type", i)))
	}
	backward := slices.Clone(all)
	slices.Reverse(backward)
	for _, limit := range []string{"1", "2", "3", "7"} {
		equal(t, "forward by "+limit, walkAfter(ana, openAIItems+"?order=asc&limit="+limit), all)
		equal(t, "backward by "+limit, walkAfter(ana, openAIItems+"?limit="+limit), backward)
	}
	ana.Get(openAIItems + "?limit=4").Has(`{"data":[{"status":"in_progress"},{"name":"g","arguments":"{}"},{"call_id":"x","arguments":"{\"z\":1}"},{"type":"message"}]}`)

	refusal := ana.Delete(openAIItems + "/" + url.PathEscape(long+"~item1")).Want(409)
	equal(t, "x-should-retry", refusal.Header.Get("X-Should-Retry"), "false")
	ana.Delete(openAIItems + "/" + backward[0]).Has(`{"id":"c","object":"conversation"}`)
	ana.Get(openAIItems + "?after=" + backward[0]).Want(404).Has(`{"error":{"param":"after"}}`)
}

func TestAConversationIsMadeWithAllItsItemsOrNotAtAll(t *testing.T) {
	_, ana := start(t)
	const at = "/openai/v1/conversations"
	for item, param := range map[string]string{
		`1`: "", `{}`: ".role", `{"role":"tool","content":""}`: ".role", `{"role":"user"}`: ".content", `{"role":"user","content":[1]}`: ".content", `{"type":1}`: ".type",
		`{"type":"function_call","name":"f"}`: ".call_id", `{"type":"function_call_output","call_id":"a"}`: ".output", `{"type":"x","id":"\n"}`: ".id",
	} {
		ana.Post(at, `{"items":[{"role":"user","content":"x"},`+item+`]}`).Want(400).Has(`{"error":{"type":"invalid_request_error","code":"invalid","param":"items[1]` + param + `"}}`)
	}
	ana.Get("/v1/conversations").Lists("id")

	const body = `{"metadata":{"a":"1","b":"2"},"items":[{"role":"user","content":"x"}]}`
	retrying := ana.Header("Idempotency-Key", "k")
	id := retrying.Post(at, body).Has(fmt.Sprintf(`{"metadata":{"a":"1"},"created_at":%d}`, apptest.Epoch.Unix())).Text("id")
	equal(t, "a retry's conversation", retrying.Post(at, body).Text("id"), id)
	equal(t, "metadata", ana.Post(at+"/"+id, `{"metadata":{"b":"3"}}`).Raw("metadata"), `{"b":"3"}`)
	ana.Delete(at + "/" + id).Has(`{"object":"conversation.deleted","deleted":true}`)
	ana.Post(at+"/"+id+"/items", `{"items":[]}`).Want(404)
}

func uploadFile(c apptest.Client, fields ...string) apptest.Reply {
	body := ""
	for i := 0; i < len(fields); i += 2 {
		body += fmt.Sprintf("--b\r\nContent-Disposition: form-data; name=%q\r\n\r\n%s\r\n", fields[i], fields[i+1])
	}
	return c.Header("Content-Type", "multipart/form-data; boundary=b").Post(openAIFiles, body+aForm)
}

func TestAFileStaysUntilItIsDeletedOrExpires(t *testing.T) {
	app, ana := start(t)
	lasting := uploadFile(ana, "purpose", "assistants").Has(`{"object":"file","bytes":1,"filename":"x","purpose":"assistants","expires_at":null}`).Text("id")
	brief := uploadFile(ana, "expires_after[anchor]", "created_at", "expires_after[seconds]", "180000").Want(200).Text("id")
	uploadFile(ana, "expires_after", `{"anchor":"created_at","seconds":60}`).Has(fmt.Sprintf(`{"expires_at":%d}`, apptest.Epoch.Unix()+60))
	uploadFile(ana, "expires_after[seconds]", "-1").Want(400)
	uploadFile(ana, "expires_after[anchor]", "now").Want(400)

	parts := `[{"type":"input_file","file_id":"` + lasting + `"},{"type":"input_file","file_id":"` + brief + `"},{"type":"input_file","file_id":"file-elsewhere"}]`
	addItems(ana, `[{"role":"user","content":`+parts+`}]`).Has(`{"data":[{"content":` + parts + `}]}`)
	ana.Get("/v1/attachments?conversation_id=c").Lists("id", brief, lasting)
	copied := app.As("acme", "ben")
	importFile(app, copied, "", ana.Get("/v1/export").Body)
	ana.Delete(conversation).Want(204)

	app.Advance(49 * time.Hour)
	app.Settle()
	equal(t, "oldest first", walkAfter(ana, openAIFiles+"?order=asc&limit=1"), []string{lasting, brief})
	equal(t, "by purpose", walkAfter(ana, openAIFiles+"?purpose=assistants&limit=1"), []string{lasting})
	app.Advance(time.Hour)
	for _, owner := range []apptest.Client{ana, copied} {
		owner.Get(openAIFiles).Lists("id", lasting)
		owner.Get(openAIFiles + "/" + brief + "/content").Want(404)
	}
	ana.Delete(openAIFiles + "/" + lasting).Has(`{"deleted":true}`)
	ana.Get("/v1/attachments").Lists("id")
}

func TestAResultsImageIsGivenOrMentionedInEveryFormat(t *testing.T) {
	_, ana := start(t)
	addItems(ana, `[{"role":"user","content":"Draw"},{"type":"reasoning","summary":[]},{"type":"function_call","call_id":"a","name":"draw","arguments":"{}"},
		{"type":"function_call_output","call_id":"a","output":[{"type":"input_text","text":"Done"},{"type":"input_image","image_url":"`+tinyGIF+`"}]}]`).Want(200)
	const mention = `Done\n[Attached: image/gif]`
	ana.Get(messages+"?format=openai").Lists("role", "user", "assistant", "tool").Says(mention)
	ana.Get(messages + "?format=anthropic").Says(mention)
	ana.Get(messages + "?format=ai-sdk").Says(tinyGIF)
	ana.Post(conversation+"/context", `{"max_tokens":2000}`).Says(mention)
}
