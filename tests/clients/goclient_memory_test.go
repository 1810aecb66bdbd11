package clients

import (
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

func TestGoClientKeepsEntriesAndTheirVersions(t *testing.T) {
	s := serveForGo(t)
	const key, hour = "drink/hot", client.Duration(time.Hour)
	ctx, ana := t.Context(), s.ana
	settings := client.NamespaceSettings{DefaultTTL: client.Set(hour), MaxEntries: client.Set[int64](9)}
	got(ana.PutNamespace(ctx, "a.b", settings, client.PutNamespaceOptions{IfAbsent: true})).in(t)
	got(ana.PutNamespace(ctx, "a.b", settings, client.PutNamespaceOptions{IfAbsent: true})).fails(t, client.ErrVersionMismatch)
	namespace := got(ana.PatchNamespace(ctx, "a.b", client.NamespaceSettings{MaxEntries: client.Null[int64]()})).in(t)
	alike(t, these(namespace.DefaultTTL, namespace.MaxEntries), hour, int64(100_000))

	said := sayIn(t, ana, "c", "Hello")
	draft := client.EntryDraft{
		Content: "tea", Tags: []string{"x,y", "z"}, Importance: client.Set(0.0), TTL: client.Set[client.Duration](0),
		Sources: []client.Source{{ConversationID: "c", MessageID: said.ID}},
	}
	first := got(ana.PutEntry(ctx, "a.b", key, draft, client.PutEntryOptions{IfAbsent: true})).in(t)
	alike(t, these(first.Key, first.Importance, first.ExpiresAt.IsZero()), key, 0.0, true)
	alike(t, these(got(ana.AddEntry(ctx, "a.b", client.EntryDraft{Content: "cake"})).in(t).TTL), hour)
	alike(t, each(t, ana.ListEntries("a", client.ListEntriesOptions{Descendants: true, Tags: draft.Tags, Since: first.CreatedAt}), entryContent), "tea")
	alike(t, each(t, ana.ListLearnedEntries("c", client.ListLearnedEntriesOptions{MessageID: said.ID}), entryContent), "tea")
	alike(t, these(len(got(ana.GetTimeline(ctx, "a.b", key, client.GetTimelineOptions{})).in(t).After)), 1)
	alike(t, these(len(got(ana.GetTimeline(ctx, "a.b", key, client.GetTimelineOptions{After: client.Set(0)})).in(t).After)), 0)

	second := got(ana.PatchEntry(ctx, "a.b", key, client.EntryPatch{Content: client.Set("coffee"), Tags: client.Null[[]string](), Reason: "changed", IfMatch: 1})).in(t)
	alike(t, these(second.Version, len(second.Tags), second.Reason), int64(2), 0, "changed")
	alike(t, these(got(ana.GetEntry(ctx, "a.b", key, client.GetEntryOptions{Version: 1})).in(t).Content), "tea")
	got(ana.RevertEntry(ctx, "a.b", key, 1, client.RevertEntryOptions{IfMatch: 1})).fails(t, client.ErrVersionMismatch)
	alike(t, these(got(ana.RevertEntry(ctx, "a.b", key, 1, client.RevertEntryOptions{Actor: "me"})).in(t).Op), "revert")
	alike(t, each(t, ana.ListVersions("a.b", key, client.ListOptions{PageSize: 2}), entryContent), "tea", "coffee", "tea")

	apptest.Must(t, ana.DeleteEntry(ctx, "a.b", key, client.DeleteEntryOptions{Purge: true, IfMatch: 3}))
	alike(t, each(t, ana.ListNamespaces(client.ListNamespacesOptions{Prefix: "a"}), func(n client.Namespace) any { return n.Stats.Active }), int64(1))
	apptest.Must(t, ana.DeleteNamespace(ctx, "a.b"))
	got(ana.GetNamespace(ctx, "a.b")).fails(t, client.ErrNotFound)
}

func TestGoClientCurates(t *testing.T) {
	s := serveForGo(t)
	ctx, ana := t.Context(), s.ana
	decision := got(ana.Propose(ctx, "n", client.EntryDraft{Content: "Lives in Lisbon near the river"}, client.ProposeOptions{Key: "home"})).in(t)
	alike(t, these(decision.Op, decision.Entry.Key), "add", "home")
	alike(t, each(t, ana.ListDecisions("n", client.ListDecisionsOptions{Op: "add", Key: "home"}), func(d client.Decision) any { return d.ID }), decision.ID)
	alike(t, these(got(ana.RevertDecision(ctx, "n", decision.ID)).in(t).RevertedAt.IsZero()), false)

	output := "## Key Learnings\n\n1. The build cache must be cleared after a toolchain upgrade\n"
	alike(t, these(got(ana.Capture(ctx, "n", client.EntryDraft{Content: output})).in(t)), client.Captured{Extracted: 1, Saved: 1})
	alike(t, these(got(ana.SuggestKey(ctx, "n", client.SuggestKeyOptions{Kind: "decision", Title: "Use SQLite"})).in(t)), "decision/use-sqlite")

	got(ana.AddNote(ctx, "n", client.EntryDraft{Content: "Fixed the gate"}, client.AddNoteOptions{Date: "2024-05-06"})).in(t)
	alike(t, each(t, ana.ListDays("n", client.ListOptions{}), func(d client.Day) any { return d }), client.Day{Date: "2024-05-06", Count: 1})
	alike(t, each(t, ana.ListNotes("n", "2024-05-06", client.ListOptions{}), entryContent), "Fixed the gate")

	run := got(ana.Consolidate(ctx, "n", client.ConsolidateOptions{})).in(t)
	alike(t, each(t, ana.ListConsolidations("n", client.ListOptions{}), func(c client.Consolidation) any { return c.ID }), run.ID)
	alike(t, these(got(ana.GetGates(ctx, "n")).in(t).LastRunAt.IsZero()), false)

	alike(t, these(got(ana.GetPreferences(ctx)).in(t).Extract), true)
	alike(t, these(got(ana.PatchPreferences(ctx, client.PreferencesPatch{Extract: client.Set(false)})).in(t).Extract), false)
}

func TestGoClientSearchesAndRecalls(t *testing.T) {
	s := serveForGo(t)
	ctx := t.Context()
	sayIn(t, s.ana, "c", "A walrus & a seal")
	got(s.ana.PutEntry(ctx, "n", "k", client.EntryDraft{Content: "The walrus eats clams", Metadata: []byte(`{"zoo":7}`)}, client.PutEntryOptions{})).in(t)
	hits := s.ana.Search("walr", client.SearchOptions{Filter: client.Filter{In: []string{"messages", "entries"}}, PageSize: 1})
	alike(t, these(len(each(t, hits, func(h client.Hit) any { return h.Type }))), 2)
	hit := got(s.ana.Search("walrus &", client.SearchOptions{Filter: client.Filter{Role: "user"}}).Page(ctx, "")).in(t).Data[0]
	alike(t, these(hit.Message.ConversationID, hit.Highlights), "c", [][2]int{{2, 8}})
	alike(t, these(len(got(s.ana.Search("", client.SearchOptions{}).Page(ctx, "")).in(t).Data)), 0)

	filter := client.Filter{Metadata: map[string]string{"zoo": "7"}, Until: time.Now().Add(time.Hour)}
	recalled := got(s.ana.Recall(ctx, "What does the walrus eat?", client.RecallOptions{Filter: filter, Explain: true})).in(t)
	alike(t, these(len(recalled.Hits), recalled.Hits[0].Entry.Key, recalled.Hits[0].Explanation["words"] > 0, recalled.Complete), 1, "k", true, true)
}
