package main

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	followers    = 5000
	streamChunks = 20_000
	// withoutFollowers carries the memory of a round's first half to its second.
	withoutFollowers = ""
)

// measureLive runs Hansard in turn without followers and with them.
func measureLive(p peer, folder string, o options) error {
	texts = makeTexts(50_000)
	fmt.Printf("Medians of %d rounds, with their range\n", o.rounds)
	found := figures{}
	for round := range o.rounds {
		for _, count := range []int{0, followers} {
			progress("round %d of %d: %d followers", round+1, o.rounds, count)
			if err := measureWith(p, folder, count, o.length, found); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		fmt.Printf("%-56s %s\n", name, withRange(slices.Sorted(slices.Values(found[name]))))
	}
	return nil
}

func measureWith(p peer, folder string, count int, length time.Duration, found figures) error {
	s, err := p.start(folder)
	if err != nil {
		return err
	}
	defer s.stop()
	m := meter{server: s}
	empty := m.read("process_resident_memory_bytes")
	for i := range count {
		connection, err := follow(s, i)
		if err != nil {
			return err
		}
		defer connection.Close()
	}
	// The wait takes in at least one heartbeat when the workloads have their usual length.
	const uses = "hansard_database_transactions_total"
	before, wait := m.read(uses), 4*length
	pause(wait)
	found.add(fmt.Sprintf("Database reads and writes in %s idle, %d followers", wait, count), m.read(uses)-before)
	if count > 0 {
		found.add("KB for each follower, idle", (m.read("process_resident_memory_bytes")-empty)/1000/float64(count))
	}
	appends, err := manyAppends.run(s, population(50, 0), length)
	found.add(fmt.Sprintf("Appends a second, 64 clients, %d followers", count), appends.perSecond)
	if loaded := m.read("process_resident_memory_bytes"); count == 0 {
		found[withoutFollowers] = []float64{loaded}
	} else {
		found.add("KB for each follower, after the appends", (loaded-found[withoutFollowers][0])/1000/float64(count))
		delete(found, withoutFollowers)
	}
	if open := m.read("hansard_sse_clients"); err == nil && int(open) != count {
		err = fmt.Errorf("%v of %d followers are still connected", open, count)
	}
	if err == nil && count == 0 {
		err = errors.Join(s.settle(), measureChunks(s, found))
	}
	return errors.Join(err, m.err)
}

// follow opens the feed of a user for whom nothing will be written.
func follow(s server, user int) (net.Conn, error) {
	c, err := connect(s)
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintf(c.connection, "GET /v1/events HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %s\r\nHansard-User: idle%d\r\nAccept: text/event-stream\r\n\r\n", s.key, user)
	status, err := c.replies.ReadString('\n')
	if err == nil && !strings.Contains(status, " 200 ") {
		err = fmt.Errorf("a feed answered %s", status)
	}
	return c.connection, err
}

// measureChunks times chunks at the start of an answer and far into it.
func measureChunks(s server, found figures) error {
	const path, timed, batch = "/v1/conversations/stream/messages", 500, 500
	_, err := s.call(s.key, http.MethodPost, path+"?create=true", `{"id":"a","role":"assistant","status":"streaming"}`)
	next := 0
	send := func(count int) {
		chunks := make([]string, count)
		for i := range chunks {
			chunks[i], next = fmt.Sprintf(`{"index":%d,"text":"%s"}`, next, nextText()[:100]), next+1
		}
		if err == nil {
			_, err = s.call(s.key, http.MethodPost, path+"/a/chunks", `{"chunks":[`+strings.Join(chunks, ",")+`]}`)
		}
	}
	for _, after := range []int{0, streamChunks} {
		for next < after {
			send(batch)
		}
		began := time.Now()
		for range timed {
			send(1)
		}
		found.add(fmt.Sprintf("Microseconds for a chunk after %d others", after), float64(time.Since(began).Microseconds())/timed)
	}
	return err
}

// meter reads Hansard's metrics, and keeps the first failure.
type meter struct {
	server
	err error
}

// read sums a metric over its labels.
func (m *meter) read(name string) (sum float64) {
	text, err := m.call(m.operatorKey, http.MethodGet, "/metrics", "")
	lines := regexp.MustCompile(`(?m)^`+name+`(?:\{.*\})? (\S+)$`).FindAllSubmatch(text, -1)
	if err == nil && len(lines) == 0 {
		err = fmt.Errorf("there is no metric %s", name)
	}
	for _, line := range lines {
		value, _ := strconv.ParseFloat(string(line[1]), 64)
		sum += value
	}
	m.err = errors.Join(m.err, err)
	return sum
}
