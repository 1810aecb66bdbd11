package main

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
)

const (
	conversationsEach = 4
	// batchSize is the most that Hansard takes by default.
	batchSize = 1000
	// batchClients keep the writer busy without a long queue of batches.
	batchClients = 8
	// A branched conversation repeats five messages: a question, its answer, a question, and two answers to it.
	branchPeriod = 5
)

// conversation is the plan of one: its messages are its user's texts from first on.
type conversation struct {
	user, id        string
	first, messages int
	branched        bool
}

// population spreads some messages evenly over the conversations of some users.
func population(users, messages int) (all []conversation) {
	count, written := users*conversationsEach, make([]int, users)
	for i := range count {
		user, share := i%users, (messages+count-1-i)/count
		all = append(all, conversation{user: fmt.Sprint("u", user), id: fmt.Sprint("c", i), first: written[user], messages: share})
		written[user] += share
	}
	return all
}

func (c conversation) append(body string) request {
	return request{c.user, http.MethodPost, "/v1/conversations/" + c.id + "/messages?create=true", body}
}

func (c conversation) latest() request {
	return request{c.user, http.MethodGet, "/v1/conversations/" + c.id + "/messages", ""}
}

// batch is the body that adds the messages from one place on.
func (c conversation) batch(from int) string {
	body := []byte(`{"messages":[`)
	for i := from; i < min(from+batchSize, c.messages); i++ {
		body = append(body, '{')
		turn := i
		if c.branched {
			body, turn = fmt.Appendf(body, `"id":"m%d",`, i), i%branchPeriod
			if turn == branchPeriod-1 {
				body, turn = fmt.Appendf(body, `"parent_id":"m%d",`, i-2), 1
			}
		}
		body = fmt.Appendf(body, `"role":%q,"content":"%s"},`, []string{"user", "assistant"}[turn%2], textOf(c.user, c.first+i))
	}
	return string(body[:len(body)-1]) + "]}"
}

// fill writes the conversations, and waits until the server is at rest. The longest
// start first, and those of one message go last, from enough clients to share commits.
func fill(s server, all []conversation) error {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b conversation) int { return cmp.Compare(b.messages, a.messages) })
	singles := slices.IndexFunc(all, func(c conversation) bool { return c.messages <= 1 })
	if singles < 0 {
		singles = len(all)
	}
	if err := write(s, all[:singles], batchClients); err != nil {
		return err
	}
	if err := write(s, all[singles:], manyClients); err != nil {
		return err
	}
	return s.settle()
}

func write(s server, all []conversation, clients int) error {
	var taken atomic.Int64
	return together(s, min(clients, len(all)), func(c *client, _ int) error {
		for n := int(taken.Add(1)); n <= len(all); n = int(taken.Add(1)) {
			for next, from := all[n-1], 0; from < next.messages; from += batchSize {
				if _, err := c.send(next.append(next.batch(from)), http.StatusCreated); err != nil {
					taken.Store(int64(len(all)))
					return err
				}
			}
		}
		return nil
	})
}
