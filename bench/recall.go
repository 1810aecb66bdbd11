package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

const recallLimit = 10

// tally averages each question's share of its evidence that was found, by kind of question or evidence.
type tally map[string][]float64

func (t tally) add(q question, found []string, roles map[string]string) {
	share := func(kind string, evidence []string) {
		if len(evidence) > 0 {
			missed := slices.DeleteFunc(slices.Clone(evidence), func(id string) bool { return slices.Contains(found, id) })
			t[kind] = append(t[kind], 100-100*float64(len(missed))/float64(len(evidence)))
		}
	}
	if share("all", q.evidence); len(q.evidence) > 1 {
		share("several messages", q.evidence)
	}
	for _, role := range []string{"user", "assistant"} {
		share(role+"'s evidence", slices.DeleteFunc(slices.Clone(q.evidence), func(id string) bool { return roles[id] != role }))
	}
}

func (t tally) mean(kind string) (mean float64) {
	for _, share := range t[kind] {
		mean += share / float64(len(t[kind]))
	}
	return mean
}

// measureRecall loads each public set into a server through HTTP, and asks its questions.
func measureRecall(p peer, folder, data string) error {
	s, err := p.start(folder)
	if err != nil {
		return err
	}
	defer s.stop()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Recall@10, %\tQuestions\tHansard\tPlain BM25")
	for _, set := range []struct {
		name string
		read func(string) ([]history, error)
	}{{"LoCoMo", readLoCoMo}, {"BEAM", readBEAM}} {
		histories, err := set.read(data)
		run := recallRun{ours: tally{}, plain: tally{}}
		for i := 0; err == nil && i < len(histories); i++ {
			s.user = fmt.Sprint(set.name, i)
			err = errors.Join(store(s, histories[i]), run.ask(s, histories[i]))
		}
		if err != nil {
			return err
		}
		for _, kind := range []string{"all", "several messages", "user's evidence", "assistant's evidence"} {
			if questions := len(run.ours[kind]); questions > 0 {
				fmt.Fprintf(table, "%s, %s\t%d\t%.1f\t%.1f\n", set.name, kind, questions, run.ours.mean(kind), run.plain.mean(kind))
			}
		}
		slices.Sort(run.millis)
		fmt.Fprintf(table, "%s, median ms\t\t%.1f\t\n", set.name, median(run.millis))
	}
	return table.Flush()
}

func store(s server, h history) error {
	for i, turns := range h.conversations {
		body, err := json.Marshal(map[string]any{"messages": turns})
		if err == nil {
			_, err = s.call(s.key, http.MethodPost, fmt.Sprintf("/v1/conversations/%d/messages?create=true", i), string(body))
		}
		if err != nil {
			return err
		}
	}
	return s.settle()
}

type recallRun struct {
	ours, plain tally
	millis      []float64
}

func (r *recallRun) ask(s server, h history) error {
	turns, roles := slices.Concat(h.conversations...), map[string]string{}
	for _, t := range turns {
		roles[t.ID] = t.Role
	}
	plain := newBM25(turns)
	for _, q := range h.questions {
		request, _ := json.Marshal(map[string]any{"query": q.text, "in": []string{"messages"}, "limit": recallLimit})
		began := time.Now()
		body, err := s.call(s.key, http.MethodPost, "/v1/recall", string(request))
		r.millis = append(r.millis, time.Since(began).Seconds()*1000)
		var reply struct {
			Data []struct{ Message struct{ ID string } }
		}
		if err := errors.Join(err, json.Unmarshal(body, &reply)); err != nil {
			return err
		}
		var found []string
		for _, hit := range reply.Data {
			found = append(found, hit.Message.ID)
		}
		r.ours.add(q, found, roles)
		r.plain.add(q, plain.top(q.text, recallLimit), roles)
	}
	return nil
}
