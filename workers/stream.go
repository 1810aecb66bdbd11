package workers

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// consumer returns a worker's share of the stream, and makes both if they are missing.
func (b *bus) consumer(ctx context.Context, name string, t topic) (jetstream.Consumer, error) {
	if err := b.makeStream(ctx); err != nil {
		return nil, err
	}
	return b.js.CreateOrUpdateConsumer(ctx, b.name, jetstream.ConsumerConfig{
		Durable: name, FilterSubject: b.subject(t, "*"), AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1,
	})
}

// makeStream leaves a stream that exists as its operator has set it, but for the replicas that were asked for.
func (b *bus) makeStream(ctx context.Context) error {
	config := jetstream.StreamConfig{
		Name: b.name, Subjects: []string{b.name + ".>"}, Retention: jetstream.InterestPolicy, Replicas: b.replicas,
		// A user's newest announcement replaces any before it, so the stream never outgrows the users.
		MaxMsgsPerSubject: 1,
	}
	if b.embedded != nil {
		config.Storage, config.MaxBytes = jetstream.MemoryStorage, embeddedRoom/2
	}
	stream, err := b.js.Stream(ctx, b.name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		_, err = b.js.CreateStream(ctx, config)
		return err
	} else if err != nil {
		return err
	}
	if config = stream.CachedInfo().Config; b.replicas != 0 && config.Replicas != b.replicas {
		config.Replicas = b.replicas
		_, err = b.js.UpdateStream(ctx, config)
	}
	return err
}
