package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	users         = 50
	conversations = 200
	pageSize      = 50
	manyClients   = 64
)

// A workload is one request, which each client sends again as soon as it is answered.
type workload struct {
	name    string
	clients int
	send    func(c *client, conversation int) error
}

var workloads = []workload{
	{"Appends, 1 client", 1, appendMessage},
	{"Appends, 64 clients", manyClients, appendMessage},
	{"Latest 50, 64 clients", manyClients, readLatest},
}

func appendMessage(c *client, conversation int) error {
	_, err := c.send(http.MethodPost, conversation, "?create=true", `{"role":"user","content":"`+nextText()+`"}`, http.StatusCreated)
	return err
}

func readLatest(c *client, conversation int) error {
	size, err := c.send(http.MethodGet, conversation, "", "", http.StatusOK)
	if err == nil && size < pageSize*textBytes {
		err = fmt.Errorf("a page has only %d bytes", size)
	}
	return err
}

// fill gives every conversation a full page.
func fill(s server) error {
	const clients = 4
	return together(s, clients, func(c *client, i int) error {
		for n := i; n < conversations*pageSize; n += clients {
			if err := appendMessage(c, n/clients%(conversations/clients)*clients+i); err != nil {
				return err
			}
		}
		return nil
	})
}

type result struct {
	perSecond float64
	p99       time.Duration
}

func (w workload) run(s server, length time.Duration) (result, error) {
	start, waits := time.Now(), make([][]time.Duration, w.clients)
	err := together(s, w.clients, func(c *client, i int) error {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		for sent := time.Now(); sent.Sub(start) < length; sent = time.Now() {
			if err := w.send(c, random.IntN(conversations)); err != nil {
				return err
			}
			waits[i] = append(waits[i], time.Since(sent))
		}
		return nil
	})
	if err != nil {
		return result{}, err
	}
	elapsed, all := time.Since(start), slices.Concat(waits...)
	slices.Sort(all)
	return result{float64(len(all)) / elapsed.Seconds(), all[len(all)*99/100]}, nil
}

// together runs some clients at once, each on a connection of its own.
func together(s server, clients int, work func(c *client, i int) error) error {
	var running sync.WaitGroup
	failures := make([]error, clients)
	for i := range clients {
		running.Go(func() {
			c, err := connect(s)
			if failures[i] = err; err == nil {
				failures[i] = errors.Join(work(c, i), c.connection.Close())
			}
		})
	}
	running.Wait()
	return errors.Join(failures...)
}
