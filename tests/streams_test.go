package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	streamed = messages + "/a"
	chunks   = streamed + "/chunks"
	stream   = conversation + "/stream"
)

// begin starts the streaming message "a", with some chunks of text.
func begin(c apptest.Client, texts ...string) {
	c.Post(create, `{"id":"a","role":"assistant","status":"streaming","model":"m-1"}`).Want(201)
	for i, text := range texts {
		c.Post(chunks, object{"index": i, "text": text}).Want(201)
	}
}

func eventTypes(c apptest.Client, prefix string) (types []string) {
	for _, kind := range c.Walk("/v1/events?limit=1000", "type") {
		if strings.HasPrefix(kind, prefix) {
			types = append(types, kind)
		}
	}
	return types
}

func TestChunksAddUpToAMessage(t *testing.T) {
	_, ana := start(t)
	begin(ana, "The wal")
	ana.Post(chunks, `{"chunks":[{"index":1,"text":"rus"},{"index":2,"data":{"k":1}},{"index":3,"text":" swims"}]}`).Want(201).Has(`{"next_index":4}`)
	ana.Get(messages).Has(`{"data":[{"content":"The walrus swims","status":"streaming"}]}`)
	find(ana, "walrus swims").Lists("message.content", "The walrus swims")

	const finished = `{"content":"The walrus swims","status":"complete","revision":1,"stats":{"output_tokens":3}}`
	for range 2 {
		ana.Post(streamed+"/finish", `{"stats":{"output_tokens":3}}`).Want(200).Has(finished)
	}
	ana.Post(chunks, `{"index":4,"text":"late"}`).Want(409)
	ana.Post(streamed+"/finish", `{"content":"other"}`).Want(409)
	ana.Post(streamed+"/cancel", nil).Want(200).Has(finished)
	ana.Post(messages, `{"id":"a","role":"assistant","status":"streaming","model":"m-1"}`).Want(200).Has(finished)
	ana.Put(streamed, `{"role":"assistant","status":"streaming"}`).Want(409)

	ana.Get(conversation).Has(`{"preview":"The walrus swims"}`)
	find(ana, "walrus").Lists("message.id", "a")
	equal(t, "events", eventTypes(ana, "message"), []string{"message.created", "message.completed"})
}

func TestAChunkIsSafeToRetry(t *testing.T) {
	_, ana := start(t)
	begin(ana)
	equal(t, "statuses", race(6, func(int) apptest.Reply { return ana.Post(chunks, `{"index":0,"text":"Hel"}`) }), map[int]int{201: 1, 200: 5})
	ana.Post(chunks, `{"index":0,"text":"Bye"}`).Refused(409, "index")
	ana.Post(chunks, `{"chunks":[{"index":1,"text":"x"},{"index":3,"text":"gap"}]}`).Refused(409, "index").Says("from 2")
	ana.Post(chunks, `{"chunks":[{"index":0,"text":"Hel"},{"index":1,"text":"lo"}]}`).Want(201)
	ana.Post(chunks, `{"text":"x"}`).Refused(400, "index")
	ana.Get(streamed).Has(`{"content":"Hello"}`)

	say(ana, "c", "plain", "x")
	ana.Post(messages+"/plain/chunks", `{"index":0,"text":"x"}`).Want(409)
}

func TestAStreamKeepsToTheMessageLimit(t *testing.T) {
	_, ana := start(t, func(c *apptest.Config) { c.Limits.MessageBytes = 100 })
	begin(ana, strings.Repeat("x", 100))
	ana.Post(chunks, `{"index":1,"text":"y"}`).Refused(413, "text")
	ana.Post(chunks, object{"index": 1, "data": strings.Repeat("x", 800)}).Refused(413, "chunks")
	ana.Post(streamed+"/finish", nil).Want(200)
}

func TestAVanishedWriterLeavesItsTextInterrupted(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	begin(ana, "Hel")
	app.Advance(59 * time.Second)
	ana.Post(chunks, `{"index":1,"text":"lo"}`).Want(201)
	app.Restart()
	app.Advance(59 * time.Second)
	ana.Get(streamed).Has(`{"content":"Hello","status":"streaming"}`)

	app.Advance(time.Second)
	unswept := ana.Get(streamed).Has(`{"content":"Hello","status":"interrupted"}`)
	ana.Post(chunks, `{"index":2,"text":"!"}`).Want(409).Says("interrupted")
	ana.Get(stream).Want(204)

	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Advance(time.Hour)
	app.Settle()
	equal(t, "the message after the sweep", string(ana.Get(streamed).Body), string(unswept.Body))
	find(ana, "hello").Lists("message.id", "a")

	ana.Post(streamed+"/finish", nil).Want(409)
	ana.Post(streamed+"/finish", `{"content":"Hello, at last"}`).Want(200).Has(`{"status":"complete"}`)
	equal(t, "events", eventTypes(ana, "message"), []string{"message.created", "message.completed", "message.updated"})
}

func TestASecondClientCancelsAStream(t *testing.T) {
	_, ana := start(t)
	begin(ana, "Hel")
	follower := ana.Follow(stream)
	follower.Next("chunk")
	ana.Post(streamed+"/cancel", nil).Want(200).Has(`{"content":"Hel","status":"cancelled"}`)
	ana.Post(chunks, `{"index":1,"text":"lo"}`).Want(409).Says("cancelled")
	ana.Post(streamed+"/finish", `{"content":"Hello"}`).Want(409)
	follower.Next("end").Has(`{"content":"Hel","status":"cancelled"}`)
}

func TestEditingAStreamingMessageLosesNoChunk(t *testing.T) {
	_, ana := start(t)
	begin(ana, "one")
	ana.Patch(streamed, `{"metadata":{"k":1}}`).Want(200).Has(`{"content":"one","status":"streaming"}`)
	ana.Post(chunks, `{"index":1,"text":" two"}`).Want(201)
	ana.Get(streamed).Has(`{"content":"one two"}`)
	ana.Put(streamed, `{"role":"assistant","status":"streaming","parts":[{"type":"step-start"},{"type":"text","text":"new"}]}`).Want(200)
	ana.Post(chunks, `{"index":2,"text":" three"}`).Want(201)
	ana.Patch(streamed, `{"status":"complete"}`).Want(200).Has(`{"content":"new three","parts":[{"type":"step-start"},{"text":"new three"}]}`)
	ana.Post(chunks, `{"index":3,"text":"x"}`).Want(409)
	equal(t, "completions", eventTypes(ana, "message.completed"), []string{"message.completed"})
}

func TestFinishHonoursIfMatch(t *testing.T) {
	_, ana := start(t)
	begin(ana, "Hel")
	ana.Patch(streamed, `{"content":"Edited"}`).Want(200).Has(`{"revision":2}`)
	ana.Header("If-Match", `"1"`).Post(streamed+"/finish", `{"content":"Hello"}`).Want(412)
	ana.Header("If-Match", "soon").Post(streamed+"/finish", nil).Refused(400, "If-Match")
	ana.Get(streamed).Has(`{"content":"Edited","status":"streaming"}`)
	for range 2 {
		ana.Header("If-Match", `"2"`).Post(streamed+"/finish", nil).Want(200).Has(`{"content":"Edited","status":"complete"}`)
	}
}

func TestAFollowerThatIsCutBeforeTheFirstChunkResumes(t *testing.T) {
	_, ana := start(t, quickHeartbeat)
	begin(ana)
	place, _ := ana.Follow(stream).Block()
	equal(t, "its place, which is no event", place, []string{"id: a:start"})
	resuming := ana.Header("Last-Event-ID", "a:start")

	ana.Post(chunks, `{"index":0,"text":"Hel"}`).Want(201)
	resuming.Follow(stream).Next("chunk").Has(`{"index":0,"text":"Hel"}`)
	forUI, _ := resuming.Follow(stream + "?format=ai-sdk").Block()
	equal(t, "the AI SDK's first block", forUI, []string{`data: {"type":"start","messageId":"a"}`})

	ana.Post(streamed+"/finish", nil).Want(200)
	ana.Post(messages, `{"id":"newer","role":"assistant","status":"streaming"}`).Want(201)
	resuming.Follow(stream).Next("end").Has(`{"id":"a","content":"Hel"}`)
}

func TestAFollowerReplaysAndThenFollowsLive(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "q", "hi")
	ana.Get(stream).Want(204)
	begin(ana, "a\n\ndata: b")
	follower := ana.Follow(stream)
	first := follower.Next("chunk")
	first.Has(`{"message_id":"a","index":0,"text":"a\n\ndata: b"}`)

	ana.Post(chunks, `{"index":1,"data":{"z":9007199254740993,"a":1}}`).Want(201)
	follower.Next("chunk").Says(`"data":{"z":9007199254740993,"a":1}`)
	resumed := ana.Header("Last-Event-ID", first.ID).Follow(stream)
	resumed.Next("chunk").Has(`{"index":1}`)

	ana.Post(streamed+"/finish", nil).Want(200)
	end := follower.Next("end")
	end.Has(`{"id":"a","parent_id":"q","status":"complete"}`)
	equal(t, "after the end", follower.Rest(), nil)

	ana.Get(stream).Want(204)
	ana.Header("Last-Event-ID", first.ID).Follow(stream).Next("end").Has(`{"id":"a"}`)
	ana.Follow(stream + "?message_id=a").Next("end")
	ana.Header("Last-Event-ID", end.ID).Get(stream + "?message_id=a").Want(204)
	ana.Header("Last-Event-ID", "nonsense").Get(stream).Refused(400, "Last-Event-ID")
}

func TestAResumedFollowerStaysWithItsMessage(t *testing.T) {
	_, ana := start(t)
	const id = "a: é/1"
	ana.Post(create, object{"id": id, "role": "assistant", "status": "streaming"}).Want(201)
	ana.Post(messages+"/a:%20%C3%A9%2F1/chunks", `{"chunks":[{"index":0,"text":"x"},{"index":1,"text":"y"}]}`).Want(201)
	last := ana.Follow(stream).Next("chunk").ID
	begin(ana, "newer")
	ana.Follow(stream).Next("chunk").Has(`{"message_id":"a"}`)
	ana.Header("Last-Event-ID", last).Follow(stream).Next("chunk").Has(`{"text":"y"}`)
}

func TestAFollowerThatLagsGetsEveryChunk(t *testing.T) {
	_, ana := start(t)
	begin(ana)
	follower := ana.Follow(stream)
	const batches, each = 3, 700
	for b := range batches {
		batch := make([]object, each)
		for i := range batch {
			batch[i] = object{"index": b*each + i, "text": strings.Repeat("x", 1000)}
		}
		ana.Post(chunks, object{"chunks": batch}).Want(201)
	}
	ana.Post(streamed+"/finish", nil).Want(200)
	for i := range batches * each {
		equal(t, "index", follower.Next("chunk").Int("index"), i)
	}
	equal(t, "content", len(follower.Next("end").Text("content")), batches*each*1000)
}

func TestAFollowerLearnsOfSilenceAndOfADelete(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers, quickHeartbeat)
	begin(ana)
	follower := ana.Follow(stream)
	app.Advance(time.Minute)
	follower.Next("end").Has(`{"status":"interrupted"}`)

	for _, path := range []string{streamed, conversation} {
		ana.Delete(streamed)
		begin(ana)
		follower = ana.Follow(stream)
		ana.Delete(path).Want(204)
		follower.Next("error").Has(`{"error":{"code":"not_found"}}`)
		equal(t, "after the error", follower.Rest(), nil)
	}
}

func TestChunksAreNowhereInTheStoreAfterwards(t *testing.T) {
	for name, end := range map[string]func(apptest.Client){
		"finished": func(c apptest.Client) { c.Post(streamed+"/finish", `{"content":"redacted"}`).Want(200) },
		"deleted":  func(c apptest.Client) { c.Delete(conversation).Want(204) },
	} {
		t.Run(name, func(t *testing.T) {
			app, ana := start(t)
			begin(ana, secret)
			ana.Post(chunks, object{"index": 1, "data": secret}).Want(201)
			ana.Post(messages, numbered(70, func(i int) string { return fmt.Sprint("word", i) })).Want(201)
			wantErased(t, app, func() { end(ana) })
		})
	}
}

func TestAStreamSpeaksTheAISDKsProtocol(t *testing.T) {
	_, ana := start(t)
	begin(ana, "Hel")
	follower := ana.Follow(stream + "?format=ai-sdk")
	equal(t, "the protocol's header", follower.Header.Get("x-vercel-ai-ui-message-stream"), "v1")
	ana.Post(chunks, `{"index":1,"data":{"type":"data-weather","data":1}}`).Want(201)
	ana.Post(streamed+"/finish", `{"content":"Hello"}`).Want(200)
	equal(t, "chunks", follower.Rest(), []string{
		`{"type":"start","messageId":"a"}`, `{"type":"text-start","id":"hansard-text"}`, `{"type":"text-delta","id":"hansard-text","delta":"Hel"}`,
		`{"type":"data-weather","data":1}`, `{"type":"text-delta","id":"hansard-text","delta":"lo"}`, `{"type":"text-end","id":"hansard-text"}`,
		`{"type":"finish"}`, `[DONE]`,
	})
	ana.Get(stream + "?format=ai-sdk").Want(204)
}

func TestAFinishWithoutTextKeepsWhatWasStreamed(t *testing.T) {
	_, ana := start(t)
	for _, opening := range []string{`null`, `[]`, `[{"type":"step-start"}]`} {
		for _, last := range []string{`{"parts":[{"type":"source-url"}]}`, `{"content":null,"tool_calls":[{"id":"1","name":"f"}]}`, `{"content":""}`} {
			ana.Post(create, `{"id":"a","role":"assistant","status":"streaming","parts":`+opening+`}`).Want(201)
			ana.Post(chunks, `{"index":0,"text":"Hello"}`).Want(201)
			for range 2 {
				ana.Post(streamed+"/finish", last).Want(200).Has(`{"content":"Hello"}`)
			}
			ana.Delete(streamed).Want(204)
		}
	}
}

func TestFollowersGetTextThatCameInNoChunk(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"id":"a","role":"assistant","status":"streaming","content":"Opening "}`).Want(201)
	ana.Post(chunks, `{"index":0,"text":"old"}`).Want(201)
	ana.Patch(streamed, `{"metadata":{"k":1}}`).Want(200)
	ana.Get(streamed).Has(`{"content":"Opening old"}`)
	early := ana.Follow(stream)
	early.Next("text").Has(`{"message_id":"a","text":"Opening "}`)
	last := early.Next("chunk").ID

	ana.Patch(streamed, `{"content":"[redacted]"}`).Want(200)
	ana.Post(chunks, `{"index":1,"text":" new"}`).Want(201)
	for _, follower := range []*apptest.Follower{early, ana.Follow(stream), ana.Header("Last-Event-ID", last).Follow(stream)} {
		follower.Next("text").Has(`{"text":"[redacted]"}`)
		follower.Next("chunk").Has(`{"text":" new"}`)
	}
	ui := ana.Follow(stream + "?format=ai-sdk")
	ana.Post(streamed+"/finish", nil).Want(200).Has(`{"content":"[redacted] new"}`)
	equal(t, "the SDK's text", ui.Rest()[2:4], []string{
		`{"type":"text-delta","id":"hansard-text","delta":"[redacted]"}`, `{"type":"text-delta","id":"hansard-text","delta":" new"}`,
	})
}
