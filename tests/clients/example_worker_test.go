package clients

import (
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

// todos waits until the worker has acknowledged everything, and returns a user's items, newest first.
func todos(t *testing.T, s goServer, user string) []any {
	t.Helper()
	apptest.Eventually(t, "the worker is done", func() bool { return got(s.tenant.GetConsumer(t.Context(), "todo")).in(t).Lag == 0 })
	return each(t, s.tenant.As(user).ListEntries("todo", client.ListEntriesOptions{}), entryContent)
}

func TestTheWorkerKeepsEachUsersToDos(t *testing.T) {
	s := serveForGo(t)
	worker := launchGoExample(t, "worker", s.Environment()...)
	worker.Printed("no model is configured")
	worker.Printed("pulling")
	milk := sayIn(t, s.ana, "c", "Please remind me to buy milk")
	sayIn(t, s.ana, "c", "How are you?")
	got(s.ana.AppendMessage(t.Context(), "c", client.MessageDraft{Role: "assistant", Content: "todo: not mine"}, client.AppendOptions{})).in(t)
	sayIn(t, s.tenant.As("ben"), "c", "TODO: call the bank")
	alike(t, these(todos(t, s, "ana"), todos(t, s, "ben")), these("buy milk"), these("call the bank"))
	alike(t, these(worker.End(syscall.SIGTERM)), 0)

	apptest.Must(t, s.ana.DeleteMessages(t.Context(), "c", []string{milk.ID, sayIn(t, s.ana, "c", "todo: deleted unread").ID}))
	sayIn(t, s.ana, "c", "todo: said while it was down")
	launchGoExample(t, "worker", s.Environment()...)
	alike(t, todos(t, s, "ana"), "said while it was down")
}

func TestTheWorkerHandsBackWhatItsModelFailsOn(t *testing.T) {
	s, model := serveForGo(t), apptest.StartModel(t)
	var failed atomic.Bool
	model.Follow(func(w http.ResponseWriter, r *http.Request, call apptest.Call) bool {
		if !failed.Swap(true) {
			return apptest.Fails(http.StatusInternalServerError)(w, r, call)
		}
		return apptest.Says("Do: "+call.Messages[1].Content, "stop")(w, r, call)
	})
	launchGoExample(t, "worker", append(s.Environment(), modelVariables(model)...)...).Printed("pulling")
	drafts := []client.MessageDraft{{Role: "user", Content: "todo: first"}, {Role: "user", Content: "todo: second"}}
	got(s.ana.AppendMessages(t.Context(), "c", drafts, client.AppendOptions{Create: true})).in(t)
	alike(t, todos(t, s, "ana"), "Do: second", "Do: first")
	alike(t, these(len(model.Calls())), 3)
}
