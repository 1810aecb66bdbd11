package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	exportedTurns   = 20
	attachmentBytes = 256 << 20
)

// measureImports sends a large attachment and a generated ChatGPT export, each to a server of its own.
func measureImports(p peer, folder string, megabytes int) error {
	texts = makeTexts(100_000)
	path := filepath.Join(folder, "conversations.json")
	messages, err := writeExport(path, int64(megabytes)*1e6)
	if err != nil {
		return err
	}
	err = withMemory(p, folder, func(s server) error {
		fmt.Printf("An attachment of %d MiB, stored and read back\n", attachmentBytes>>20)
		id, err := s.upload("/v1/attachments", io.LimitReader(rand.NewChaCha8([32]byte{}), attachmentBytes))
		if err == nil {
			_, err = s.call(s.key, http.MethodGet, "/v1/attachments/"+id+"/content", "")
		}
		return err
	})
	return errors.Join(err, withMemory(p, folder, func(s server) error {
		fmt.Printf("A ChatGPT export of %d MB, with %d messages\n", megabytes, messages)
		return timeImport(s, path, messages)
	}))
}

func writeExport(path string, size int64) (messages int, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	out := bufio.NewWriter(file)
	for written, separator := int64(0), "["; written < size; separator = "," {
		conversation, _ := json.Marshal(exportedConversation(messages))
		n, _ := fmt.Fprintf(out, "%s%s\n", separator, conversation) // Flush reports any error.
		written, messages = written+int64(n), messages+exportedTurns
	}
	_, _ = out.WriteString("]")
	return messages, errors.Join(out.Flush(), file.Close())
}

// exportedConversation has questions of 400 bytes and answers of 1,600, with the fields that a real export has.
func exportedConversation(first int) map[string]any {
	type fields = map[string]any
	id := func(i int) string {
		return fmt.Sprintf("%08x-0000-4000-8000-%012x", uint32(first+i)*2654435761, first+i)
	}
	mapping := fields{}
	for i := range exportedTurns {
		role, text, parent := "user", nextText(), any(nil)
		if i%2 == 1 {
			role, text = "assistant", fmt.Sprint(text, "\n\n", nextText(), "\n\n", nextText(), "\n\n", nextText())
		}
		if i > 0 {
			parent = id(i - 1)
		}
		mapping[id(i)] = fields{"id": id(i), "parent": parent, "children": []string{id(i + 1)}, "message": fields{
			"id": id(i), "author": fields{"role": role, "name": nil, "metadata": fields{}}, "create_time": 1.7e9 + float64(first+i) + 0.5, "update_time": nil,
			"content": fields{"content_type": "text", "parts": []string{text}}, "status": "finished_successfully", "end_turn": true, "weight": 1, "recipient": "all",
			"metadata": fields{
				"model_slug": "gpt-4o", "default_model_slug": "gpt-4o", "parent_id": parent, "request_id": id(i), "timestamp_": "absolute", "is_complete": true,
				"citations": []any{}, "content_references": []any{}, "finish_details": fields{"type": "stop", "stop_tokens": []int{200002}},
			},
		}}
	}
	return fields{"id": id(0), "title": nextText()[:30], "create_time": 1.7e9 + float64(first), "mapping": mapping, "current_node": id(exportedTurns - 1)}
}

// timeImport counts from the first byte sent, while another user appends ten times a second.
func timeImport(s server, path string, messages int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	began, other := time.Now(), s
	other.user = "other"
	id, err := s.upload("/v1/imports", file)
	var waits []float64
	var job struct {
		Status   string
		Messages int
	}
	for job.Status = "running"; err == nil && job.Status == "running"; time.Sleep(100 * time.Millisecond) {
		sent := time.Now()
		_, failed := other.call(s.key, http.MethodPost, "/v1/conversations/c/messages?create=true", `{"role":"user","content":"`+nextText()+`"}`)
		waits = append(waits, time.Since(sent).Seconds()*1000)
		body, unread := s.call(s.key, http.MethodGet, "/v1/imports/"+id, "")
		err = errors.Join(failed, unread, json.Unmarshal(body, &job))
	}
	took := time.Since(began).Seconds()
	if err != nil || job.Messages != messages {
		return errors.Join(err, fmt.Errorf("the import ended as %s with %d messages", job.Status, job.Messages))
	}
	slices.Sort(waits)
	err = s.settle()
	fmt.Printf("  imported in %.0f s, %.0f messages a second; indexed after %.0f s\n", took, float64(messages)/took, time.Since(began).Seconds())
	fmt.Printf("  another user's appends: median %.1f ms, p99 %.0f ms\n", median(waits), waits[len(waits)*99/100])
	return err
}

func (s server) upload(path string, content io.Reader) (id string, err error) {
	var reply struct{ ID string }
	body, err := s.send(s.key, http.MethodPost, path, content)
	err = errors.Join(err, json.Unmarshal(body, &reply))
	return reply.ID, err
}

// withMemory prints how far some work raises a new server's peak resident memory, as Linux counts it.
func withMemory(p peer, folder string, work func(server) error) error {
	s, err := p.start(folder)
	if err != nil {
		return err
	}
	defer s.stop()
	time.Sleep(time.Second)
	before, err := s.megabytes(residentPeak)
	if err := errors.Join(err, work(s)); err != nil {
		return err
	}
	after, err := s.megabytes(residentPeak)
	fmt.Printf("  peak memory %.0f MB, %.0f MB more than idle\n", after, after-before)
	return err
}
