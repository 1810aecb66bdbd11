package clients

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	chatExample  = "examples/ai-sdk-chat"
	chatQuestion = `{"id": "c", "messages": [{"id": "q", "role": "user", "parts": [{"type": "text", "text": "What do I drink?"}]}]}`
)

// startChatExample returns the example's address. It runs node itself, since killing "npm start" would leave its child.
func startChatExample(t *testing.T, server apptest.Served, variables ...string) string {
	t.Helper()
	apptest.NeedsPackages(t, chatExample)
	builtTypeScript(t)
	command := exec.Command("node", "--import=tsx", "server.ts")
	command.Dir = filepath.Join(apptest.Root(), chatExample)
	command.Env = slices.Concat(os.Environ(), server.Environment(), []string{"PORT=0", "MODEL_URL="}, variables)
	return apptest.Launch(t, command).Printed(`Listening on (\S+)`)
}

// chatStream sends a request to the example, whose routes an apptest.Client would look for in Hansard's reference.
// It returns the rest of the reply once a line has held some text.
func chatStream(t *testing.T, method, address, body string, status int, text string) io.ReadCloser {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	apptest.Must(t, err)
	response, err := http.DefaultClient.Do(request)
	apptest.Must(t, err)
	found := text == ""
	for lines := bufio.NewScanner(response.Body); !found && lines.Scan(); {
		found = strings.Contains(lines.Text(), text)
	}
	if !found || response.StatusCode != status {
		t.Fatalf("%s %s gave %s; want %d and %q", method, address, response.Status, status, text)
	}
	return response.Body
}

// chatReply is chatStream for a reply that is read to its end.
func chatReply(t *testing.T, method, address, body string, status int, text string) {
	t.Helper()
	rest := chatStream(t, method, address, body, status, text)
	defer rest.Close()
	_, err := io.Copy(io.Discard, rest)
	apptest.Must(t, err)
}

func TestTheChatExampleEchoesWithoutAModel(t *testing.T) {
	t.Parallel()
	server := apptest.Serve(t)
	me, chat := server.As("me"), startChatExample(t, server)+"/api/chat"
	chatReply(t, "POST", chat, chatQuestion, 200, "No model is configured; set MODEL_URL and MODEL_NAME. You said: What do I drink?")
	first := me.Get("/v1/conversations/c").Text("leaf_id")
	chatReply(t, "GET", chat+"/c", "", 200, first)

	chatReply(t, "POST", chat, chatQuestion, 200, "You said")
	me.Get("/v1/conversations/c/messages?branch=all").Lists("role", "user", "assistant", "assistant")
	chatReply(t, "POST", chat+"/c/branch?message="+first, "", 200, first)
	me.Get("/v1/conversations/c/messages").Lists("id", "q", first)
	chatReply(t, "GET", chat+"/c/stream", "", 204, "")
	chatReply(t, "POST", chat, "{", 400, "not JSON")
	chatReply(t, "POST", chat, `{"id": "c"}`, 400, "messages")
}

func TestTheChatExampleStreamsAModelsAnswerPastAReloadUntilItIsStopped(t *testing.T) {
	t.Parallel()
	model, server := apptest.StartModel(t), apptest.Serve(t)
	rest, hungUp := make(chan string, 1), make(chan struct{})
	model.Follow(func(w http.ResponseWriter, r *http.Request, _ apptest.Call) bool {
		_, _ = fmt.Fprint(w, `data: {"choices": [{"delta": {"content": "Oolong"}}]}`+"\n\n")
		_ = http.NewResponseController(w).Flush()
		select {
		case text := <-rest:
			_, _ = fmt.Fprintf(w, `data: {"choices": [{"delta": {"content": %q}, "finish_reason": "stop"}], "usage": {"completion_tokens": 2}}`+"\n\n", text)
		case <-r.Context().Done():
			close(hungUp)
		}
		return true
	})
	address := startChatExample(t, server, "MODEL_URL="+model.URL, "MODEL_NAME=scripted", "MODEL_KEY="+apptest.ModelKey)
	me := server.As("me")
	me.Put("/v1/namespaces/default/entries/drink", `{"content": "Drinks oolong", "pinned": true}`).Want(201)

	apptest.Must(t, chatStream(t, "POST", address+"/api/chat", chatQuestion, 200, "Oolong").Close())
	resumed := chatStream(t, "GET", address+"/api/chat/c/stream", "", 200, "Oolong")
	defer resumed.Close()
	rest <- " tea"
	if text, _ := io.ReadAll(resumed); !strings.Contains(string(text), " tea") {
		t.Errorf("the resumed stream went on with %s", text)
	}
	me.Get("/v1/conversations/c/messages?role=assistant").
		Has(`{"data": [{"content": "Oolong tea", "status": "complete", "model": "scripted", "stats": {"output_tokens": 2}}]}`)
	if prompt := fmt.Sprint(model.Calls()[0].Messages); !strings.Contains(prompt, "Drinks oolong") || !strings.Contains(prompt, "What do I drink?") {
		t.Errorf("the prompt lacks the memory or the question: %s", prompt)
	}

	defer chatStream(t, "POST", address+"/api/chat", chatQuestion, 200, "Oolong").Close()
	chatReply(t, "POST", address+"/api/chat/c/stop", "", 204, "")
	me.Get("/v1/conversations/c/messages?role=assistant").Lists("status", "cancelled")
	apptest.Eventually(t, "the call to the model is dropped", func() bool {
		select {
		case <-hungUp:
			return true
		default:
			return false
		}
	})
}
