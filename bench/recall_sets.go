package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// history is one user's chats, with questions whose evidence their authors have labelled.
type history struct {
	conversations [][]turn
	questions     []question
}

type turn struct {
	ID        string    `json:"id"`
	Role      string    `json:"role"`
	Author    string    `json:"author,omitempty"`
	Content   string    `json:"content"`
	CreatedAt time.Time `json:"created_at"`
}

type question struct {
	text     string
	evidence []string
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

var locomoTurnID = regexp.MustCompile(`D\d+:\d+`)

// readLoCoMo keeps the questions of categories 1 to 4; the fifth has no answers.
func readLoCoMo(folder string) (histories []history, err error) {
	var samples []struct {
		Conversation map[string]json.RawMessage
		QA           []struct {
			Question string
			Evidence []string
			Category int
		}
	}
	err = readJSON(filepath.Join(folder, "locomo.json"), &samples)
	for _, sample := range samples {
		var h history
		for n := 1; err == nil && sample.Conversation[fmt.Sprint("session_", n)] != nil; n++ {
			var session []turn
			session, err = locomoSession(sample.Conversation[fmt.Sprint("session_", n)], sample.Conversation[fmt.Sprint("session_", n, "_date_time")])
			h.conversations = append(h.conversations, session)
		}
		for _, qa := range sample.QA {
			if qa.Category <= 4 {
				h.ask(qa.Question, locomoTurnID.FindAllString(strings.Join(qa.Evidence, " "), -1))
			}
		}
		histories = append(histories, h)
	}
	return histories, err
}

func locomoSession(session, date json.RawMessage) (turns []turn, err error) {
	var said []struct {
		Speaker, Text string
		ID            string `json:"dia_id"`
		Caption       string `json:"blip_caption"`
	}
	at, err := time.Parse(`"3:04 pm on 2 January, 2006"`, string(date))
	err = errors.Join(err, json.Unmarshal(session, &said))
	for _, s := range said {
		turns = append(turns, turn{s.ID, "user", s.Speaker, strings.TrimSpace(s.Text + " " + s.Caption), at})
	}
	return turns, err
}

// ask adds a question, unless none of its evidence is a message.
func (h *history) ask(text string, evidence []string) {
	turns := slices.Concat(h.conversations...)
	evidence = slices.DeleteFunc(evidence, func(id string) bool { return !slices.ContainsFunc(turns, func(t turn) bool { return t.ID == id }) })
	if slices.Sort(evidence); len(evidence) > 0 {
		h.questions = append(h.questions, question{text, slices.Compact(evidence)})
	}
}

var (
	beamMark = regexp.MustCompile(`\s*->->\s*\S*\s*$`)
	// beamID finds the numbers in lists and objects of any depth, and not those in their keys.
	beamID = regexp.MustCompile(`[\[,:]\s*(\d+)`)
)

func readBEAM(folder string) (histories []history, err error) {
	chats, _ := filepath.Glob(filepath.Join(folder, "beam", "*", "chat.json"))
	if len(chats) == 0 {
		return nil, fmt.Errorf("%s has no beam/*/chat.json", folder)
	}
	for _, path := range chats {
		h, err := beamChat(path)
		var kinds map[string][]struct {
			Question string
			Evidence json.RawMessage `json:"source_chat_ids"`
		}
		if err := errors.Join(err, readJSON(filepath.Join(filepath.Dir(path), "probing_questions", "probing_questions.json"), &kinds)); err != nil {
			return nil, err
		}
		for _, questions := range kinds {
			for _, q := range questions {
				var evidence []string
				for _, id := range beamID.FindAllStringSubmatch(string(q.Evidence), -1) {
					evidence = append(evidence, id[1])
				}
				h.ask(q.Question, evidence)
			}
		}
		histories = append(histories, h)
	}
	return histories, nil
}

func beamChat(path string) (h history, err error) {
	var batches []struct {
		Anchor string `json:"time_anchor"`
		Turns  [][]struct {
			ID            json.Number
			Role, Content string
			Anchor        string `json:"time_anchor"`
		}
	}
	err = readJSON(path, &batches)
	var at time.Time
	for _, batch := range batches {
		var turns []turn
		for _, said := range slices.Concat(batch.Turns...) {
			if anchor, err := time.Parse("January-2-2006", cmp.Or(said.Anchor, batch.Anchor)); err == nil {
				at = anchor
			}
			turns = append(turns, turn{string(said.ID), said.Role, "", beamMark.ReplaceAllString(said.Content, ""), at})
		}
		h.conversations = append(h.conversations, turns)
	}
	return h, err
}
