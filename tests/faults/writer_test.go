package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// vocabulary is what texts are made of. No word is the start of another.
var vocabulary = []string{"walrus", "heron", "marmot", "gecko", "bison", "otter", "lemur", "finch"}

// writer makes one write after another in a conversation and a namespace of its own, and keeps their ledger.
type writer struct {
	*load
	user, name string
	// routes is apart from random, so that retries do not change what is written.
	random, routes *rand.Rand
	serial         int

	messages []message
	// entries has the content of each version of each live entry, oldest first.
	entries map[string][]string
	files   []file
	// facts are the messages that the extractor should learn from.
	facts []string
	// doubtful are the batches that were sent once and not answered.
	doubtful [][]message
	// graves are what was deleted, and destroyed the texts that must be nowhere.
	graves    []grave
	destroyed []string
}

type message struct {
	id, content string
	// made is the request, if it had an Idempotency-Key.
	made request
}

type file struct {
	id, content string
	made        request
}

type grave struct {
	path string
	made request
}

func newWriter(l *load, number int) *writer {
	return &writer{
		load: l, user: users[number/writersPerUser], name: fmt.Sprint("w", number),
		random: dice(100 + number), routes: dice(200 + number), entries: map[string][]string{},
	}
}

func (w *writer) history() string { return "/v1/conversations/" + w.name + "/messages" }

func (w *writer) entry(key string) string { return "/v1/namespaces/" + w.name + "/entries/" + key }

func (w *writer) newID() string {
	w.serial++
	return fmt.Sprint(w.name, "-", w.serial)
}

// newText starts with a mark that no other text has.
func (w *writer) newText() string {
	text := fmt.Sprintf("mark%016x", w.random.Uint64())
	for range 1 + w.random.IntN(3) {
		text += strings.Repeat(" "+pick(w.random, vocabulary), 1+w.random.IntN(12))
	}
	return text
}

func (w *writer) newMessage() message { return message{id: w.newID(), content: w.newText()} }

func (m message) body() object { return object{"id": m.id, "role": "assistant", "content": m.content} }

// A write is one kind of change, and its entry in the ledger.
type write func(*writer)

var everyWrite = []write{
	(*writer).append, (*writer).append, (*writer).appendWithKey, (*writer).appendBatch, (*writer).appendBatchOnce, (*writer).tellFact,
	(*writer).putEntry, (*writer).putEntry, (*writer).putEntry, (*writer).upload, (*writer).upload,
	(*writer).deleteMessage, (*writer).deleteMessage, (*writer).deleteEntry, (*writer).deleteFile,
}

func (w *writer) append() {
	m := w.newMessage()
	w.insist(request{method: "POST", path: w.history() + "?create=true", body: m.body()}, 201, 200)
	w.messages = append(w.messages, m)
}

// appendWithKey leaves the id to the server, so only the key keeps a retry from making a second message.
func (w *writer) appendWithKey() {
	m := message{content: w.newText()}
	m.made = request{method: "POST", path: w.history() + "?create=true", key: w.newID(), body: object{"role": "assistant", "content": m.content}}
	m.id = w.insist(m.made, 201, 201).Get("id").String()
	w.messages = append(w.messages, m)
}

func (w *writer) newBatch() (batch []message, r request) {
	var bodies []object
	for range 2 + w.random.IntN(7) {
		batch = append(batch, w.newMessage())
		bodies = append(bodies, batch[len(batch)-1].body())
	}
	return batch, request{method: "POST", path: w.history() + "?create=true", body: object{"messages": bodies}}
}

func (w *writer) appendBatch() {
	batch, r := w.newBatch()
	w.insist(r, 201, 200)
	w.messages = append(w.messages, batch...)
}

// appendBatchOnce gives up when there is no answer: a retry would mend a batch that was stored in part.
func (w *writer) appendBatchOnce() {
	batch, r := w.newBatch()
	if _, answered := w.try(r, 201); answered {
		w.messages = append(w.messages, batch...)
	} else {
		w.doubtful = append(w.doubtful, batch)
	}
}

func (w *writer) tellFact() {
	id, fact := w.newID(), fmt.Sprintf("%08x opens %08x", w.random.Uint32(), w.random.Uint32())
	body := object{"id": id, "role": "user", "content": "Remember that " + fact + "."}
	w.insist(request{method: "POST", path: "/v1/conversations/facts/messages?create=true", body: body}, 201, 200)
	w.facts = append(w.facts, id)
}

// putEntry changes an entry or makes one. A key that has been deleted is never used again.
func (w *writer) putEntry() {
	key, content, status := w.newID(), w.newText(), 201
	if keys := w.keys(); len(keys) > 0 && w.random.IntN(2) == 0 {
		key, status = pick(w.random, keys), 200
	}
	w.insist(request{method: "PUT", path: w.entry(key), body: object{"content": content}}, status, 200)
	w.entries[key] = append(w.entries[key], content)
}

func (w *writer) keys() []string { return slices.Sorted(maps.Keys(w.entries)) }

func (w *writer) upload() {
	f := file{content: w.newText()}
	f.made = request{method: "POST", path: "/v1/attachments?keep=true&name=note.txt", key: w.newID(), body: []byte(f.content)}
	f.id = w.insist(f.made, 201, 201).Get("id").String()
	w.files = append(w.files, f)
}

func (w *writer) destroy(path, query string, made request, texts ...string) {
	w.insist(request{method: "DELETE", path: path + query}, 204, 404)
	w.graves, w.destroyed = append(w.graves, grave{path, made}), append(w.destroyed, texts...)
}

func (w *writer) deleteMessage() {
	if len(w.messages) > 0 {
		m := take(w.random, &w.messages)
		w.destroy(w.history()+"/"+m.id, "", m.made, m.content)
	}
}

func (w *writer) deleteEntry() {
	if len(w.entries) == 0 {
		return
	}
	key := pick(w.random, w.keys())
	if w.random.IntN(2) == 0 {
		w.destroy(w.entry(key), "?purge=true", request{}, w.entries[key]...)
	} else {
		w.destroy(w.entry(key), "", request{})
	}
	delete(w.entries, key)
}

func (w *writer) deleteFile() {
	if len(w.files) > 0 {
		f := take(w.random, &w.files)
		w.destroy("/v1/attachments/"+f.id, "", f.made, f.content)
	}
}

func take[T any](random *rand.Rand, from *[]T) T {
	i := random.IntN(len(*from))
	taken := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	return taken
}
