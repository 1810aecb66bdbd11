package workers

import (
	"encoding/binary"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/live"
)

// relay returns a function that wakes the readers of some topics in every
// process. It uses core NATS, outside the stream: a wake that is lost costs
// nothing that the next one, or a reconnection, does not make up for.
func (b *bus) relay(hub *live.Hub) (func(...chat.Topic), error) {
	if b.embedded != nil {
		return hub.Wake, nil
	}
	const size = 8
	subject := b.name + "_live"
	b.conn.SetReconnectHandler(func(*nats.Conn) { hub.WakeAll() })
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
		_ = b.conn.Publish(subject, payload)
	}, err
}
