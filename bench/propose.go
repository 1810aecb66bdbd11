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

const (
	proposals = 300
	// capturedAtOnce is how many entries one request adds while a namespace is filled.
	capturedAtOnce = 200
)

// measureProposals times the gate in a small namespace and in one a hundred times as large, in turn on one server.
func measureProposals(p peer, folder string, large int) error {
	texts = makeTexts(2*large + 10*proposals)
	s, err := p.start(folder)
	if err != nil {
		return err
	}
	defer s.stop()
	sizes := []int{large / 100, large}
	for _, size := range sizes {
		if s.user = fmt.Sprint("u", size); err == nil {
			err = fillNamespace(s, size)
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "Proposal, median ms\t%d entries\t%d entries\tRatio\n", sizes[0], sizes[1])
	for _, kind := range []struct {
		op      string
		content func(i int) string
	}{
		{"add", func(int) string { return nextText()[:120] }},
		{"noop", func(i int) string { return texts[i%max(1, sizes[0])][:120] }},
		{"update", func(i int) string { return fmt.Sprint("I moved to Town", i) }},
		{"delete", func(i int) string { return fmt.Sprint("Forget about walrus", i) }},
	} {
		millis := make([][]float64, len(sizes))
		for i := 0; err == nil && i < proposals*len(sizes); i++ {
			s.user = fmt.Sprint("u", sizes[i%2])
			if kind.op == "delete" || (kind.op == "update" && i < 2) {
				_, err = timedProposal(s, fmt.Sprint("I moved to walrus", i/2), "")
			}
			took, failed := timedProposal(s, kind.content(i/2), kind.op)
			millis[i%2], err = append(millis[i%2], took), errors.Join(err, failed)
		}
		if err != nil {
			return err
		}
		slices.Sort(millis[0])
		slices.Sort(millis[1])
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\n", kind.op, median(millis[0]), median(millis[1]), median(millis[1])/median(millis[0]))
	}
	return table.Flush()
}

func fillNamespace(s server, size int) error {
	_, err := s.call(s.key, http.MethodPut, "/v1/namespaces/n", `{"max_entries":1000000}`)
	for some := range slices.Chunk(texts[:size], capturedAtOnce) {
		output := "## Learnings"
		for _, text := range some {
			output += "\n- " + text[:120]
		}
		if body, _ := json.Marshal(map[string]string{"content": output}); err == nil {
			_, err = s.call(s.key, http.MethodPost, "/v1/namespaces/n/capture", string(body))
		}
	}
	textsMet.Store(int64(size))
	return errors.Join(err, s.settle())
}

// timedProposal fails unless the gate decides as is wanted, if anything is.
func timedProposal(s server, content, want string) (millis float64, err error) {
	sent, _ := json.Marshal(map[string]string{"content": content})
	began := time.Now()
	body, err := s.call(s.key, http.MethodPost, "/v1/namespaces/n/propose", string(sent))
	millis = time.Since(began).Seconds() * 1000
	var reply struct{ Op string }
	if err = errors.Join(err, json.Unmarshal(body, &reply)); err == nil && want != "" && reply.Op != want {
		err = fmt.Errorf("wanted %s for %q: %s", want, content, body)
	}
	return millis, err
}
