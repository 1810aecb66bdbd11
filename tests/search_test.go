package tests

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAWriteIsFoundAsSoonAsItIsAcknowledged(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	ana.Post("/v1/conversations", `{"id":"c","title":"apple"}`).Want(201)
	find(ana, "apple").Lists("conversation.id", "c").Has(`{"complete":true}`)
	ana.Patch(conversation, `{"title":"pear"}`).Want(200)
	find(ana, "apple").Lists("type")
	find(ana, "pear").Lists("conversation.id", "c")

	say(ana, "c", "m", "plum")
	find(ana, "plum").Has(`{"data":[{"type":"message","message":{"id":"m"},"conversation_title":"pear"}]}`)
	ana.Patch(messages+"/m", `{"content":"fig"}`).Want(200)
	find(ana, "plum").Lists("type")
	find(ana, "fig").Lists("message.id", "m")
	ana.Delete(messages + "/m").Want(204)
	find(ana, "fig").Lists("type")
}

func TestSearchReadsAnyScript(t *testing.T) {
	_, ana := start(t)
	for text, queries := range map[string][]string{
		"我想去北京吃烤鸭用redis缓存":                     {"北京", "鸭", "redis", "北京 烤鸭", "烤鸭用redis"},
		"東京タワーへ行きました":                          {"タワー", "東京", "ﾀﾜｰ"},
		"서울에서 김치를 먹었다":                         {"김치", "서울"},
		"ฉันชอบกินข้าวผัด":                     {"ข้าวผัด"},
		"Crème brûlée in der Straße, Łódź":     {"creme brulee", "CRE\u0300ME", "strasse", "lodz"},
		"Привет, Москва":                       {"москва", "моск"},
		"مَرْحَبًا بالعالم":                    {"مرحبا"},
		"नमस्ते दुनिया":                        {"दुनिया"},
		"She was running the tests":            {"run test", "runs", "runn"},
		"The check-in is at 10:30, don't ask":  {"check-in", "check in", "10:30", "don’t"},
		"call get_user_by_id or a@example.org": {"get_user_by_id", "a@example.org", "example"},
		"great job 🎉":                          {"🎉"},
	} {
		id := ana.Post(create, object{"role": "user", "content": text}).Want(201).Text("id")
		for _, query := range queries {
			find(ana, query).Lists("message.id", id)
		}
	}
	find(ana, "京北").Lists("type")
}

func TestEveryWordMustOccurAndOnlyTheLastIsAPrefix(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "a", "the quick brown fox")
	say(ana, "c", "b", "brown and quick")
	for query, want := range map[string][]string{
		"quick brown": {"a", "b"}, "quick fox": {"a"}, "quick bro": {"a", "b"}, "qui brown": nil, "quick cat": nil,
		`"quick brown"`: {"a"}, `"brown quick"`: nil, `“quick brown”`: {"a"}, `"quick bro"`: nil, `"quick bro`: {"a", "b"}, `"and quick" br`: {"b"},
	} {
		got := find(ana, query).Texts("data.#.message.id")
		slices.Sort(got)
		equal(t, query, got, want)
	}
}

func TestNoQueryIsASyntaxError(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "a:b is 100% this OR that")
	for _, query := range []string{`"`, `""`, `*`, `\`, `(`, `'`, `-`, "\x00", "\xff", " ", "NEAR(a b)", strings.Repeat("word ", 1600), strings.Repeat("x", 8000)} {
		find(ana, query).Lists("type")
	}
	for _, query := range []string{"a:b", "OR", "100%", "-this", "that*"} {
		find(ana, query).Lists("message.id", "m")
	}
}

func TestHighlightsAreUTF16OffsetsInAPlainSnippet(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", strings.Repeat("filler ", 500)+"😀 <b>Cafés</b> & 𝒳 walruses "+strings.Repeat("filler ", 500))
	hit := find(ana, "cafe walrus")
	snippet := utf16.Encode([]rune(hit.Text("data.0.snippet")))
	var marked []string
	for i := range hit.Int("data.0.highlights.#") {
		from, to := hit.Int(fmt.Sprintf("data.0.highlights.%d.0", i)), hit.Int(fmt.Sprintf("data.0.highlights.%d.1", i))
		marked = append(marked, string(utf16.Decode(snippet[from:to])))
	}
	equal(t, "highlights", marked, []string{"Cafés", "walruses"})
	if len(snippet) > 400 || !strings.Contains(hit.Text("data.0.snippet"), "<b>Cafés</b> &") {
		t.Errorf("want a short snippet of the text as it is, got %q", hit.Text("data.0.snippet"))
	}
}

func TestSearchFilters(t *testing.T) {
	app, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","title":"tea title","namespace":"work.a"}`).Want(201)
	ana.Post(messages, `{"role":"user","author":"bo","content":"tea asked","metadata":{"k":"v"}}`).Want(201)
	app.Advance(time.Hour)
	ana.Post("/v1/conversations/d/messages?create=true", `{"role":"assistant","content":"tea answered"}`).Want(201)
	ana.Put(drink, `{"content":"tea liked","kind":"fact","category":"food","tags":["hot"],"source":"form","importance":0.9}`).Want(201)
	ana.Put(prefs+"/entries/other", `{"content":"tea noted"}`).Want(201)
	for filter, want := range map[string]string{
		"": "answered asked liked noted title", "in=messages": "answered asked", "in=entries,conversations": "liked noted title",
		"role=user": "asked", "author=bo": "asked", "conversation_id=d": "answered", "conversation_id=nope": "", "metadata.k=v": "asked",
		"namespaces=work": "asked title", "namespaces=prefs,nope": "liked noted", "kinds=fact,x": "liked", "categories=food": "liked",
		"tags=hot": "liked", "source=form": "liked", "min_importance=0.8": "liked", "min_score=1": "",
		"in=messages&since=2030-03-01T12:30:00Z": "answered", "in=messages&until=2030-03-01T12:30:00Z": "asked",
	} {
		got := ana.Walk("/v1/search?q=tea&limit=2&"+filter, "snippet")
		slices.Sort(got)
		equal(t, filter, strings.ReplaceAll(strings.Join(got, " "), "tea ", ""), want)
	}
}

func TestBetterMatchesComeFirst(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "about", "walrus facts: the walrus is large")
	say(ana, "c", "passing", "a long message about many things that mentions a walrus once, in passing, and then goes on")
	find(ana, "walrus").Lists("message.id", "about", "passing")
}

func TestSearchPagesSkipAndRepeatNothingWhileMessagesArrive(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, numbered(90, func(i int) string { return "walrus" + strings.Repeat(" filler", i%7) })).Want(201)
	seen := map[string]int{}
	for cursor := ""; ; {
		page := ana.Get("/v1/search?q=walrus&limit=8&cursor=" + url.QueryEscape(cursor)).Want(200)
		for _, id := range page.Texts("data.#.message.id") {
			seen[id]++
		}
		if cursor = page.Text("next_cursor"); cursor == "" {
			break
		}
		ana.Post(messages, object{"role": "user", "content": "walrus" + strings.Repeat(" new", len(seen))}).Want(201)
	}
	for i := range 90 {
		equal(t, fmt.Sprint("times that m", i, " was seen"), seen[fmt.Sprint("m", i)], 1)
	}
}
