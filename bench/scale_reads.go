package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
)

// How often each side of a pair is timed at full scale. A tenth as many requests go first, untimed.
const (
	timedPages     = 1000
	timedQuestions = 200
)

// probe is one side of a pair.
type probe struct {
	server  server
	request func(i int) request
	// A reply must have marker at least this many times. Decoding it would add the same time to both sides, and flatter the ratio.
	marker string
	least  int
}

type pair struct {
	name            string
	count           int
	figure, against probe
	target          target
}

func latestOf(s server, c conversation) probe {
	return probe{s, func(int) request { return c.latest() }, `"role":`, pageSize}
}

func listOf(s server, owned []conversation) probe {
	first := request{owned[0].user, http.MethodGet, fmt.Sprint("/v1/conversations?limit=", pageSize), ""}
	return probe{s, func(int) request { return first }, `"id":"c`, pageSize}
}

// nthQuestion returns the ith question about one of some conversations, and the user who asks it.
func nthQuestion(about []conversation, i int) (user, words string) {
	random := rand.New(rand.NewPCG(2, uint64(i)))
	c := about[random.IntN(len(about))]
	return c.user, questionAbout(c.user, c.first+random.IntN(c.messages))
}

func recallOf(s server, about ...conversation) probe {
	return probe{s, func(i int) request {
		user, words := nthQuestion(about, i)
		return request{user, http.MethodPost, "/v1/recall", fmt.Sprintf(`{"query":%q,"limit":10}`, words)}
	}, `"score":`, 1}
}

// contextOf asks other questions than recallOf, which would otherwise find its pages freshly cached.
func contextOf(s server, c conversation) probe {
	return probe{s, func(i int) request {
		user, words := nthQuestion([]conversation{c}, -1-i)
		return request{user, http.MethodPost, "/v1/conversations/" + c.id + "/context", fmt.Sprintf(`{"query":%q,"max_tokens":4000}`, words)}
	}, `"role":`, 2}
}

func (s scale) measureReads(full server) error {
	thinned, err := s.hansard.reopen(s.folder, s.stores.path(thinnedStore), s.stores.Thinned)
	if err != nil {
		return err
	}
	defer thinned.stop()
	fts5, err := s.fts5.open(s.folder, s.stores.path(fts5Folder))
	if err != nil {
		return err
	}
	defer fts5.stop()
	ranged, err := thinPeer("ranged FTS5", s.fts5.command[0], "fts5-ranged").open(s.folder, s.stores.path(fts5Folder))
	if err != nil {
		return err
	}
	defer ranged.stop()
	asked := 0
	for _, p := range s.pairs(full, thinned, fts5, ranged) {
		progress("timing: %s", p.name)
		p.count = inProportion(s, p.count)
		figure, against, err := p.measure(asked)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		s.card.ratio(p.name, figure, against, "ms", p.target)
		asked += 2 * p.count
	}
	return thinned.shutDown()
}

func (s scale) pairs(full, thinned, fts5, ranged server) []pair {
	long, medium := s.long.messages, s.medium.messages
	return []pair{
		{fmt.Sprintf("Latest 50 of %d messages, against %d", long, s.short.messages),
			timedPages, latestOf(full, s.long), latestOf(full, s.short), atMost(1.3)},
		{"The same, branched",
			timedPages, latestOf(full, s.branched), latestOf(full, s.shortBranched), atMost(1.3)},
		{fmt.Sprintf("First page of %d conversations, against %d", len(s.many), len(s.few)),
			timedPages, listOf(full, s.many), listOf(full, s.few), atMost(1.3)},
		{fmt.Sprintf("FTS5 against recall, for users with %d messages", s.ordinary[0].messages*conversationsEach),
			timedQuestions, recallOf(fts5, s.ordinary...), recallOf(full, s.ordinary...), atLeast(10)},
		{"  with FTS5 seeking to the user's range of rowids",
			timedQuestions, recallOf(ranged, s.ordinary...), recallOf(full, s.ordinary...), target{}},
		{fmt.Sprintf("FTS5 against recall, for the user with %d", medium),
			timedQuestions, recallOf(fts5, s.medium), recallOf(full, s.medium), atLeast(10)},
		{"  with FTS5 seeking to the user's range of rowids",
			timedQuestions, recallOf(ranged, s.medium), recallOf(full, s.medium), target{}},
		{"That user's recall, against a store where others have 100× less",
			timedQuestions, recallOf(full, s.medium), recallOf(thinned, s.medium), atMost(1.3)},
		{fmt.Sprintf("Recall in %d messages, against %d", long, medium),
			timedQuestions, recallOf(full, s.long), recallOf(full, s.medium), atMost(6)},
		{fmt.Sprintf("Context for %d messages, against that user's recall", long),
			timedQuestions, contextOf(full, s.long), recallOf(full, s.long), atMost(3)},
	}
}

// measure returns the median of each side. Its requests are numbered from first, so that no pair repeats another's questions.
func (p pair) measure(first int) (figure, against float64, err error) {
	warmUps := p.count/10 + 1
	var sides [2]func(int) error
	for i, side := range []probe{p.figure, p.against} {
		c, err := connect(side.server)
		if err != nil {
			return 0, 0, err
		}
		defer c.connection.Close()
		sides[i] = side.sender(c, first, warmUps+p.count)
	}
	if _, _, err := inTurn(warmUps, sides[0], sides[1]); err != nil {
		return 0, 0, err
	}
	return inTurn(p.count, sides[0], sides[1])
}

// sender makes some requests ahead, and returns a function that sends the next of them.
func (p probe) sender(c *client, first, count int) func(int) error {
	requests := make([]request, count)
	for i := range requests {
		requests[i] = p.request(first + i)
	}
	return func(int) error {
		r := requests[0]
		requests = requests[1:]
		reply, err := c.send(r, http.StatusOK)
		if err == nil && bytes.Count(reply, []byte(p.marker)) < p.least {
			err = fmt.Errorf("%s %s for %s gave fewer than %d results: %.500s", r.path, r.body, r.user, p.least, reply)
		}
		return err
	}
}
