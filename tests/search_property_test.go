package tests

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// spellings maps each word that has several forms to the one that the scan compares.
var spellings = map[string]string{"Café": "cafe", "CAFE": "cafe", "walk": "walk", "walking": "walk", "walked": "walk"}

// corpus is a user's documents, and the brute-force scan that the index is held to.
// It shares no code with the index.
type corpus struct {
	*rand.Rand
	user apptest.Client
	// words holds each live document's words, by the path that reads it.
	words map[string][]string
	next  int
}

func (c *corpus) word() string {
	if c.IntN(8) == 0 {
		forms := slices.Sorted(maps.Keys(spellings))
		return forms[c.IntN(len(forms))]
	}
	return fmt.Sprint("w", c.IntN(1+c.IntN(150)))
}

func (c *corpus) chinese(most int) (run string) {
	for range 1 + c.IntN(most) {
		run += string([]rune("北京烤鸭")[c.IntN(4)])
	}
	return run
}

// compose makes up a document's text, and notes its words.
func (c *corpus) compose(path string) string {
	words := make([]string, 1+c.IntN(12))
	for i := range words {
		words[i] = c.word()
	}
	if c.IntN(4) == 0 {
		words[c.IntN(len(words))] = c.chinese(6)
	}
	c.words[path] = words
	return strings.Join(words, []string{" ", ", ", "\n"}[c.IntN(3)])
}

func (c *corpus) change() {
	chat, entry := fmt.Sprint("/v1/conversations/c", c.IntN(5)), fmt.Sprint(prefs, "/entries/k", c.IntN(20))
	paths := slices.Sorted(maps.Keys(c.words))
	switch action := c.IntN(10); {
	case action < 3 || len(paths) == 0:
		batch := make([]object, 1+c.IntN(1+c.IntN(90)))
		for i := range batch {
			c.next++
			batch[i] = object{"id": c.next, "role": "user", "content": c.compose(fmt.Sprint(chat, "/messages/", c.next))}
		}
		c.user.Post(chat+"/messages?create=true", object{"messages": batch}).Want(201)
	case action == 3:
		c.user.Post("/v1/conversations", object{"id": strings.TrimPrefix(chat, "/v1/conversations/")})
		c.user.Patch(chat, object{"title": c.compose(chat)}).Want(200)
	case action == 4:
		c.user.Put(entry, object{"content": c.compose(entry)})
	case action < 8:
		path, field := paths[c.IntN(len(paths))], "content"
		if strings.Count(path, "/") == 3 {
			field = "title"
		}
		c.user.Patch(path, object{field: c.compose(path)}).Want(200)
	default:
		path := paths[c.IntN(len(paths))]
		if c.IntN(12) == 0 {
			path = chat
		}
		c.user.Delete(path)
		maps.DeleteFunc(c.words, func(p string, _ []string) bool { return p == path || strings.HasPrefix(p, path+"/") })
	}
}

// question makes up a query, with the test that a document's words must pass.
func (c *corpus) question() (string, func(words []string) bool) {
	plain := func(word string) string {
		if form, ok := spellings[word]; ok {
			return form
		}
		return word
	}
	a, b, run := c.word(), c.word(), c.chinese(3)
	switch c.IntN(4) {
	case 0:
		return `"` + a + " " + b + `"`, func(words []string) bool {
			for i := 1; i < len(words); i++ {
				if plain(words[i-1]) == plain(a) && plain(words[i]) == plain(b) {
					return true
				}
			}
			return false
		}
	case 1:
		return run, func(words []string) bool { return strings.Contains(strings.Join(words, " "), run) }
	case 2:
		a = ""
	}
	return a + " " + b, func(words []string) bool {
		return (a == "" || slices.ContainsFunc(words, func(w string) bool { return plain(w) == plain(a) })) &&
			slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(plain(w), plain(b)) })
	}
}

func (c *corpus) search(query string) (paths []string) {
	for _, page := range c.user.Pages("/v1/search?limit=100&q=" + url.QueryEscape(query)) {
		for i := range page.Int("data.#") {
			field := func(name string) string { return page.Text(fmt.Sprint("data.", i, ".", name)) }
			paths = append(paths, map[string]string{
				"message":      "/v1/conversations/" + field("message.conversation_id") + "/messages/" + field("message.id"),
				"conversation": "/v1/conversations/" + field("conversation.id"),
				"entry":        prefs + "/entries/" + field("entry.key"),
			}[field("type")])
		}
	}
	slices.Sort(paths)
	return paths
}

func TestTheIndexAgreesWithABruteForceScan(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			app, ana := start(t, func(c *apptest.Config) { c.Workers = seed > 0 })
			c, hits := &corpus{Rand: rand.New(rand.NewPCG(seed, 1)), user: ana, words: map[string][]string{}}, 0
			for step := range 150 {
				c.change()
				if seed > 0 && c.IntN(5) == 0 {
					app.Advance(rewriteDelay)
					app.Settle()
				}
				query, passes := c.question()
				want := slices.DeleteFunc(slices.Sorted(maps.Keys(c.words)), func(path string) bool { return !passes(c.words[path]) })
				if got := c.search(query); !slices.Equal(got, want) {
					t.Fatalf("step %d, query %s:\n got %v\nwant %v", step, query, got, want)
				}
				hits += len(want)
			}
			equal(t, "the queries found over 500 documents", hits > 500, true)
		})
	}
}
