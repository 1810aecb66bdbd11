package handlers

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
)

// maxRanked is how deep the results of a query can be paged.
const maxRanked = 10 * chat.MaxPageSize

// window is a page by offset.
type window struct {
	Limit  chat.Optional[int] `json:"limit"`
	Offset int                `json:"offset"`
}

func (w *window) check(usual int) error {
	if !w.Limit.Given() {
		w.Limit = chat.Some(usual)
	}
	switch {
	case w.Limit.Value < 1 || w.Limit.Value > chat.MaxPageSize:
		return chat.Invalid("limit", "must be from 1 to %d", chat.MaxPageSize)
	case w.Offset < 0 || w.Offset > math.MaxInt32:
		return chat.Invalid("offset", "must be from 0 to %d", math.MaxInt32)
	}
	return nil
}

func within[T any](w window, all []T) []T {
	return all[min(w.Offset, len(all)):min(w.Offset+w.Limit.Value, len(all))]
}

type storeSearch struct {
	Prefix  labels    `json:"namespace_prefix"`
	Filter  chat.JSON `json:"filter"`
	Query   string    `json:"query"`
	Refresh bool      `json:"refresh_ttl"`
	window
}

type scoredItem struct {
	storeItem
	Score *float64 `json:"score"`
}

func (a *api) storeSearch(c *call) error {
	var body storeSearch
	if err := c.decode(&body); err != nil {
		return err
	}
	if err := cmp.Or(body.check(10), body.Prefix.check("namespace_prefix"), chat.CheckObject("filter", body.Filter, c.limits.QueryBytes)); err != nil {
		return err
	}
	matches, err := compileFilter(body.Filter)
	if err != nil {
		return chat.Within("filter", err)
	}
	entries, scores, err := a.findItems(c, body, func(e *chat.Entry) bool { return matches(storeValue(e)) })
	if err == nil && body.Refresh {
		err = a.renew(c, entries...)
	}
	items := make([]scoredItem, len(entries))
	for i := range entries {
		if items[i].storeItem = storeItemOf(&entries[i]); scores != nil {
			items[i].Score = &scores[i]
		}
	}
	return c.reply(http.StatusOK, map[string][]scoredItem{"items": items}, err)
}

// findItems gives scores only for a query.
func (a *api) findItems(c *call, s storeSearch, accept func(*chat.Entry) bool) (entries []chat.Entry, scores []float64, err error) {
	if strings.TrimSpace(s.Query) == "" {
		filter := chat.EntryFilter{Namespace: s.Prefix.String(), Descendants: true, Status: chat.EntryActive}
		entries, err = a.Memory.Select(c.ctx(), c.scope, filter, accept, s.Offset, s.Limit.Value)
		return entries, nil, err
	}
	ask := search.Ask{Query: s.Query, Limit: s.Offset + s.Limit.Value, Filter: search.Filter{In: []chat.Kind{chat.KindEntry}, Entry: accept, Literal: true}}
	if ask.Limit > maxRanked {
		return nil, nil, chat.Invalid("offset", "reaches past the best %d results of a query; narrow it", maxRanked)
	}
	if len(s.Prefix) > 0 {
		ask.Namespaces = []string{s.Prefix.String()}
	}
	results, err := a.Search.Recall(c.ctx(), c.scope, ask)
	hits := within(s.window, results.Items)
	a.Search.CountAccesses(c.scope, hits)
	for _, hit := range hits {
		entries, scores = append(entries, *hit.Entry), append(scores, hit.Score)
	}
	return entries, scores, err
}

type namespaceListing struct {
	Prefix   labels             `json:"prefix"`
	Suffix   labels             `json:"suffix"`
	MaxDepth chat.Optional[int] `json:"max_depth"`
	window
}

// fits reports whether a pattern, in which "*" is any one label, stands at a place in a path.
func (l labels) fits(path []string, at int) bool {
	return len(l) <= len(path) && slices.EqualFunc(l, path[at:at+len(l)], func(want chat.ID, label string) bool { return want == "*" || string(want) == label })
}

func (a *api) storeNamespaces(c *call) error {
	var body namespaceListing
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.MaxDepth.Given() && body.MaxDepth.Value < 1 {
		return chat.Invalid("max_depth", "must be 1 or more")
	}
	if err := cmp.Or(body.check(100), body.Prefix.check("prefix"), body.Suffix.check("suffix")); err != nil {
		return err
	}
	paths, err := a.namespacePaths(c, body)
	slices.SortFunc(paths, slices.Compare)
	return c.reply(http.StatusOK, map[string][][]string{"namespaces": within(body.window, slices.CompactFunc(paths, slices.Equal))}, err)
}

// namespacePaths leaves out namespaces without a live entry: to LangGraph, they do not exist.
func (a *api) namespacePaths(c *call, l namespaceListing) (paths [][]string, err error) {
	fixed := l.Prefix
	if star := slices.Index(fixed, "*"); star >= 0 {
		fixed = fixed[:star]
	}
	for paging := (chat.Paging{Limit: chat.MaxPageSize}); ; {
		page, err := a.Memory.Namespaces(c.ctx(), c.scope, fixed.String(), paging)
		for _, n := range page.Items {
			if path := strings.Split(n.ID, "."); n.Stats.Active > 0 && l.Prefix.fits(path, 0) && l.Suffix.fits(path, len(path)-len(l.Suffix)) {
				paths = append(paths, path[:min(len(path), cmp.Or(l.MaxDepth.Value, len(path)))])
			}
		}
		if paging.Cursor = page.Next; err != nil || page.Next == "" {
			return paths, err
		}
	}
}
