package workers

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/live"
)

// Each reader is woken once in this many of the scheduler's rounds, and this many times as often while NATS is away.
const (
	recheckRounds = 15
	recheckHaste  = 6
)

// relay returns a function that wakes the readers of some topics in every
// process. It uses core NATS, outside the stream: recheck makes up for a wake that is lost.
func (b *bus) relay(hub *live.Hub) (func(...chat.Topic), error) {
	if b.embedded != nil {
		return hub.Wake, nil
	}
	const size = 8
	subject := b.name + "_live"
	_, err := b.conn.Subscribe(subject, func(message *nats.Msg) {
		for topic := range slices.Chunk(message.Data[:len(message.Data)/size*size], size) {
			hub.Wake(chat.Topic(binary.BigEndian.Uint64(topic)))
		}
	})
	return func(topics ...chat.Topic) {
		hub.Wake(topics...)
		payload := make([]byte, 0, size*len(topics))
		for _, topic := range topics {
			payload = binary.BigEndian.AppendUint64(payload, uint64(topic))
		}
		b.post(subject, payload)
	}, err
}

// recheck wakes every reader now and then, a few at a time. Another process
// may have died between its commit and its wake, or be cut off from NATS.
func (p *Pool) recheck(ctx context.Context) {
	// After a connection, one whole turn is made in haste, for what went unheard before it.
	hasty, connections := 0, int64(0)
	for sleep(ctx, p.config.SweepEvery*recheckRounds/live.Shares) {
		if p.bus != nil && p.bus.embedded == nil {
			if now := p.bus.connections.Load(); now != connections || !p.bus.up.Load() {
				hasty, connections = live.Shares, now
			}
		}
		shares := 1
		if hasty > 0 {
			shares, hasty = recheckHaste, hasty-recheckHaste
		}
		p.config.Hub.WakeNext(shares)
	}
}
