package tests

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// node is one entry in the mapping of a ChatGPT conversation. Without a role it has no message.
func node(id string, parent any, role, text string) object {
	if role == "" {
		return object{"id": id, "parent": parent, "message": nil}
	}
	return object{"id": id, "parent": parent, "message": object{
		"id": id, "author": object{"role": role}, "create_time": 1700000000.5,
		"content": object{"content_type": "text", "parts": []any{text}}, "metadata": object{},
	}}
}

func with(n object, field string, value any) object {
	n["message"].(object)[field] = value
	return n
}

// treeOf returns a ChatGPT conversation whose current node is the last one.
func treeOf(id string, nodes ...object) object {
	mapping := object{}
	for _, n := range nodes {
		mapping[n["id"].(string)], n["children"] = n, []string{}
	}
	for _, n := range nodes {
		if parent, ok := mapping[fmt.Sprint(n["parent"])].(object); ok {
			parent["children"] = append(parent["children"].([]string), n["id"].(string))
		}
	}
	return object{"conversation_id": id, "title": "Chat " + id, "create_time": 1700000000, "update_time": 1700000100,
		"mapping": mapping, "current_node": nodes[len(nodes)-1]["id"]}
}

// chatOf returns a ChatGPT conversation in which a user and the assistant take turns.
func chatOf(id string, texts ...string) object {
	nodes := []object{node("n0", nil, "", "")}
	for i, text := range texts {
		nodes = append(nodes, node(fmt.Sprint("n", i+1), fmt.Sprint("n", i), []string{"user", "assistant"}[i%2], text))
	}
	return treeOf(id, nodes...)
}

func export(conversations ...any) []byte {
	encoded, err := json.Marshal(conversations)
	if err != nil {
		panic(err)
	}
	return encoded
}

func zipOf(t *testing.T, files map[string][]byte) []byte {
	packed := new(bytes.Buffer)
	archive := zip.NewWriter(packed)
	for name, content := range files {
		file, err := archive.Create(name)
		apptest.Must(t, err)
		_, _ = file.Write(content)
	}
	apptest.Must(t, archive.Close())
	return packed.Bytes()
}

// importFile returns an import once it has ended.
func importFile(app *apptest.App, c apptest.Client, query string, file any) (job apptest.Reply) {
	path := "/v1/imports/" + c.Post("/v1/imports?"+query, file).Want(202).Text("id")
	app.Until("the import ends", func() bool {
		job = c.Get(path).Want(200)
		return job.Text("status") != "running"
	})
	return job
}

func TestAnImportKeepsBranchesTitlesAndTimes(t *testing.T) {
	app, ana := start(t)
	chat := treeOf("c", node("root", nil, "", ""), node("q", "root", "user", "why walrus"),
		node("a1", "q", "assistant", "first"), node("a2", "q", "assistant", "second"))
	chat["current_node"] = "a1"
	importFile(app, ana, "name=conversations.json", export(chat)).
		Has(`{"status":"done","format":"chatgpt","name":"conversations.json","conversations":1,"messages":3,"skipped":0,"errors":[]}`)

	ana.Get(conversation).Want(200).Has(`{"title":"Chat c","leaf_id":"a1","created_at":"2023-11-14T22:13:20Z"}`)
	ana.Get(messages).Has(`{"data":[{"id":"q","parent_id":null,"created_at":"2023-11-14T22:13:20.5Z"},{"id":"a1","sibling_ids":["a1","a2"]}]}`)
	find(ana, "second").Lists("message.id", "a2")
	equal(t, "origin", ana.Get("/v1/events").Text("data.0.origin"), "import")
}

func TestOneBrokenConversationDoesNotStopTheRest(t *testing.T) {
	app, ana := start(t)
	bare := treeOf("bare", with(node("q", nil, "user", "no metadata"), "metadata", nil))
	file := export(chatOf("normal", "hi", "hello"), object{"conversation_id": "broken", "mapping": "nonsense"}, bare)
	job := importFile(app, ana, "", file).Has(`{"status":"done","conversations":2,"messages":3}`)
	if job.Int("errors.#") != 1 || job.Text("errors.0.where") == "" {
		t.Errorf("want one error that says where: %s", job)
	}
	importFile(app, ana, "", file).Has(`{"status":"done","conversations":0,"messages":0,"skipped":3}`)
	equal(t, "conversations", ana.Get("/v1/conversations").Int("data.#"), 2)
	equal(t, "imports", len(ana.Walk("/v1/imports?limit=1", "id")), 2)
}

func TestHiddenNodesLeaveOneConnectedBranch(t *testing.T) {
	app, ana := start(t)
	hidden := object{"is_visually_hidden_from_conversation": true}
	importFile(app, ana, "", export(treeOf("c", node("root", nil, "", ""), with(node("s1", "root", "system", ""), "metadata", hidden),
		node("q", "s1", "user", "q"), with(node("s2", "q", "system", "context"), "metadata", hidden), node("a", "s2", "assistant", "a"))))
	ana.Get(messages).Lists("id", "q", "a")
	ana.Get(messages+"?branch=all").Lists("parent_id", "", "q")
}

func TestALaterExportAddsOnlyWhatIsNew(t *testing.T) {
	app, ana := start(t)
	importFile(app, ana, "", export(chatOf("c", "one", "two", "three")))
	ana.Delete(messages + "/n2").Want(204)
	ana.Patch(conversation, `{"title":"Mine"}`).Want(200)
	importFile(app, ana, "", export(chatOf("c", "one", "two", "three", "four"))).Has(`{"conversations":0,"messages":1}`)
	ana.Get(messages).Lists("content", "one", "three", "four")
	ana.Get(conversation).Has(`{"title":"Mine"}`)
}

func TestAZipIsImportedRawOrAsAForm(t *testing.T) {
	app, ana := start(t)
	archive := zipOf(t, map[string][]byte{
		"export/conversations-000.json": export(chatOf("a", "hi")), "export/conversations-001.json": export(chatOf("b", "ho")),
		"export/user.json": []byte(`{"id":"x"}`), "export/chat.html": []byte("<html>"), "__MACOSX/export/._conversations-000.json": {0, 5, 22, 7},
	})
	const want = `{"status":"done","conversations":2,"errors":[]}`
	importFile(app, ana, "", archive).Has(want)
	ben, body := form(t, app.As("acme", "ben"), "export.zip", archive, nil)
	importFile(app, ben, "", body).Has(want).Has(`{"name":"export.zip"}`)
}

func TestNothingIsLearnedFromAnImportUnlessAsked(t *testing.T) {
	app, ana := start(t)
	importFile(app, ana, "", export(chatOf("a", "Remember that I like tea.")))
	importFile(app, ana, "extract=true", export(chatOf("b", "Remember that I like coffee.")))
	app.Settle()
	ana.Get(learned).Lists("content", "I like coffee")
}

func TestAFileThatCannotBeReadFailsWithItsCause(t *testing.T) {
	app, ana := start(t)
	for _, file := range []string{"plain words", `{"some":"object"}`, "PK\x03\x04cut short", string(zipOf(t, map[string][]byte{"a.txt": {}}))} {
		reply := ana.Post("/v1/imports", file)
		if reply.Status == 202 {
			reply = importFile(app, ana, "", file).Has(`{"status":"failed","conversations":0}`)
		}
		if reply.Text("errors.0.message")+reply.Text("error.message") == "" {
			t.Errorf("want a cause: %s", reply)
		}
	}
	ana.Post("/v1/imports", nil).Want(400)
	ana.Get("/v1/conversations").Lists("id")
}

func TestAFileCutShortKeepsWhatCameBeforeAndSaysSo(t *testing.T) {
	app, ana := start(t)
	whole := export(chatOf("a", "hi"), chatOf("b", "ho"))
	job := importFile(app, ana, "", whole[:len(whole)-40]).Has(`{"status":"failed","conversations":1}`)
	equal(t, "errors", job.Int("errors.#"), 1)
	importFile(app, ana, "", whole).Has(`{"status":"done","conversations":1,"skipped":1}`)
}

func TestALoopIsReportedAndAnOrphanKept(t *testing.T) {
	app, ana := start(t)
	loop := treeOf("loop", node("a", "b", "user", "a"), node("b", "a", "assistant", "b"))
	importFile(app, ana, "", export(loop, treeOf("c", node("orphan", "missing", "user", "o")))).Has(`{"status":"done","messages":1}`).Says("id loop")
	ana.Get(messages).Lists("id", "orphan")
}

func TestAZipThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	_, ana := start(t, func(c *apptest.Config) { c.Limits.ImportBytes = 100_000 })
	ana.Post("/v1/imports", zipOf(t, map[string][]byte{"conversations.json": export(chatOf("a", strings.Repeat("x", 200_000)))})).Want(413)
	ana.Post("/v1/imports", export(chatOf("a", strings.Repeat("x", 200_000)))).Want(413)
	ana.Get("/v1/imports").Lists("id")
}

func TestAnAcceptedImportSurvivesARestart(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	texts := make([]string, 2500)
	for i := range texts {
		texts[i] = fmt.Sprint("turn ", i)
	}
	job := "/v1/imports/" + ana.Post("/v1/imports", export(chatOf("c", texts...))).Want(202).Has(`{"status":"running"}`).Text("id")
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Settle()
	ana.Get(job).Has(`{"status":"done","conversations":1,"messages":2500}`)
	equal(t, "the branch", ana.Walk(messages+"?from=start&limit=1000&view=lite", "content"), texts)
}
