package main

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"
)

const (
	floodLength = 10 * time.Second
	steadyPace  = 5 * time.Millisecond
)

var tenantKey = regexp.MustCompile(`hsd_tk_[^"]+`)

// measureFlood returns how many messages it added. The steady client writes from the flood's
// end, so that its waits are for the indexer and not for the flood's own queue.
func (s scale) measureFlood(full server) (added int, err error) {
	texts = makeTexts(min(200_000, s.stores.Count))
	steady, err := otherTenant(full)
	if err := cmp.Or(err, full.settle()); err != nil {
		return 0, err
	}
	length := inProportion(s, floodLength)
	progress("flooding for %s", length)
	flood, err := manyAppends.run(full, s.ordinary, length)
	if err != nil {
		return 0, err
	}
	var (
		ended, cleared = time.Now(), make(chan struct{})
		clearing       time.Duration
		unsettled      error
	)
	go func() {
		defer close(cleared)
		unsettled, clearing = full.settle(), time.Since(ended)
	}()
	waits, err := writeSteadily(steady, length, cleared)
	<-cleared
	if err := cmp.Or(err, unsettled, steady.settle()); err != nil {
		return 0, err
	}
	s.card.figure(fmt.Sprintf("Appends in a flood of %s from %d clients", length, manyClients), flood.perSecond, "/s", target{})
	s.card.figure("  p99", flood.p99, "ms", target{})
	s.card.figure("Its backlog clears in", clearing.Seconds(), "s", atMost(length.Seconds()))
	s.card.figure(fmt.Sprintf("The longest of %d steady writes from the flood's end", len(waits)), slices.Max(waits), "ms", atMost(100))
	s.card.figure("  p99.9", quantile(waits, 0.999), "ms", atMost(100))
	return flood.requests + len(waits), nil
}

// otherTenant shares the database and its writer, and has its own /v1/status: its writes are not counted as the flood's backlog.
func otherTenant(s server) (server, error) {
	reply, err := s.call(s.operatorKey, http.MethodPost, "/v1/tenants", `{"id":"steady"}`)
	if s.key = string(tenantKey.Find(reply)); err == nil && s.key == "" {
		err = fmt.Errorf("a new tenant has no key: %s", reply)
	}
	return s, err
}

// writeSteadily appends for at least a length of time and until done is closed, and returns its waits in order of size.
func writeSteadily(s server, length time.Duration, done <-chan struct{}) (waits []float64, err error) {
	c, err := connect(s)
	if err != nil {
		return nil, err
	}
	defer c.connection.Close()
	for began := time.Now(); time.Since(began) < length || !isClosed(done); {
		sent := time.Now()
		if err := appendMessage(c, conversation{user: "steady", id: "main"}); err != nil {
			return nil, err
		}
		waits = append(waits, millisSince(sent))
		time.Sleep(steadyPace - time.Since(sent))
	}
	slices.Sort(waits)
	return waits, nil
}
