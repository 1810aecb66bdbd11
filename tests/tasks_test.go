package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	work  = "/v1/namespaces/work"
	tasks = work + "/tasks"
)

// addTask makes a task whose title is its id. more is other members, each after a comma.
func addTask(c apptest.Client, id, more string) apptest.Reply {
	return c.Post(tasks, `{"id":"`+id+`","title":"`+id+`"`+more+`}`).Want(201)
}

func TestATasksLifeIsInItsEvents(t *testing.T) {
	_, ana := start(t)
	addTask(ana, "t", `,"actor":"planner","metadata":{"z":9007199254740993,"a":null}`).Says(`{"z":9007199254740993,"a":null}`).
		Has(`{"type":"task","status":"open","priority":2,"assignee":null,"labels":[],"depends_on":[],"blocks":[],"comments":[],"closed_at":null,"created_by":"planner"}`)
	ana.Post(tasks, `{"id":"t","title":"other"}`).Want(200).Has(`{"title":"t"}`)
	for range 2 {
		ana.Patch(tasks+"/t", `{"priority":0,"labels":["ci"],"description":"red\u0000fox"}`).Has(`{"revision":2,"description":"red\u0000fox"}`)
	}
	ana.Header("If-Match", `"1"`).Patch(tasks+"/t", `{"priority":1}`).Want(412)
	for range 2 {
		ana.Post(tasks+"/t/claim", `{"actor":"a"}`).Has(`{"status":"in_progress","assignee":"a"}`)
		ana.Header("Idempotency-Key", "k").Post(tasks+"/t/comments", `{"text":"half way","actor":"a"}`).Want(201).Has(`{"text":"half way","actor":"a"}`)
	}
	for range 2 {
		ana.Post(tasks+"/t/close", `{"reason":"done","actor":"b"}`).Has(`{"status":"closed","closed_at":"2030-03-01T12:00:00Z","comments":[{"text":"half way"},{"text":"done","actor":"b"}]}`)
	}
	ana.Post(tasks+"/t/claim", `{"actor":"a"}`).Want(409)
	ana.Patch(tasks+"/t", `{"status":"open","assignee":null}`).Has(`{"closed_at":null,"assignee":null}`)
	ana.Delete(tasks + "/t?actor=c").Want(204)
	ana.Get(tasks + "/t").Want(404)
	ana.Get("/v1/events").Lists("type", "task.created", "task.updated", "task.claimed", "task.commented", "task.closed", "task.updated", "task.deleted").
		Lists("actor", "planner", "ana", "a", "a", "b", "ana", "c").Says(`"namespace":"work","task_id":"t"`)
}

func TestReadyTasksComeByPriorityAndThenLatestChange(t *testing.T) {
	app, ana := start(t)
	for _, task := range [][2]string{{"old", ""}, {"new", ""}, {"urgent", `,"priority":0,"type":"bug","labels":["a","b"]`}, {"mine", `,"assignee":"me","priority":4`},
		{"later", `,"status":"deferred"`}, {"waits", `,"depends_on":["old","later"],"priority":1`}} {
		addTask(ana, task[0], task[1])
	}
	ana.Post("/v1/namespaces/work.sub/tasks", `{"id":"below","title":"x","priority":3}`).Want(201)
	const ready = tasks + "?ready=true"
	ana.Get(ready).Lists("id", "urgent", "new", "old")
	app.Advance(time.Second)
	ana.Post(tasks+"/old/comments", `{"text":"x"}`).Want(201)
	equal(t, "pages of one", ana.Walk(ready+"&actor=me&descendants=true&limit=1", "id"), []string{"urgent", "old", "new", "below", "mine"})
	ana.Get(tasks+"?label=a&label=b&type=bug&priority=0&status=open").Lists("id", "urgent")
	ana.Get(tasks+"?assignee=me").Lists("id", "mine")

	ana.Post(tasks+"/waits/claim", `{"actor":"me"}`).Want(409).Says("waits for")
	ana.Post(tasks+"/mine/claim", `{"actor":"other"}`).Want(409).Says("assigned to")
	ana.Post(tasks+"/old/close", nil).Has(`{"blocks":["waits"]}`)
	ana.Get(tasks + "/waits").Has(`{"depends_on":["later","old"],"blocked_by":["later"]}`)
	ana.Delete(tasks + "/later").Want(204)
	ana.Get(ready).Lists("id", "urgent", "waits", "new")
	addTask(ana, "later", "").Has(`{"blocks":[]}`)
	ana.Patch(tasks+"/old", `{"status":"open"}`).Want(200)
	ana.Get(ready + "&priority=1").Lists("id")
}

func TestOfManyClaimsOneWins(t *testing.T) {
	_, ana := start(t)
	for round := range 5 {
		id := fmt.Sprint("t", round)
		addTask(ana, id, "")
		var winner string
		statuses := race(16, func(i int) apptest.Reply {
			reply := ana.Post(tasks+"/"+id+"/claim", object{"actor": fmt.Sprint("w", i)})
			if reply.Status == 200 {
				winner = fmt.Sprint("w", i)
			}
			return reply
		})
		equal(t, "statuses", statuses, map[int]int{200: 1, 409: 15})
		equal(t, "the assignee", ana.Get(tasks+"/"+id).Text("assignee"), winner)
	}
}

func TestDependenciesAddedAtOnceCannotCloseACycle(t *testing.T) {
	_, ana := start(t)
	for round, size := range []int{2, 2, 2, 2, 2, 2, 3, 8} {
		id := func(i int) string { return fmt.Sprint("r", round, "t", i%size) }
		for i := range size {
			addTask(ana, id(i), "")
		}
		statuses := race(size, func(i int) apptest.Reply { return ana.Put(tasks+"/"+id(i)+"/dependencies/"+id(i+1), nil) })
		equal(t, "statuses", statuses, map[int]int{201: size - 1, 409: 1})
	}
	addTask(ana, "a", "")
	addTask(ana, "b", `,"depends_on":["a"]`)
	ana.Put(tasks+"/b/dependencies/a", nil).Want(200)
	ana.Put(tasks+"/a/dependencies/a", nil).Want(409)
	ana.Put(tasks+"/a/dependencies/none", nil).Want(404)
	ana.Patch(tasks+"/a", `{"depends_on":["b"]}`).Want(409)
	ana.Delete(tasks + "/b/dependencies/a").Want(204)
	ana.Patch(tasks+"/a", `{"depends_on":["b"]}`).Has(`{"blocked_by":["b"]}`)
}

func TestEveryChangeToATaskHonoursIfMatch(t *testing.T) {
	_, ana := start(t)
	addTask(ana, "t", "")
	addTask(ana, "u", "")
	changes := []struct {
		method, path, body string
		status             int
	}{
		{"PUT", "/dependencies/u", "", 201}, {"DELETE", "/dependencies/u", "", 204}, {"POST", "/claim", `{"actor":"w"}`, 200},
		{"POST", "/comments", `{"text":"x"}`, 201}, {"PATCH", "", `{"priority":0}`, 200}, {"POST", "/close", `{}`, 200}, {"DELETE", "", "", 204},
	}
	for done, change := range changes {
		for _, try := range []struct{ revision, status int }{{done + 2, 412}, {done + 1, change.status}} {
			ana.Header("If-Match", fmt.Sprintf(`"%d"`, try.revision)).Do(change.method, tasks+"/t"+change.path, change.body).Want(try.status)
		}
	}
}

func TestBadTasksAreRefusedByName(t *testing.T) {
	const post, at = "POST " + prefs + "/tasks", "POST " + prefs + "/tasks/t"
	refusals := []refusal{
		{post, `{}`, 400, "title"}, {post, `{"title":"x","depends_on":["u","none"]}`, 422, "depends_on[1]"}, {at + "/claim", `{}`, 400, "actor"},
		{at + "/comments", `{"text":" "}`, 400, "text"}, {at + "/comments", `{"text":"` + strings.Repeat("x", 256<<10+1) + `"}`, 413, "text"},
		{"PATCH " + prefs + "/tasks/t", `{"title":null}`, 400, "title"}, {"GET " + prefs + "/tasks?status=done", "", 400, "status"},
		{"POST " + prefs + "/briefing", `{"max_tokens":0}`, 400, "max_tokens"},
	}
	for field, value := range map[string]string{"id": `""`, "type": `"story"`, "status": `"done"`, "priority": `5`, "assignee": `"\n"`, "metadata": `[]`, "actor": `"\u0000"`, "owner": `1`} {
		refusals = append(refusals, refusal{post, `{"title":"x","` + field + `":` + value + `}`, 400, field})
	}
	wantRefusals(t, refusals)
}

func TestTasksAndBriefingsAreErased(t *testing.T) {
	for name, path := range map[string]string{"task": tasks + "/t", "namespace": work, "user": "/v1/me"} {
		t.Run(name, func(t *testing.T) {
			app, ana := start(t)
			ana.Header("Idempotency-Key", "a").Post(tasks, object{"id": "t", "title": secret, "description": secret, "labels": []string{secret}}).Want(201)
			ana.Post(tasks+"/t/comments", object{"text": secret}).Want(201)
			freezing := ana.Header("Idempotency-Key", "b")
			id := freezing.Post("/v1/namespaces/work.sub/briefing", `{"freeze":true}`).Says(secret).Text("id")
			wantErased(t, app, func() { ana.Delete(path).Want(204) })
			ana.Get("/v1/namespaces/work.sub/briefings/" + id).Want(404)
			freezing.Post("/v1/namespaces/work.sub/briefing", `{"freeze":true}`).Want(410)
		})
	}
}

func TestAnAgentWorksThroughTasksByItsTools(t *testing.T) {
	_, ana := start(t)
	call := func(actor, name, arguments string) apptest.Reply {
		return rpcAt(ana, "/mcp?namespace=work&actor="+actor, "tools/call", `{"name":"`+name+`","arguments":`+arguments+`}`)
	}
	call("a", "save_task", `{"id":"schema","title":"Write the schema","description":"Two tables."}`)
	gives(call("a", "save_task", `{"title":"Write the API","priority":0,"depends_on":["schema"]}`), `{"priority":0,"blocked_by":["schema"]}`)
	gives(call("a", "list_tasks", `{}`), `{"tasks":[{"id":"schema"}]}`)
	gives(call("a", "claim_task", `{"id":"schema"}`), `{"assignee":"a","description":"Two tables."}`)
	call("b", "claim_task", `{"id":"schema"}`).Says("take another")
	call("", "claim_task", `{"id":"schema"}`).Says("actor: is missing")
	call("a", "save_task", `{"id":"shema","comment":"x"}`).Says("there is no task")
	gives(call("a", "save_task", `{"id":"schema","comment":"One is done."}`), `{"title":"Write the schema","status":"in_progress"}`)
	frozen := call("a", "briefing", `{"freeze":true}`).Says("One is done.")
	gives(call("a", "close_task", `{"id":"schema","reason":"Both are done."}`), `{"status":"closed"}`)
	gives(call("b", "list_tasks", `{}`), `{"tasks":[{"title":"Write the API"}]}`)
	gives(call("b", "briefing", `{"namespace":"work.review","id":`+frozen.Raw("result.structuredContent.id")+`}`), frozen.Raw("result.structuredContent"))
	ana.Get(tasks + "/schema").Has(`{"created_by":"a","comments":[{"actor":"a"},{"text":"Both are done."}]}`)
}
