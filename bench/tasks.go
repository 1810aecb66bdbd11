package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
)

const openTasks = 40

// measureTasks times the ready list and a briefing for two users with the same open work, one of whom also has many closed tasks.
func measureTasks(p peer, folder string, closed int) error {
	texts = makeTexts(1000)
	s, err := p.start(folder)
	if err != nil {
		return err
	}
	defer s.stop()
	none, many := s.as("none"), s.as("many")
	if err := errors.Join(fillTasks(none, 0), fillTasks(many, closed), s.settle()); err != nil {
		return err
	}
	table := newRatios("Median ms", "No closed tasks", fmt.Sprint(closed, " closed"))
	for _, r := range []struct{ name, method, path string }{{"Ready list", http.MethodGet, "/tasks?ready=true"}, {"Briefing", http.MethodPost, "/briefing"}} {
		ask := func(s server) func(int) error {
			return func(int) error {
				body, err := s.call(s.key, r.method, "/v1/namespaces/n"+r.path, "")
				if err == nil && !bytes.Contains(body, []byte("open39")) {
					err = fmt.Errorf("a ready task is missing from %s", body)
				}
				return err
			}
		}
		if err := table.add(r.name, 500, ask(none), ask(many)); err != nil {
			return err
		}
	}
	return table.Flush()
}

// fillTasks makes the closed tasks last and most urgent, which is where they would be most in the way. Every fourth open task waits.
func fillTasks(s server, closed int) (err error) {
	post := func(path, body string) {
		if err == nil {
			_, err = s.call(s.key, http.MethodPost, "/v1/namespaces/n"+path, body)
		}
	}
	for i := range openTasks {
		waits := ""
		if i%4 == 1 {
			waits = `"open0"`
		}
		post("/tasks", fmt.Sprintf(`{"id":"open%d","title":%q,"description":%q,"depends_on":[%s]}`, i, texts[i][:60], texts[i], waits))
		post("/entries", fmt.Sprintf(`{"content":%q}`, texts[openTasks+i][:200]))
	}
	for i := range closed {
		post("/tasks", fmt.Sprintf(`{"id":"closed%d","title":%q,"description":%q,"priority":0}`, i, nextText()[:60], nextText()))
		post(fmt.Sprintf("/tasks/closed%d/close", i), `{"reason":"done"}`)
	}
	return err
}
