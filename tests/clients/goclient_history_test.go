package clients

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

func TestGoClientKeepsConversations(t *testing.T) {
	s := serveForGo(t)
	const id, day = "a/b %2F?#é", client.Duration(24 * time.Hour)
	ctx, zoe := t.Context(), s.tenant.As("zoë 100%")
	draft := client.ConversationDraft{ID: id, Metadata: []byte(`{"z":1.50,"a":"<b>","n":12345678901234567890}`), TTL: day, IfAbsent: true}
	made := got(zoe.CreateConversation(ctx, draft)).in(t)
	alike(t, these(made.ID, string(made.Metadata), made.TTL, made.ExpiresAt.IsZero()), id, string(draft.Metadata), day, false)
	s.As("zoë 100%").Get("/v1/conversations").Lists("id", id)
	got(zoe.CreateConversation(ctx, draft)).fails(t, client.ErrVersionMismatch)
	got(s.ana.GetConversation(ctx, id)).fails(t, client.ErrNotFound)

	alike(t, these(got(zoe.AutoTitle(ctx, id, "Trip", client.AutoTitleOptions{Final: true})).in(t), got(zoe.AutoTitle(ctx, id, "No", client.AutoTitleOptions{})).in(t)), true, false)
	changes := client.ConversationPatch{Archived: client.Set(true), TTL: client.Null[client.Duration](), Metadata: []byte(`{"n":null}`), IfMatch: made.Revision}
	got(zoe.PatchConversation(ctx, id, changes)).fails(t, client.ErrVersionMismatch)
	changes.IfMatch = got(zoe.GetConversation(ctx, id)).in(t).Revision
	changed := got(zoe.PatchConversation(ctx, id, changes)).in(t)
	alike(t, these(changed.Title, changed.TTL, string(changed.Metadata)), "Trip", client.Duration(0), `{"z":1.50,"a":"<b>"}`)
	options := client.ListConversationsOptions{Archived: "all", Title: "trip", Metadata: map[string]string{"a": "<b>"}}
	alike(t, each(t, zoe.ListConversations(options), func(c client.Conversation) any { return c.ID }), id)
	alike(t, these(got(zoe.PatchConversation(ctx, id, client.ConversationPatch{Archived: client.Set(false)})).in(t).Archived), false)

	got(zoe.PatchUserState(ctx, []byte(`{"model":"small"}`), client.PatchStateOptions{})).in(t)
	state := got(zoe.PatchConversationState(ctx, id, []byte(`{"model":"big"}`), client.PatchStateOptions{TTL: day})).in(t)
	alike(t, these(string(state.Effective)), `{"model":"big"}`)
	apptest.Must(t, zoe.DeleteConversationState(ctx, id))
	alike(t, these(string(got(zoe.GetConversationState(ctx, id)).in(t).Effective)), `{"model":"small"}`)
	apptest.Must(t, zoe.DeleteUserState(ctx))
	alike(t, these(string(got(zoe.GetUserState(ctx)).in(t).User)), `{}`)

	first := sayIn(t, zoe, id, "Hello")
	sayIn(t, zoe, id, "Again")
	fork := got(zoe.ForkConversation(ctx, id, client.ForkConversationOptions{ID: "fork", MessageID: first.ID})).in(t)
	alike(t, these(fork.ID, fork.MessageCount), "fork", int64(1))
	prompt := got(zoe.BuildContext(ctx, "fork", client.BuildContextOptions{MaxTokens: 500, Format: "anthropic", System: "Be brief.", Namespaces: []string{}})).in(t)
	alike(t, these(prompt.System, len(prompt.Messages), prompt.Tokens > 0), "Be brief.", 1, true)
	alike(t, these(got(zoe.EndConversation(ctx, id, client.EndConversationOptions{Summary: "We met."})).in(t).EndedAt.IsZero()), false)
	apptest.Must(t, zoe.DeleteConversation(ctx, id, client.DeleteConversationOptions{KeepEntries: true}))
	alike(t, each(t, zoe.ListEntries("default", client.ListEntriesOptions{Kind: "episode"}), entryContent), "We met.")
}

func TestGoClientPagesThroughMessagesBothWays(t *testing.T) {
	s := serveForGo(t)
	ctx, drafts := t.Context(), []client.MessageDraft{}
	for i := range 5 {
		drafts = append(drafts, client.MessageDraft{ID: fmt.Sprint(i), Role: "user", Content: fmt.Sprint(i)})
	}
	alike(t, these(len(got(s.ana.AppendMessages(ctx, "c", drafts, client.AppendOptions{Create: true})).in(t))), 5)
	newest := s.ana.ListMessages("c", client.ListMessagesOptions{PageSize: 2})
	alike(t, each(t, newest, messageContent), "4", "3", "2", "1", "0")
	alike(t, each(t, s.ana.ListMessages("c", client.ListMessagesOptions{PageSize: 2, FromStart: true}), messageContent), "0", "1", "2", "3", "4")
	page := got(newest.Page(ctx, "")).in(t)
	alike(t, these(page.Data[0].ID, page.Complete, got(newest.Page(ctx, page.NextCursor)).in(t).Data[0].ID), "3", true, "1")

	around := s.ana.ListMessages("c", client.ListMessagesOptions{PageSize: 1, Around: "2"})
	page = got(around.Page(ctx, "")).in(t)
	alike(t, these(page.Data[0].ID, got(around.Page(ctx, page.NewerCursor)).in(t).Data[0].ID), "2", "3")
	alike(t, each(t, around, messageContent), "2", "1", "0")

	root := client.MessageDraft{Role: "user", Content: "root", ParentID: client.Null[string](), Activate: client.Set(false), ExpectLeaf: client.Set("3")}
	got(s.ana.AppendMessage(ctx, "c", root, client.AppendOptions{})).fails(t, client.ErrVersionMismatch)
	root.ExpectLeaf = client.Set("4")
	alike(t, these(len(got(s.ana.AppendMessage(ctx, "c", root, client.AppendOptions{})).in(t).SiblingIDs)), 2)
	apptest.Must(t, s.ana.DeleteMessages(ctx, "c", nil))
	apptest.Must(t, s.ana.DeleteMessages(ctx, "c", []string{"0", "1"}))
	apptest.Must(t, s.ana.DeleteMessage(ctx, "c", "3", client.DeleteMessageOptions{Subtree: true, IfMatch: 1}))
	alike(t, each(t, s.ana.ListMessages("c", client.ListMessagesOptions{AllBranches: true, Lite: true}), messageContent), "root", "2")
}

func TestGoClientKeepsAMessageAsItWasSent(t *testing.T) {
	s := serveForGo(t)
	ctx := t.Context()
	draft := client.MessageDraft{
		Raw: []byte(`{"role":"assistant","model":"old","refusal":null,"content":"a\u0000b",
			"tool_calls":[{"id":"t","type":"function","function":{"name":"sum","arguments":"{\"b\": 1}"},"signature":"s"}]}`),
		Model: "new", Stats: client.Stats{InputTokens: 7, TTFTMS: 1.5, Extra: []byte(`{"cost":0.10}`)},
	}
	m := got(s.ana.PutMessage(ctx, "c", "delete", draft, client.PutMessageOptions{Create: true, IfAbsent: true})).in(t)
	alike(t, these(m.Content, m.Model, string(m.Extra), m.Stats), "a\x00b", "new", `{"refusal":null}`, draft.Stats)
	alike(t, these(m.ToolCalls), []client.ToolCall{{ID: "t", Name: "sum", Arguments: []byte(`"{\"b\": 1}"`), Extra: []byte(`{"signature":"s"}`)}})

	changes := client.MessagePatch{Content: client.Set(""), Model: client.Null[string](), ToolCalls: client.Set(m.ToolCalls), IfMatch: m.Revision}
	got(s.ana.PatchMessage(ctx, "c", m.ID, changes)).in(t)
	got(s.ana.PatchMessage(ctx, "c", m.ID, changes)).fails(t, client.ErrVersionMismatch)
	edited := got(s.ana.GetMessage(ctx, "c", m.ID)).in(t)
	alike(t, these(edited.Model, edited.ToolCalls, edited.Stats), "", m.ToolCalls, m.Stats)
	alike(t, each(t, s.ana.ListRevisions("c", m.ID, client.ListOptions{PageSize: 1}), messageContent), "", "a\x00b")

	got(s.ana.AppendMessages(ctx, "d", []client.MessageDraft{{Role: "system", Content: "Rules"}, {Role: "user", Content: "Hi"}}, client.AppendOptions{Create: true})).in(t)
	page := got(s.ana.ListFormattedMessages("d", "anthropic", client.ListMessagesOptions{}).Page(ctx, "")).in(t)
	alike(t, these(page.System, len(page.Data), bytes.Contains(page.Data[0], []byte(`"Hi"`))), "Rules", 1, true)
}

func TestGoClientPatchesSurviveBeingJSON(t *testing.T) {
	const text = `{"title":null,"pinned":false,"ttl":1.5}`
	var changes client.ConversationPatch
	apptest.Must(t, json.Unmarshal([]byte(text), &changes))
	ttl := client.Duration(1500 * time.Millisecond)
	alike(t, these(changes.TTL, ttl.String(), string(got(json.Marshal(changes)).in(t))), client.Set(ttl), "1.5s", text)
}

func TestGoClientMovesFiles(t *testing.T) {
	s := serveForGo(t)
	ctx := t.Context()
	read := func(content io.ReadCloser, err error) string {
		t.Helper()
		apptest.Must(t, err)
		defer content.Close()
		return string(got(io.ReadAll(content)).in(t))
	}
	options := client.UploadAttachmentOptions{Name: "a&b.txt", Caption: "Notes", Metadata: []byte(`{"k":1}`), Keep: true}
	file := got(s.ana.UploadAttachment(ctx, strings.NewReader("walrus facts"), options)).in(t)
	alike(t, these(file.Name, file.Size, string(file.Metadata), got(s.ana.GetAttachment(ctx, file.ID)).in(t).Keep), "a&b.txt", int64(12), `{"k":1}`, true)
	for want, options := range map[string]client.GetAttachmentContentOptions{"walrus facts": {}, "facts": {Offset: 7}, "al": {Offset: 1, Length: 2}} {
		alike(t, these(read(s.ana.GetAttachmentContent(ctx, file.ID, options))), want)
	}
	apptest.Eventually(t, "its text is read", func() bool { return got(s.ana.GetAttachmentText(ctx, file.ID)).in(t).Text == "walrus facts" })
	signed, err := http.Get(got(s.ana.SignAttachmentURL(ctx, file.ID, client.SignAttachmentURLOptions{TTL: client.Duration(time.Minute)})).in(t).URL)
	apptest.Must(t, err)
	defer signed.Body.Close()
	alike(t, these(read(signed.Body, nil)), "walrus facts")

	draft := client.MessageDraft{Role: "user", Content: "See", Attachments: []client.AttachmentDraft{{ID: file.ID}, {Name: "b.bin", Data: []byte{0, 255}}}}
	inline := got(s.ana.AppendMessage(ctx, "c", draft, client.AppendOptions{Create: true})).in(t).Attachments[1]
	apptest.Must(t, s.ana.DeleteAttachment(ctx, file.ID))
	got(s.ana.GetAttachmentContent(ctx, file.ID, client.GetAttachmentContentOptions{})).fails(t, client.ErrNotFound)

	export, ben := got(s.ana.Export(ctx, client.ExportOptions{})).in(t), s.tenant.As("ben")
	defer export.Close()
	job := got(ben.StartImport(ctx, export, client.StartImportOptions{Name: "all.zip"})).in(t)
	apptest.Eventually(t, "the import ends", func() bool { return got(ben.GetImport(ctx, job.ID)).in(t).Status != "running" })
	alike(t, each(t, ben.ListImports(client.ListOptions{}), func(i client.Import) any { return these(i.Status, i.Format, i.Messages) }), these("done", "hansard", int64(1)))
	alike(t, each(t, ben.ListAttachments(client.ListAttachmentsOptions{ConversationID: "c"}), func(a client.Attachment) any { return a.SHA256 }), inline.SHA256)
}
