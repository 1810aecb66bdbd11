package apptest

import (
	"encoding/json"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

// ModelKey is the API key that a Model wants.
const ModelKey = "sk-for-tests"

// A Call is one request that a Model received.
type Call struct {
	Model string   `json:"model"`
	Input []string `json:"input"`
	// Messages are those of a call for a chat completion.
	Messages []struct{ Role, Content string }
}

// Extracts reports whether the call asks for operations on memory, and not for a title or a summary.
func (c Call) Extracts() bool {
	return len(c.Messages) == 2 && strings.HasPrefix(c.Messages[1].Content, "{")
}

// A Script may answer a call in a Model's place, and reports whether it has.
type Script func(w http.ResponseWriter, r *http.Request, call Call) (answered bool)

// Model stands in for an OpenAI-compatible endpoint.
type Model struct {
	// URL is its base, which ends in /v1.
	URL string

	mu     sync.Mutex
	calls  []Call
	script Script
}

// StartModel runs an endpoint until the test ends. Call it before Start, so that it outlives the App.
func StartModel(t testing.TB) *Model {
	m, routes := &Model{}, http.NewServeMux()
	routes.HandleFunc("POST /v1/embeddings", m.serve(embeddings))
	routes.HandleFunc("POST /v1/chat/completions", m.serve(func(Call) any { return completion(`{"op":"none"}`, "stop") }))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	m.URL = server.URL + "/v1"
	return m
}

// Embeds is the Option that makes it an App's embeddings endpoint, under a model's name.
func (m *Model) Embeds(name string) Option {
	return func(config *Config) {
		config.Embeddings.URL, config.Embeddings.Model, config.Embeddings.Key = m.URL, name, ModelKey
		config.QuestionTimeout = patience
	}
}

// Chats is the Option that makes it an App's chat endpoint. Without a script, it finds nothing to remember.
func (m *Model) Chats(config *Config) {
	config.Chat.URL, config.Chat.Model, config.Chat.Key = m.URL, "chat", ModelKey
}

// Follow sets the script for the calls to come. nil ends it.
func (m *Model) Follow(script Script) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = script
}

// Calls returns all the calls so far.
func (m *Model) Calls() []Call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.calls)
}

// Sent counts the texts that it was asked to embed, and that hold some words.
func (m *Model) Sent(words string) (count int) {
	for _, call := range m.Calls() {
		for _, text := range call.Input {
			if strings.Contains(text, words) {
				count++
			}
		}
	}
	return count
}

func (m *Model) serve(answer func(Call) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var call Call
		if body, err := io.ReadAll(r.Body); err != nil || json.Unmarshal(body, &call) != nil || r.Header.Get("Authorization") != "Bearer "+ModelKey {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		m.mu.Lock()
		script := m.script
		m.calls = append(m.calls, call)
		m.mu.Unlock()
		if script == nil || !script(w, r, call) {
			_ = json.NewEncoder(w).Encode(answer(call))
		}
	}
}

// topics are the words that a Model takes to mean the same.
var topics = [][]string{{"dog", "terrier", "hound"}, {"car", "sedan", "automobile"}, {"tea", "oolong", "infusion"}, {"doctor", "medic"}}

// embeddings lists its vectors backwards, as an endpoint may. Each model has its topics in other places.
func embeddings(call Call) any {
	const dimensions = 100
	placeOf := func(word string) uint32 {
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(word))
		return hash.Sum32()
	}
	var data []Object
	for i, text := range slices.Backward(call.Input) {
		vector := make([]float32, dimensions)
		for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if topic := slices.IndexFunc(topics, func(words []string) bool { return slices.Contains(words, word) }); topic >= 0 {
				vector[(topic+len(call.Model))%len(topics)] = 3
			} else {
				vector[len(topics)+int(placeOf(word)%(dimensions-4))] = 1
			}
		}
		data = append(data, Object{"object": "embedding", "index": i, "embedding": vector})
	}
	return Object{"object": "list", "model": call.Model, "data": data}
}

func completion(text, finish string) Object {
	return Object{"choices": []Object{{"message": Object{"role": "assistant", "content": text}, "finish_reason": finish}}, "usage": Object{"total_tokens": 100}}
}

// Says is a script that answers every call for a chat completion with some text, and a reason for ending.
func Says(text, finish string) Script {
	return func(w http.ResponseWriter, _ *http.Request, _ Call) bool {
		return json.NewEncoder(w).Encode(completion(text, finish)) == nil
	}
}

// Fails is a script that answers every call with a status, and with headers given as names and values in turn.
func Fails(status int, headers ...string) Script {
	return func(w http.ResponseWriter, _ *http.Request, _ Call) bool {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		http.Error(w, `{"error":{"message":"scripted"}}`, status)
		return true
	}
}

// Writes is a script that answers every call with a body, and 200.
func Writes(body string) Script {
	return func(w http.ResponseWriter, _ *http.Request, _ Call) bool {
		_, _ = io.WriteString(w, body)
		return true
	}
}

// Hangs is a script that never answers.
func Hangs(_ http.ResponseWriter, r *http.Request, _ Call) bool {
	<-r.Context().Done()
	return true
}
