package clients

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

const botToken = "42:not-to-be-logged"

// launchGoExample runs a program of examples/ with only the given variables.
func launchGoExample(t *testing.T, name string, environment ...string) *apptest.Process {
	t.Helper()
	goExamples.Lock()
	defer goExamples.Unlock()
	program := filepath.Join(filepath.Dir(apptest.Program), name)
	if _, err := exec.LookPath(program); err != nil {
		apptest.Run(t, ".", nil, "go", "build", "-o", program, "./examples/"+name)
	}
	command := exec.Command(program)
	command.Env = append([]string{}, environment...)
	return apptest.Launch(t, command)
}

var goExamples sync.Mutex

func modelVariables(model *apptest.Model) []string {
	return []string{"LLM_URL=" + model.URL, "LLM_MODEL=scripted", "LLM_KEY=" + apptest.ModelKey}
}

// fakeTelegram stands in for the Bot API. It forgets no update, so a bot that starts gets all of them again.
type fakeTelegram struct {
	url string

	mu      sync.Mutex
	updates []apptest.Object
	arrived chan struct{}
	// confirmed counts the polls by their offset.
	confirmed map[int]int
	sent      []sentToTelegram
	// refusals answer the next calls of sendMessage.
	refusals []string
}

type sentToTelegram struct {
	Chat   int64 `json:"chat_id"`
	Thread int   `json:"message_thread_id"`
	Text   string
	Reply  struct {
		ID int `json:"message_id"`
	} `json:"reply_parameters"`
}

func startFakeTelegram(t *testing.T) *fakeTelegram {
	f, routes := &fakeTelegram{arrived: make(chan struct{}), confirmed: map[int]int{}}, http.NewServeMux()
	for method, result := range map[string]func(*http.Request) (any, string){
		"getMe":      func(*http.Request) (any, string) { return apptest.Object{"id": 42, "username": "TestBot"}, "" },
		"getUpdates": f.getUpdates, "sendMessage": f.sendMessage,
	} {
		routes.HandleFunc("POST /bot"+botToken+"/"+method, func(w http.ResponseWriter, r *http.Request) {
			if value, refusal := result(r); refusal == "" {
				_ = json.NewEncoder(w).Encode(apptest.Object{"ok": true, "result": value})
			} else {
				http.Error(w, refusal, http.StatusBadRequest)
			}
		})
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprintf(`{"ok":false,"error_code":401,"description":"Unauthorized: %s"}`, r.URL.Path), http.StatusUnauthorized)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *fakeTelegram) getUpdates(r *http.Request) (any, string) {
	var body struct{ Offset int }
	_ = json.NewDecoder(r.Body).Decode(&body)
	f.mu.Lock()
	f.confirmed[body.Offset]++
	waiting, arrived := append([]apptest.Object{}, f.updates[body.Offset:]...), f.arrived
	f.mu.Unlock()
	if len(waiting) == 0 {
		select {
		case <-arrived:
		case <-r.Context().Done():
		}
	}
	return waiting, ""
}

func (f *fakeTelegram) sendMessage(r *http.Request) (_ any, refusal string) {
	var body sentToTelegram
	_ = json.NewDecoder(r.Body).Decode(&body)
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.refusals) > 0 {
		refusal, f.refusals = f.refusals[0], f.refusals[1:]
		return nil, refusal
	}
	if length := len(utf16.Encode([]rune(body.Text))); length == 0 || length > 4096 {
		return nil, `{"ok":false,"error_code":400,"description":"Bad Request: message is too long"}`
	}
	f.sent = append(f.sent, body)
	return apptest.Object{"message_id": 9000 + len(f.sent)}, ""
}

// post adds an update. The fields are the message's, besides its date and sender.
func (f *fakeTelegram) post(kind string, chat, id int, fields string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	message := fmt.Sprintf(`{"message_id":%d,"chat":{"id":%d},"from":{"id":7},"date":1767225600,%s}`, id, chat, fields)
	f.updates = append(f.updates, apptest.Object{"update_id": len(f.updates), kind: json.RawMessage(message)})
	close(f.arrived)
	f.arrived = make(chan struct{})
}

// settled waits until so many bots have confirmed every update, and returns what has been sent since it last did.
func (f *fakeTelegram) settled(t *testing.T, bots int) (sent []sentToTelegram) {
	t.Helper()
	apptest.Eventually(t, "every update is confirmed", func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		sent, f.sent = append(sent, f.sent...), nil
		return f.confirmed[len(f.updates)] >= bots
	})
	return sent
}

func (f *fakeTelegram) launchBot(t *testing.T, s goServer, more ...string) *apptest.Process {
	return launchGoExample(t, "telegram-bot", slices.Concat(s.Environment(), []string{"TELEGRAM_URL=" + f.url, "TELEGRAM_TOKEN=" + botToken}, more)...)
}

func channelHistory(t *testing.T, s goServer, key string) []any {
	t.Helper()
	channel := got(s.tenant.GetChannel(t.Context(), key)).in(t)
	return each(t, s.tenant.As(channel.User).ListMessages(channel.ConversationID, client.ListMessagesOptions{FromStart: true}), messageContent)
}

func TestTheBotAnswersOnceHoweverOftenAnUpdateComes(t *testing.T) {
	s, telegram := serveForGo(t), startFakeTelegram(t)
	const echo = "No model is configured. You said: "
	telegram.post("message", 5, 1, `"text":"Before"`)
	telegram.post("message", 5, 2, `"text":"/new@testbot"`)
	telegram.post("message", 5, 3, `"text":"Lunch on Monday?"`)
	telegram.post("edited_message", 5, 3, `"text":"Lunch on Friday?","edit_date":1767225660`)
	telegram.post("message", 5, 4, `"sticker":{}`)
	telegram.post("message", -100, 1, `"caption":"Look","message_thread_id":8,"is_topic_message":true`)
	first := telegram.launchBot(t, s)
	first.Printed("no model is configured")
	sent := telegram.settled(t, 1)
	alike(t, these(len(sent), sent[0].Text, sent[1].Text, sent[2].Reply.ID), 4, echo+"Before", "This is a new conversation.", 3)
	alike(t, these(sent[3].Chat, sent[3].Thread), int64(-100), 8)

	telegram.launchBot(t, s)
	alike(t, these(len(telegram.settled(t, 2))), 0)
	alike(t, channelHistory(t, s, "telegram:42:5"), "Lunch on Friday?", echo+"Lunch on Monday?")

	telegram.post("message", -100, 2, `"text":"Both?","message_thread_id":8,"is_topic_message":true`)
	alike(t, these(len(telegram.settled(t, 2))), 1)
	alike(t, channelHistory(t, s, "telegram:42:-100:topic8"), "Look", echo+"Look", "Both?", echo+"Both?")
	alike(t, these(first.End(syscall.SIGTERM)), 0)
}

func TestTheBotAnswersWhatAKilledReplicaHadTheTurnFor(t *testing.T) {
	s, telegram := serveForGo(t), startFakeTelegram(t)
	telegram.launchBot(t, s).Printed("polling")
	got(s.tenant.TakeTurn(t.Context(), "telegram:42:5", "1", client.TakeTurnOptions{Lease: client.Duration(time.Second)})).in(t)
	telegram.post("message", 5, 1, `"text":"Anyone?"`)
	alike(t, these(len(telegram.settled(t, 1))), 1)
	alike(t, channelHistory(t, s, "telegram:42:5"), "Anyone?", "No model is configured. You said: Anyone?")
}

func TestTheBotAsksAModelWithTheChatsContext(t *testing.T) {
	s, telegram, model := serveForGo(t), startFakeTelegram(t), apptest.StartModel(t)
	telegram.refusals = []string{
		`{"ok":false,"error_code":403,"description":"Forbidden: bot was blocked by the user"}`,
		`{"ok":false,"error_code":429,"description":"Too Many Requests","parameters":{"retry_after":1}}`,
	}
	model.Follow(apptest.Says("Hello.", "stop"))
	telegram.post("message", 6, 1, `"text":"From someone who has blocked it"`)
	telegram.post("message", 5, 1, `"text":"Hi"`)
	telegram.launchBot(t, s, modelVariables(model)...)
	sent := telegram.settled(t, 1)
	alike(t, these(len(sent), sent[0].Chat, sent[0].Text), 1, int64(5), "Hello.")

	words, faces := strings.Repeat("word ", 700)+"end", strings.Repeat("😀", 2500)
	model.Follow(apptest.Says(words+"\n"+faces, "stop"))
	telegram.post("message", 5, 2, `"text":"Go on"`)
	sent = telegram.settled(t, 1)
	alike(t, these(len(sent), sent[0].Text == words, sent[1].Text+sent[2].Text == faces), 3, true, true)
	call := model.Calls()[2]
	alike(t, these(call.Model, len(call.Messages), call.Messages[0].Role, call.Messages[2].Content), "scripted", 4, "system", "Hello.")

	model.Follow(apptest.Fails(http.StatusInternalServerError))
	telegram.post("message", 5, 3, `"text":"And?"`)
	alike(t, these(strings.HasPrefix(telegram.settled(t, 1)[0].Text, "Sorry")), true)
	alike(t, channelHistory(t, s, "telegram:42:5"), "Hi", "Hello.", "Go on", words+"\n"+faces, "And?")
}

func TestTheBotSaysWhyItCannotStartWithoutShowingItsToken(t *testing.T) {
	s, telegram := serveForGo(t), startFakeTelegram(t)
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	t.Cleanup(hangsUp.Close)
	for variable, cause := range map[string]string{
		"TELEGRAM_TOKEN=": "set TELEGRAM_TOKEN", "TELEGRAM_TOKEN=" + botToken + "x": "401", "HANSARD_TENANT_KEY=" + s.UserKey: "tenant key",
		"TELEGRAM_URL=" + hangsUp.URL: "getMe", "TELEGRAM_URL=" + telegram.url + "/%zz": "getMe",
	} {
		bot := telegram.launchBot(t, s, variable)
		bot.Printed("has stopped.*" + cause)
		alike(t, these(variable, strings.Contains(bot.Output(), botToken)), variable, false)
	}
}
