package tests

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// figures is what expected.json says of one export.
type figures struct {
	Conversations int            `json:"conversations"`
	Visible       int            `json:"visible"`
	ByAuthor      map[string]int `json:"visible_by_author"`
	BranchPoints  int            `json:"branch_points"`
	OnCurrentPath int            `json:"visible_on_current_path"`
	WithText      int            `json:"visible_with_text"`
	Replies       int            `json:"replies"`
	First         string         `json:"first_timestamp"`
	Last          string         `json:"last_timestamp"`
	Phrase        string         `json:"search_phrase"`
	PhraseHits    int            `json:"search_phrase_messages"`
}

// Real exports belong to other people and are not in this repository.
// HANSARD_TEST_EXPORTS names a folder with a folder for each format, and expected.json.
func TestRealExportsImportWithTheirKnownFigures(t *testing.T) {
	given := os.Getenv("HANSARD_TEST_EXPORTS")
	folder := cmp.Or(given, filepath.Join(apptest.Root(), "..", "shared", "data", "exports"))
	source, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if given == "" && errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no folder of exports")
	}
	apptest.Must(t, err)
	var expected map[string]json.RawMessage
	apptest.Must(t, json.Unmarshal(source, &expected))
	files, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	equal(t, "the folder holds exports", len(files) > 0, true)
	for _, file := range files {
		format := filepath.Base(filepath.Dir(file))
		name := format + "/" + filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			var want figures
			apptest.Must(t, json.Unmarshal(expected[name], &want))
			content, err := os.ReadFile(file)
			apptest.Must(t, err)
			app, ana := start(t)
			importFile(app, ana, "", content).Has(`{"status":"done","errors":[],"format":"` + format + `"}`)
			got := measure(ana, want.Phrase, format)
			if want.OnCurrentPath == 0 {
				got.OnCurrentPath = 0 // The file names no leaf.
			}
			if want.First == "" {
				got.First, got.Last = "", ""
			} else {
				want.First, want.Last = toSeconds(want.First), toSeconds(want.Last)
			}
			equal(t, "figures", got, want)
			importFile(app, ana, "", content).Has(`{"conversations":0,"messages":0}`)
		})
	}
}

func toSeconds(at string) string { return at[:len("2006-01-02T15:04:05")] + "Z" }

func measure(c apptest.Client, phrase, format string) figures {
	got := figures{ByAuthor: map[string]int{}, Phrase: phrase, PhraseHits: len(c.Walk("/v1/search?in=messages&q="+url.QueryEscape(`"`+phrase+`"`), "type"))}
	var times []string
	for _, id := range c.Walk("/v1/conversations?archived=all", "id") {
		got.Conversations++
		began := c.Get("/v1/conversations/" + id).Text("created_at")
		path := "/v1/conversations/" + id + "/messages?limit=1000"
		active, all := c.Get(path).Texts("data.#.id"), c.Get(path+"&branch=all")
		for i := range all.Int("data.#") {
			field := func(name string) string { return all.Text(fmt.Sprint("data.", i, ".", name)) }
			if field("sibling_ids.1") == field("id") {
				got.BranchPoints++
			}
			hasText := strings.TrimSpace(field("content")) != ""
			hasMedia := field("attachments.0") != "" || slices.ContainsFunc(all.Texts(fmt.Sprint("data.", i, ".parts.#.type")),
				func(kind string) bool { return kind != "reasoning" && kind != "tool_result" })
			if field("role") == "tool" || !hasText && !hasMedia {
				continue
			}
			if got.Visible++; hasText {
				got.WithText++
			}
			if field("reply_to") != "" {
				got.Replies++
			}
			got.ByAuthor[cmp.Or(field("author"), field("role"))]++
			// A message without a time takes its conversation's, which the figures leave out.
			if at := field("created_at"); at != began || format != "chatgpt" {
				got.Last = max(got.Last, toSeconds(at))
			}
			times = append(times, toSeconds(field("created_at")))
			if slices.Contains(active, field("id")) {
				got.OnCurrentPath++
			}
		}
	}
	if len(times) > 0 {
		got.First = slices.Min(times)
	}
	return got
}
