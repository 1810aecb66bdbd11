package tests

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// history returns one chat, as a format writes it.
func history(t *testing.T, format string) string {
	content, err := os.ReadFile(filepath.Join("testdata", format+".json"))
	apptest.Must(t, err)
	return string(content)
}

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var a, b any
	apptest.Must(t, json.Unmarshal([]byte(got), &a))
	apptest.Must(t, json.Unmarshal([]byte(want), &b))
	if !reflect.DeepEqual(a, b) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAHistoryComesBackAsItWasWritten(t *testing.T) {
	_, ana := start(t)
	for _, format := range []string{"openai", "anthropic", "ai-sdk"} {
		path := "/v1/conversations/" + format + "/messages"
		ana.Post(path+"?create=true", `{"messages":`+history(t, format)+`}`).Want(201)
		sameJSON(t, ana.Get(path+"?format="+format).Want(200).Says("9007199254740993").Raw("data"), history(t, format))
	}
}

func TestAnyHistoryReadsAsOpenAIs(t *testing.T) {
	_, ana := start(t)
	for _, format := range []string{"anthropic", "ai-sdk"} {
		path := "/v1/conversations/" + format + "/messages"
		ana.Post(path+"?create=true", `{"messages":`+history(t, format)+`}`).Want(201)
		sameJSON(t, ana.Get(path+"?format=openai").Raw(`data.#(role!="system")#`), `[
			{"role":"user","content":[{"type":"text","text":"Weather here?"},{"type":"image_url","image_url":{"url":"data:image/gif;base64,R0lGODlhAQABAAAAACw="}}]},
			{"role":"assistant","content":"Looking.","tool_calls":[
				{"id":"c1","type":"function","function":{"name":"weather","arguments":"{\"z\":9007199254740993,\"a\":1}"}},
				{"id":"c2","type":"function","function":{"name":"tides","arguments":"{}"}}]},
			{"role":"tool","tool_call_id":"c1","content":"sunny"},
			{"role":"tool","tool_call_id":"c2","content":"no sea"},
			{"role":"assistant","content":"It is sunny."}]`)
	}
}

func TestAnyHistoryReadsAsAnthropics(t *testing.T) {
	_, ana := start(t)
	for _, format := range []string{"openai", "ai-sdk"} {
		path := "/v1/conversations/" + format + "/messages"
		ana.Post(path+"?create=true", `{"messages":`+history(t, format)+`}`).Want(201)
		ana.Get(path + "?format=anthropic").Says(`"input":{"z":9007199254740993,"a":1}`).Says("It is sunny.").Has(`{"system":"Be brief.","data":[
			{"role":"user","content":[{"type":"text"},{"type":"image","source":{"type":"base64","media_type":"image/gif","data":"R0lGODlhAQABAAAAACw="}}]},
			{"role":"assistant","content":[{"text":"Looking."},{"type":"tool_use","id":"c1","name":"weather"},{"type":"tool_use","id":"c2","input":{}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"c1","content":"sunny"},{"type":"tool_result","tool_use_id":"c2"}]},
			{"role":"assistant"}]}`)
	}
}

func TestAPageOfUIMessagesNeverPartsACallFromItsResult(t *testing.T) {
	_, ana := start(t)
	for _, format := range []string{"openai", "anthropic"} {
		path := "/v1/conversations/" + format + "/messages"
		ana.Post(path+"?create=true", `{"messages":`+history(t, format)+`}`).Want(201)
		for _, from := range []string{"start", "end"} {
			var calls []string
			for _, page := range ana.Pages(path + "?format=ai-sdk&limit=1&from=" + from) {
				calls = append(calls, page.Texts(`data.#.parts|@flatten|#(type%"tool-*")#.[type,state]|@flatten`)...)
			}
			equal(t, format+" from the "+from, calls[:3], []string{"tool-weather", "output-available", "tool-tides"})
			equal(t, "calls", len(calls), 4)
		}
	}
}

func TestUploadsAreSentAsEachFormatCanCarryThem(t *testing.T) {
	_, ana := start(t)
	picture := noise(t, 300, 300)
	files := []object{{"id": upload(ana, "name=a.png", picture)}, {"id": upload(ana, "name=b.pdf", "%PDF-1.7")}, {"id": upload(ana, "name=c.zip", "PK\x03\x04")}}
	ana.Post(create, object{"role": "user", "author": "bo", "content": "see", "attachments": files}).Want(201)
	encoded := base64.StdEncoding.EncodeToString(picture)
	for format, want := range map[string]string{
		"openai":    `{"name":"bo","content":[{"text":"see"},{"type":"image_url"},{"file":{"filename":"b.pdf"}},{"text":"[Attached: c.zip]"}]}`,
		"anthropic": `{"content":[{"text":"see"},{"type":"image"},{"type":"document"},{"text":"[Attached: c.zip]"}]}`,
		"ai-sdk":    `{"parts":[{"text":"see"},{"mediaType":"image/png"},{"filename":"b.pdf"},{"url":"data:application/zip;base64,UEsDBA=="}]}`,
	} {
		ana.Get(messages + "?format=" + format).Has(`{"data":[` + want + `]}`).Says(encoded + `"`)
	}
}

func TestADeletedFileLeavesNoReferenceInAFormat(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"messages":`+history(t, "openai")+`}`).Want(201)
	ana.Delete("/v1/attachments/" + ana.Get("/v1/attachments").Text("data.0.id")).Want(204)
	if page := ana.Get(messages + "?format=openai").Says("has been deleted"); strings.Contains(string(page.Body), "attachment:") {
		t.Errorf("a reference is left: %s", page)
	}
}

func TestOneProvidersFieldsDoNotReachTheOther(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"role":"assistant","content":"x","refusal":null,"stop_reason":"end_turn","mine":1}`).Want(201)
	sameJSON(t, ana.Get(messages+"?format=openai").Raw("data.0"), `{"role":"assistant","content":"x","refusal":null,"mine":1}`)
	sameJSON(t, ana.Get(messages+"?format=anthropic").Raw("data.0"), `{"role":"assistant","content":"x","stop_reason":"end_turn","mine":1}`)
}
