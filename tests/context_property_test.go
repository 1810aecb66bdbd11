package tests

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/hansard-db/hansard/internal/apptest"
)

// randomHistory mixes the three formats, with calls that lack results and results that lack calls.
func randomHistory(r *rand.Rand) (history []object) {
	words := func() string {
		return strings.Repeat([]string{"tea ", "北京", "x1_y2 ", "🎉", "walrus\n"}[r.IntN(5)], 1+r.IntN(30))
	}
	add := func(role string, content any) { history = append(history, object{"role": role, "content": content}) }
	if r.IntN(3) == 0 {
		add("assistant", words())
	}
	add("user", words())
	for n := range 3 + r.IntN(12) {
		a, b := fmt.Sprint("a", n%2), fmt.Sprint("b", n)
		switch r.IntN(8) {
		case 0, 1:
			add("user", words())
		case 2:
			add("assistant", []string{words(), ""}[r.IntN(2)])
		case 3, 4:
			history = append(history, object{"role": "assistant", "tool_calls": []object{{"id": a, "name": "f", "arguments": object{"q": words()}}, {"id": b, "name": "g"}}})
			for _, id := range []string{b, "stray", a}[:r.IntN(4)] {
				history = append(history, object{"role": "tool", "tool_call_id": id, "content": words()})
			}
		case 5:
			add("assistant", []object{{"type": "tool_use", "id": a, "name": "f", "input": object{}}})
			add("user", []object{{"type": "tool_result", "tool_use_id": a, "content": words()}, {"type": "text", "text": words()}}[:1+r.IntN(2)])
		case 6:
			add("assistant", []object{{"type": "tool-f", "toolCallId": a, "state": "output-available", "input": object{}, "output": words()},
				{"type": "tool-h", "toolCallId": a + b, "state": "output-error", "errorText": "no", "rawInput": object{"n": make([]int, r.IntN(99))}},
				{"type": "text", "text": words()}, {"type": "tool-g", "toolCallId": b, "state": "input-available", "input": object{}}})
		case 7:
			add("system", words())
		}
	}
	return history
}

// checkSequence holds a prompt to the providers' rules: for Anthropic it starts with the user; it says nothing
// empty, and answers each call in the messages that directly follow it, and nothing else there.
func checkSequence(t *testing.T, prompt gjson.Result, anthropic bool) {
	var open, called []string
	spoken := false
	for _, m := range prompt.Get("messages").Array() {
		role := m.Get("role").Str
		for _, id := range append(m.Get(`content.#(type=="tool_result")#.tool_use_id`).Array(), m.Get("tool_call_id").Array()...) {
			if !slices.Contains(open, id.Str) {
				t.Fatalf("the result %s answers no call: %s", id, prompt.Raw)
			}
			open = slices.DeleteFunc(open, func(call string) bool { return call == id.Str })
		}
		empty := m.Get("content").Raw == `""` || m.Get("content").Raw == "[]" || m.Get(`parts.#(state=="input-available")`).Exists()
		if (role != "tool" && len(open) > 0) || empty || (anthropic && !spoken && role != "user") {
			t.Fatalf("this message is empty or out of place: %s in %s", m.Raw, prompt.Raw)
		}
		if text := m.Get("content").Str; role == "assistant" && strings.TrimRight(text, " \n") != text {
			t.Fatalf("this message ends in white space: %s", m.Raw)
		}
		spoken = spoken || role == "user"
		for _, id := range append(m.Get(`content.#(type=="tool_use")#.id`).Array(), m.Get("tool_calls.#.id").Array()...) {
			if slices.Contains(called, id.Str) {
				t.Fatalf("two calls have the id %s: %s", id, prompt.Raw)
			}
			open, called = append(open, id.Str), append(called, id.Str)
		}
	}
	if len(open) > 0 || !spoken {
		t.Fatalf("the calls %v are unanswered, or the user is missing: %s", open, prompt.Raw)
	}
}

// countTokens counts what a model reads of a prompt, apart from the server's own count.
func countTokens(t *testing.T, tokeniser *codec.Codec, prompt gjson.Result) int {
	tokens := 3 + 4*int(prompt.Get("messages.#").Int())
	for _, path := range []string{"system", "messages|@dig:content", "messages|@dig:text", "messages|@dig:arguments", "messages|@dig:input", "messages|@dig:output", "messages|@dig:rawInput"} {
		for _, value := range prompt.Get(path).Array() {
			if !value.IsArray() {
				count, err := tokeniser.Count(value.String())
				apptest.Must(t, err)
				tokens += count
			}
		}
	}
	return tokens
}

func TestContextFitsItsBudgetAndSuitsItsProvider(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	r, tokeniser, statuses := rand.New(rand.NewPCG(4, 4)), codec.NewO200kBase(), map[int]int{}
	ana.Put(learned+"/pinned", `{"content":"Goes by Ana","pinned":true}`).Want(201)
	ana.Put(learned+"/tea", `{"content":"Takes tea with a walrus"}`).Want(201)
	say(ana, "other", "m", "北京 tea")
	for range 25 {
		ana.Post(create, object{"messages": randomHistory(r)}).Want(201)
		for i := range 9 {
			budget := 10 + r.IntN(100<<r.IntN(5))
			reply := contextOf(ana, budget, object{"format": []string{"openai", "anthropic", "ai-sdk"}[i%3], "system": "Be brief."})
			if statuses[reply.Status]++; reply.Status != 200 {
				reply.Refused(422, "max_tokens")
				continue
			}
			prompt := gjson.ParseBytes(reply.Body)
			checkSequence(t, prompt, i%3 == 1)
			if counted := countTokens(t, tokeniser, prompt); counted > reply.Int("tokens") || reply.Int("tokens") > budget {
				t.Fatalf("it has %d tokens, for a budget of %d: %s", counted, budget, reply)
			}
		}
		ana.Delete(conversation).Want(204)
	}
	equal(t, fmt.Sprint("both outcomes are common in ", statuses), statuses[200] > 100 && statuses[422] > 10, true)
}
