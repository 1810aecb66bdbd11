package clients

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

func taskID(task client.Task) any { return task.ID }

func TestGoClientWorksThroughTasks(t *testing.T) {
	s := serveForGo(t)
	ctx, ana := t.Context(), s.ana
	design := client.TaskDraft{ID: "a/1", Title: "Design", Priority: client.Set(0), Labels: []string{"x,y", "z"}, Actor: "lead", IfAbsent: true}
	alike(t, these(got(ana.CreateTask(ctx, "n", design)).in(t).CreatedBy), "lead")
	got(ana.CreateTask(ctx, "n", design)).fails(t, client.ErrVersionMismatch)
	got(ana.CreateTask(ctx, "n", client.TaskDraft{ID: "b", Title: "Build", Assignee: "two"})).in(t)
	alike(t, these(got(ana.AddDependency(ctx, "n", "b", "a/1", client.DependencyOptions{})).in(t).BlockedBy), []string{"a/1"})
	got(ana.AddDependency(ctx, "n", "a/1", "b", client.DependencyOptions{})).fails(t, client.ErrConflict)
	alike(t, each(t, ana.ListTasks("n", client.ListTasksOptions{Priority: client.Set(0), Labels: design.Labels}), taskID), "a/1")
	ready := ana.ListTasks("n", client.ListTasksOptions{Ready: true, Actor: "two", PageSize: 1})
	alike(t, each(t, ready, taskID), "a/1")

	alike(t, these(got(ana.ClaimTask(ctx, "n", "a/1", client.Claim{Actor: "one"})).in(t).Status), "in_progress")
	got(ana.ClaimTask(ctx, "n", "a/1", client.Claim{Actor: "two"})).fails(t, client.ErrConflict)
	comment := got(ana.CommentOnTask(ctx, "n", "a/1", client.CommentDraft{Text: "Halfway", Actor: "one"})).in(t)
	closed := got(ana.CloseTask(ctx, "n", "a/1", client.CloseTaskOptions{Reason: "Done"})).in(t)
	alike(t, these(closed.Comments[0], closed.Comments[1].Text, closed.Blocks, closed.ClosedAt.IsZero()), comment, "Done", []string{"b"}, false)
	alike(t, each(t, ready, taskID), "b")
	claim := got(ana.ListEvents(client.ListEventsOptions{After: client.Set[int64](3)}).Page(ctx, "")).in(t).Data[0]
	alike(t, these(claim.Type, claim.TaskID, claim.Actor), "task.claimed", "a/1", "one")

	apptest.Must(t, ana.RemoveDependency(ctx, "n", "b", "a/1", client.DependencyOptions{Actor: "lead"}))
	before := got(ana.GetTask(ctx, "n", "b")).in(t)
	after := got(ana.PatchTask(ctx, "n", "b", client.TaskPatch{Assignee: client.Null[string](), Priority: client.Set(0), IfMatch: before.Revision})).in(t)
	alike(t, these(len(before.DependsOn), before.Priority, after.Priority, after.Assignee), 0, 2, 0, "")
	failsWith(t, ana.DeleteTask(ctx, "n", "b", client.DeleteTaskOptions{IfMatch: before.Revision}), client.ErrVersionMismatch)
	apptest.Must(t, ana.DeleteTask(ctx, "n", "b", client.DeleteTaskOptions{}))
	got(ana.GetTask(ctx, "n", "b")).fails(t, client.ErrNotFound)
}

func TestGoClientFreezesABriefingOnceDespiteALostReply(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx := t.Context()
	got(s.ana.CreateTask(ctx, "n", client.TaskDraft{ID: "a", Title: "Mend the gate"})).in(t)
	proxy.plan(loseReply)
	keyed := tenant.As("ana").WithIdempotencyKey("k")
	frozen := got(keyed.CreateBriefing(ctx, "n", client.CreateBriefingOptions{Freeze: true})).in(t)
	alike(t, these(got(keyed.CreateBriefing(ctx, "n", client.CreateBriefingOptions{Freeze: true})).in(t)), frozen)

	got(s.ana.PatchTask(ctx, "n", "a", client.TaskPatch{Title: client.Set("Paint the gate")})).in(t)
	fresh := got(s.ana.CreateBriefing(ctx, "n", client.CreateBriefingOptions{MaxTokens: 500})).in(t)
	alike(t, these(strings.Contains(frozen.Text, "Mend"), strings.Contains(fresh.Text, "Paint"), fresh.ID), true, true, "")
	alike(t, these(got(s.ana.GetBriefing(ctx, "n", frozen.ID)).in(t)), frozen)
	apptest.Must(t, s.ana.DeleteBriefing(ctx, "n", frozen.ID))
	got(s.ana.GetBriefing(ctx, "n", frozen.ID)).fails(t, client.ErrNotFound)
}

func TestGoClientCarriesRecordsAndHoldsLinks(t *testing.T) {
	s := serveForGo(t)
	ctx, ana, ben := t.Context(), s.ana, s.tenant.As("ben")
	draft := client.EntryDraft{Content: `{"a":"b"}`, ContentType: "json", Index: []byte(`["a"]`), Metadata: []byte(`{"z":1.0,"a":"<"}`)}
	got(ana.PutEntry(ctx, "n.a", "k", draft, client.PutEntryOptions{})).in(t)
	got(ana.CreateTask(ctx, "n", client.TaskDraft{ID: "t", Title: "Build"})).in(t)
	summaries := got(ana.ExchangeSyncRecords(ctx, got(ana.ListSyncRecords("n", client.ListOptions{}).Page(ctx, "")).in(t).Data)).in(t)
	sent := got(ana.ExchangeSyncRecords(ctx, got(ben.ExchangeSyncRecords(ctx, summaries)).in(t))).in(t)
	merged := got(ben.ExchangeSyncRecords(ctx, sent)).in(t)
	alike(t, these(merged[0].Digest, merged[1].Digest, got(ben.GetTask(ctx, "n", "t")).in(t).Title), sent[0].Digest, sent[1].Digest, "Build")
	entry := got(ben.GetEntry(ctx, "n.a", "k", client.GetEntryOptions{})).in(t)
	alike(t, these(entry.Index, entry.Metadata), draft.Index, draft.Metadata)
	alike(t, these(string(got(ben.PatchEntry(ctx, "n.a", "k", client.EntryPatch{Index: []byte("false")})).in(t).Index)), "false")

	hold := client.SyncHold{Holder: "one", Lease: client.Duration(time.Minute), State: []byte(`{"at":3}`)}
	link := got(ana.HoldSyncLink(ctx, "l", hold)).in(t)
	got(ana.HoldSyncLink(ctx, "l", client.SyncHold{Holder: "two"})).fails(t, client.ErrConflict)
	alike(t, these(got(ana.ListSyncLinks(ctx)).in(t).Data, link.State), []client.SyncLink{link}, hold.State)
	apptest.Must(t, ana.DeleteSyncLink(ctx, "l"))
	alike(t, these(len(got(ana.ListSyncLinks(ctx)).in(t).Data)), 0)
}
