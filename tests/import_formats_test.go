package tests

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hansard-db/hansard/internal/apptest"
)

// smallExports has one file of each format, and what its one conversation must hold on all branches.
var smallExports = map[string]struct{ file, want string }{
	"claude": {`[{"uuid":"c","name":"Tea","chat_messages":[
		{"uuid":"q","sender":"human","text":"Which tea?","created_at":"2025-01-01T10:00:00Z","attachments":[{"file_name":"list.txt","extracted_content":"oolong"}]},
		{"uuid":"blank","sender":"assistant","text":" ","parent_message_uuid":"q"},
		{"uuid":"a","sender":"assistant","parent_message_uuid":"blank","text":"hm Oolong.","content":[{"type":"thinking","thinking":"hm"},
			{"type":"tool_use","id":"t","name":"look","input":{"n":1}},{"type":"tool_result","tool_use_id":"t","content":[{"type":"text","text":"found"}]},{"type":"text","text":"Oolong."}]},
		{"uuid":"b","sender":"assistant","text":"Sencha.","parent_message_uuid":"q"}]}]`,
		`[{"id":"q","role":"user","attachments":[{"name":"list.txt","size":6}]},
		  {"id":"a","parent_id":"q","content":"Oolong.","tool_calls":[{"name":"look","arguments":"{\"n\":1}"}],"parts":[{"type":"reasoning"},{"content":"found"},{"type":"text"}]},
		  {"id":"b","parent_id":"q","content":"Sencha."}]`},
	"openwebui": {`{"id":"c","chat":{"history":{"currentId":"a","messages":{
		"a":{"parentId":"q","role":"assistant","timestamp":1735725601000,"content":"<details type=\"reasoning\" done=\"true\">\n<summary>Thought</summary>\n&gt; hm\n</details>\nOolong. <details>Kept</details>"},
		"q":{"parentId":null,"role":"user","content":"Which tea?","timestamp":1735725600,"files":[{"type":"image","url":"data:image/png;base64,AAAA"}]}}}}}`,
		`[{"id":"q","created_at":"2025-01-01T10:00:00Z","attachments":[{"size":3}]},
		  {"id":"a","created_at":"2025-01-01T10:00:01Z","content":"Oolong. <details>Kept</details>","parts":[{"type":"reasoning","text":"hm"},{"type":"text"}]}]`},
	"librechat": {`{"conversationId":"c","messagesTree":[{"messageId":"q","isCreatedByUser":true,"text":"Which tea?","children":[
		{"messageId":"a","isCreatedByUser":false,"content":[{"type":"think","think":"hm"},{"type":"text","text":{"value":"Oolong."}}]}]},
		{"messageId":"r","isCreatedByUser":true,"text":"Which coffee?","children":[]}]}`,
		`[{"id":"q","role":"user"},{"id":"a","role":"assistant","parent_id":"q","content":"Oolong."},{"id":"r","parent_id":null}]`},
	"telegram": {`{"contacts":{"list":[{"first_name":"Hidden"}]},"chats":{"list":[{"messages":[
		{"id":1,"type":"service","date":"2025-01-01T09:00:00","action":"create_group"},
		{"id":2,"type":"message","date":"2025-01-01T13:00:00","date_unixtime":"1735725600","from":"Bo","text":["See ",{"type":"text_link","text":"this","href":"https://example.com/"}]},
		{"id":3,"type":"message","date":"2025-01-01T10:01:00","from":null,"from_id":"user7","reply_to_message_id":2,"text":"","photo":"photos/a.jpg"}],"name":"Tea","id":5}]}}`,
		`[{"role":"user","author":"Bo","content":"See this (https://example.com/)","created_at":"2025-01-01T10:00:00Z"},
		  {"author":"user7","reply_to":"2","parent_id":"2","content":"","parts":[{"type":"missing_image","name":"a.jpg"}]}]`},
	"slack": {`[{"type":"message","ts":"1735725601.000200","thread_ts":"1735725600.000100","bot_id":"B1","subtype":"bot_message","text":"","attachments":[{"text":"Brewed"}]},
		{"type":"message","ts":"1735725600.000100","user":"U1","text":"<@U2|cy> see <https://example.com/|this> &amp;lt; <!here>"},
		{"type":"message","subtype":"channel_join","ts":"1735725602.000000","user":"U2","text":"joined"}]`,
		`[{"id":"1735725600.000100","author":"U1","content":"@cy see this (https://example.com/) &lt; @here"},{"author":"B1","content":"Brewed","reply_to":"1735725600.000100"}]`},
	"discord": {`{"messages":[{"id":"1","type":"Default","timestamp":"2025-01-01T11:00:00+01:00","content":"","author":{"name":"bot"},"embeds":[{"title":"Brewed"}]},
		{"id":"1","type":"Default","timestamp":"2025-01-01T10:00:00Z","content":"again","author":{"name":"bot"}},
		{"id":"2","type":"Call","timestamp":"2025-01-01T10:00:00Z","content":"Started a call.","author":{"name":"bo"}},
		{"id":"3","type":"Reply","timestamp":"2025-01-01T10:01:00Z","content":"Thanks","author":{"name":"bo"},"reference":{"messageId":"0"}}],"guild":{"id":"g"},"channel":{"id":"9"}}`,
		`[{"author":"bot","content":"Brewed","created_at":"2025-01-01T10:00:00Z"},{"id":"3","reply_to":"0"}]`},
	"whatsapp": {"13/01/25, 10:00 - Bo changed the subject to \"Tea: green\"\n13/01/25, 10:00 - Bo: ok\n13/01/25, 10:00 - Bo: ok\n" +
		"13/01/25, 09:00 - Cy: one\n\ntwo: 1/2/25\n14/01/25, 09:00 - Cy: <Medien ausgeschlossen>\n14/01/25, 09:00 - Cy: This message was deleted\n",
		`[{"author":"Bo","content":"ok"},{"content":"ok"},{"author":"Cy","content":"one\n\ntwo: 1/2/25","created_at":"2025-01-13T09:00:00Z"},
		  {"content":"","parts":[{"type":"missing_file"}]}]`},
	"openai-jsonl": {`{"messages":[{"role":"user","content":"ok"},{"role":"assistant","function_call":{"name":"look","arguments":"{}"}},{"role":"function","name":"look","content":"found"},{"role":"user","content":"ok"}]}`,
		`[{"content":"ok"},{"content":"","tool_calls":[{"name":"look"}]},{"role":"tool","content":"","parts":[{"content":"found"}]},{"content":"ok"}]`},
	"sharegpt": {`[{"id":"c","conversations":[{"from":"human","value":"Which tea?"},{"from":"gpt","value":"Oolong."}]}]`, `[{"role":"user"},{"role":"assistant","content":"Oolong."}]`},
	"engram": {`{"version":"0.1.0","exported_at":"2025-01-02 00:00:00","sessions":[{"id":"s","project":"tea"}],"observations":null,
		"prompts":[{"id":1,"session_id":"s","content":"Which tea?","created_at":"2025-01-01 10:00:00"}]}`, `[{"content":"Which tea?","created_at":"2025-01-01T10:00:00Z"}]`},
}

func onlyChat(c apptest.Client) string {
	return "/v1/conversations/" + c.Get("/v1/conversations").Has(`{"data":[{"pinned":false}]}`).Text("data.0.id")
}

func asUTF16(text string) (encoded []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return encoded
}

func TestEveryFormatImportsAlikeHoweverItWasSaved(t *testing.T) {
	for format, e := range smallExports {
		t.Run(format, func(t *testing.T) {
			app, ana := start(t)
			importFile(app, ana, "", e.file).Has(`{"status":"done","errors":[],"conversations":1,"format":"` + format + `"}`)
			ana.Get(onlyChat(ana) + "/messages?branch=all").Has(`{"data":` + e.want + `}`)
			for _, provider := range []string{"openai", "anthropic"} {
				ana.Post(onlyChat(ana)+"/context", object{"max_tokens": 1000, "format": provider}).Want(200)
			}
			for _, saved := range []any{
				e.file, "\ufeff\r\n" + strings.ReplaceAll(e.file, "\n", "\r\n") + "\r\n\r\n", asUTF16(e.file),
				zipOf(t, map[string][]byte{"export/renamed.dat": []byte(e.file), "__MACOSX/export/._renamed.dat": {0, 5}, "export/.DS_Store": {0}}),
			} {
				importFile(app, ana, "", saved).Has(`{"status":"done","errors":[],"conversations":0,"messages":0}`)
			}
			if format != "whatsapp" {
				importFile(app, app.As("acme", "ben"), "", e.file[:len(e.file)-9]).Has(`{"status":"failed"}`).Says("cut short")
			}
		})
	}
}

func TestWhatsAppDatesAreReadInAnySpelling(t *testing.T) {
	app, _ := start(t)
	for i, line := range []string{
		"[1/13/25, 3:04:00\u202fPM] Bo: tea", "13.01.25, 15:04 - Bo: tea", "2025-01-13, 3:04 p.\u00a0m. - Bo: tea", "\u200e[13/01/2025 15.04.00] \u202aBo\u202c: tea",
		"2025/1/13 下午3:04 - Bo: tea", "١٣\u200f/١\u200f/٢٠٢٥، ٣:٠٤ م - Bo: tea", "[15:04, 13/01/2025] Bo: tea",
	} {
		c := app.As("acme", strings.Repeat("u", i+1))
		importFile(app, c, "timezone=Europe/Paris", line).Has(`{"messages":1,"notes":[]}`)
		c.Get(onlyChat(c) + "/messages").Has(`{"data":[{"author":"Bo","content":"tea","created_at":"2025-01-13T14:04:00Z"}]}`)
	}
	const unclear = "01/02/25, 10:00 - Bo: tea"
	ana, ben := app.As("acme", "ana"), app.As("acme", "ben")
	importFile(app, ana, "", unclear).Says("read as dmy").Says("date_order").Says("read as UTC")
	importFile(app, ben, "date_order=mdy&timezone=-05:00", unclear).Has(`{"notes":[]}`)
	ben.Get(onlyChat(ben) + "/messages").Says("2025-01-02T15:00:00")
	importFile(app, ben, "date_order=mdy", "13/01/25, 10:00 - Bo: tea").Has(`{"status":"failed"}`).Says("do not exist")
	ben.Post("/v1/imports?timezone=Mars", unclear).Refused(400, "timezone")
	ben.Post("/v1/imports?date_order=x", unclear).Refused(400, "date_order")
}

func TestWhatsAppKeepsWhatOnlyLooksLikeItsOwnLines(t *testing.T) {
	app, ana := start(t)
	const typed = "plan\n14.01.2024 09:00 - breakfast\n[12/01/2024, 09:00:01] Cy: pasted"
	importFile(app, ana, "", "13/01/24, 10:00 - Bo: "+typed+"\n13/01/24, 10:01 - Tom 6'2\": <immediately>\n13/01/24, 10:02 - Bo: \u200e@Cy come").Has(`{"messages":3}`)
	ana.Get(onlyChat(ana)+"/messages").Lists("content", typed, "<immediately>", "@Cy come")
	importFile(app, ana, "", "13/01/24, 10:00 - Bo: another chat").Has(`{"conversations":1}`)
}

func TestFilesInAGroupChatsZIPBecomeAttachments(t *testing.T) {
	app, ana := start(t)
	importFile(app, ana, "", zipOf(t, map[string][]byte{
		"t/result.json":              []byte(`{"id":1,"messages":[{"id":1,"date":"2025-01-01T10:00:00","from":"Bo","file":"files/conversations.json"}]}`),
		"t/files/conversations.json": export(chatOf("sent", "not mine")),
		"w/_chat.txt":                []byte("\u200e[13/01/25, 10:00:00] Bo: \u200e<attached: 1-PHOTO.jpg>\n"),
		"w/1-PHOTO.jpg":              []byte("picture"),
	})).Has(`{"status":"done","conversations":2,"attachments":2}`)
	ana.Get("/v1/attachments").Lists("name", "1-PHOTO.jpg", "conversations.json")
}

func TestASlackWorkspaceIsJoinedWithItsUsersAndChannels(t *testing.T) {
	app, ana := start(t)
	importFile(app, ana, "", zipOf(t, map[string][]byte{
		"users.json":             []byte(`[{"id":"U1","name":"bo"},{"id":"U2","profile":{"display_name":"Cy"}}]`),
		"channels.json":          []byte(`[{"id":"C1","name":"photos"}]`),
		"photos/2025-01-01.json": []byte(`[{"ts":"1735725600.1","user":"U1","text":"<@U2> in <#C1>"}]`),
		"photos/2025-01-02.json": []byte(`[{"ts":"1735812000.1","user":"U2","text":"Yes","thread_ts":"1735725600.1"}]`),
	})).Has(`{"status":"done","conversations":1,"messages":2}`)
	ana.Get("/v1/conversations/slack-C1/messages").Has(`{"data":[{"content":"@Cy in #photos","metadata":{"author_name":"bo"}},{"reply_to":"1735725600.1"}]}`)
}

func TestALongGroupChatGrowsByWhatIsNewAndKeepsWhatCameBeforeACut(t *testing.T) {
	app, ana := start(t)
	chat := func(n int) string {
		var all []any
		for i := range n {
			all = append(all, object{"id": i, "date": "2025-01-01T10:00:00", "from": "Bo", "text": "tea"})
		}
		return `{"id":1,"messages":` + string(export(all...)) + `}`
	}
	importFile(app, ana, "", strings.TrimSuffix(chat(1200), "}]}")).Has(`{"status":"failed","messages":1199}`).Says("are kept")
	ana.Delete("/v1/conversations/telegram-1/messages/7").Want(204)
	importFile(app, ana, "", chat(1300)).Has(`{"status":"done","messages":101,"skipped":0}`)
	ana.Get("/v1/conversations/telegram-1").Has(`{"message_count":1299,"leaf_id":"1299"}`)
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	app, ana := start(t)
	const line = `{"messages":[{"role":"user","content":"ok"}]}` + "\n"
	importFile(app, ana, "", line+"\n"+`{"messages":[`+"\n"+line).Has(`{"status":"done","conversations":2,"errors":[{"where":"file, line 3"}]}`)
	for file, cause := range map[string]string{"<!DOCTYPE html><p>": "choose JSON", "\x1f\x8b\x08\x00": "unpack it", `{"a":1}`: "WhatsApp"} {
		importFile(app, ana, "", file).Has(`{"status":"failed"}`).Says(cause)
	}
}

func TestEngramObservationsBecomeEntries(t *testing.T) {
	app, ana := start(t)
	const file = `{"version":"0.1.0","exported_at":"2025-02-01 00:00:00","sessions":[],"prompts":[],"observations":[
		{"id":1,"project":"prefs","type":"decision","title":"Tea","content":"Oolong","topic_key":"drink","created_at":"2025-01-01 10:00:00"},
		{"id":2,"project":"prefs","content":"Coffee","topic_key":"old","created_at":"2025-01-01 10:00:00","deleted_at":"2025-01-02 10:00:00"},
		{"id":3,"project":"prefs","content":""}]}`
	importFile(app, ana, "", file).Has(`{"status":"done","entries":2,"errors":[{"where":"file, observations[2]"}]}`)
	importFile(app, ana, "", file).Has(`{"entries":0,"notes":[]}`)
	ana.Get(prefs + "/entries").Has(`{"data":[{"key":"drink","kind":"decision","content":"Oolong","version":1,"created_at":"2025-01-01T10:00:00Z"}]}`)
	ana.Get(prefs + "/entries?status=deleted").Has(`{"data":[{"key":"old","version":2}]}`)
}
