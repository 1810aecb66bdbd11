package handlers

import (
	"errors"
	"hash/maphash"
	"io"
	"sync"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// unitBytes is how much of a JSON body, which is held in memory, counts as one more request.
	unitBytes = 256 << 10
	// strangers stands for the tenant of a request whose credential has not been looked up yet.
	strangers = -1
	// strangerLanes keeps a flood with one credential from delaying the lookup of others.
	strangerLanes = 64
)

var errCrowded = &chat.Outage{Trouble: chat.Overloaded, Cause: errors.New("too many requests are under way")}

// load counts the requests under way. Each lane may take half of the room that the others leave, so there is always some for the next.
type load struct {
	limit int

	mu     sync.Mutex
	total  int
	byLane map[chat.Lane]int
}

// share is one request's part of the load.
type share struct {
	load  *load
	lane  chat.Lane
	units int
}

var laneSeed = maphash.MakeSeed()

func laneOfStranger(secret string) chat.Lane {
	return chat.Lane(strangers - int64(maphash.String(laneSeed, secret)%strangerLanes))
}

// move gives up what the request has, and takes a place in a lane.
func (s *share) move(lane chat.Lane) error {
	s.release()
	s.lane = lane
	return s.grow()
}

// grow is never refused to a request that is alone in its lane, unless the server is full of others.
func (s *share) grow() error {
	l := s.load
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.byLane[s.lane]
	if others := l.total - own; others >= l.limit || (own > s.units && 2*own >= l.limit-others) {
		return errCrowded
	}
	s.units, l.total, l.byLane[s.lane] = s.units+1, l.total+1, own+1
	return nil
}

func (s *share) release() {
	if s.units == 0 {
		return
	}
	l := s.load
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byLane[s.lane] -= s.units; l.byLane[s.lane] == 0 {
		delete(l.byLane, s.lane)
	}
	l.total, s.units = l.total-s.units, 0
}

// weighed adds what is read to a request's share.
type weighed struct {
	io.Reader
	share *share
	read  int
}

func (w *weighed) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	for w.read += n; w.read > w.share.units*unitBytes; {
		if err := w.share.grow(); err != nil {
			return n, err
		}
	}
	return n, err
}

// queueIn gives the request its place in the load, and its lane at the database.
func (c *call) queueIn(lane chat.Lane) error {
	c.context = chat.InLane(c.Request().Context(), lane)
	return c.share.move(lane)
}
