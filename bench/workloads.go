package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

const (
	pageSize    = 50
	manyClients = 64
)

// A workload is one request, which each client sends again as soon as it is answered.
type workload struct {
	id, name string
	clients  int
	send     func(c *client, to conversation) error
	// rateTargets and p99Targets bound Hansard's figure over a peer's, by the peer's name.
	rateTargets, p99Targets map[string]target
}

const (
	plainName    = "plain"
	postgresName = "PostgreSQL"
	redisName    = "Redis"
)

var (
	manyAppends = workload{"append64", "Appends, 64 clients", manyClients, appendMessage,
		map[string]target{plainName: atLeast(2), postgresName: atLeast(1.5)}, map[string]target{plainName: atMost(0.2)}}
	workloads = []workload{
		{"append1", "Appends, 1 client", 1, appendMessage, map[string]target{plainName: atLeast(0.7)}, nil},
		manyAppends,
		{"latest", "Latest 50, 64 clients", manyClients, readLatest, map[string]target{plainName: atLeast(1.5), redisName: atLeast(1)}, nil},
	}
)

func appendMessage(c *client, to conversation) error {
	_, err := c.send(to.append(`{"role":"user","content":"`+nextText()+`"}`), http.StatusCreated)
	return err
}

func readLatest(c *client, from conversation) error {
	page, err := c.send(from.latest(), http.StatusOK)
	if err == nil && len(page) < pageSize*textBytes {
		err = fmt.Errorf("a page has only %d bytes", len(page))
	}
	return err
}

type result struct {
	requests       int
	perSecond, p99 float64
}

// run sends each request to one of the conversations, at random.
func (w workload) run(s server, over []conversation, length time.Duration) (result, error) {
	start, waits := time.Now(), make([][]float64, w.clients)
	err := together(s, w.clients, func(c *client, i int) error {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		for len(waits[i]) == 0 || time.Since(start) < length {
			sent := time.Now()
			if err := w.send(c, over[random.IntN(len(over))]); err != nil {
				return err
			}
			waits[i] = append(waits[i], millisSince(sent))
		}
		return nil
	})
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", w.name, err)
	}
	elapsed, all := time.Since(start), slices.Concat(waits...)
	slices.Sort(all)
	return result{len(all), float64(len(all)) / elapsed.Seconds(), quantile(all, 0.99)}, nil
}
