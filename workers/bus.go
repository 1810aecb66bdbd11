package workers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hansard-db/hansard/repository"
)

// topic is a reason to look at a user.
type topic string

const (
	topicEvents  topic = "events"
	topicImports topic = "imports"
	topicAge     topic = "age"
	// topicChores is about no one user.
	topicChores topic = "chores"
)

const (
	ackWait      = time.Minute
	embeddedRoom = 64 << 20
)

// bus is the connection to NATS, and the stream that belongs to one database.
type bus struct {
	// embedded is nil for an outside NATS.
	embedded *server.Server
	conn     *nats.Conn
	js       jetstream.JetStream
	// name keeps apart installations that share a NATS.
	name string
}

// connect succeeds even while an outside NATS is down; work then waits for it.
func connect(config Config, name string) (b *bus, err error) {
	b = &bus{name: name}
	options := []nats.Option{
		nats.Name("hansard"), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second),
		nats.IgnoreAuthErrorAbort(), nats.NoEcho(),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { slog.Warn("NATS reported an error", "error", err) }),
	}
	if config.NATSURL == "" {
		if b.embedded, err = embed(config.Folder); err != nil {
			return nil, fmt.Errorf("start the embedded NATS: %w", err)
		}
		options = append(options, nats.InProcessServer(b.embedded))
	}
	if b.conn, err = nats.Connect(config.NATSURL, options...); err == nil {
		b.js, err = jetstream.New(b.conn)
	}
	if err != nil {
		b.close()
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return b, nil
}

// embed starts a server that opens no port.
func embed(folder string) (*server.Server, error) {
	embedded, err := server.NewServer(&server.Options{
		DontListen: true, NoSigs: true, NoLog: true, NoSystemAccount: true,
		JetStream: true, StoreDir: folder, JetStreamMaxMemory: embeddedRoom, JetStreamMaxStore: embeddedRoom,
	})
	if err != nil {
		return nil, err
	}
	embedded.Start()
	if !embedded.ReadyForConnections(30*time.Second) || !embedded.JetStreamEnabled() {
		embedded.Shutdown()
		return nil, errors.New("it did not start; check that " + folder + " can be written")
	}
	return embedded, nil
}

func (b *bus) close() {
	if b.conn != nil {
		b.conn.Close()
	}
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
}

func (b *bus) subject(t topic, user string) string { return b.name + "." + string(t) + "." + user }

// announce does not wait to hear that the message was stored: one that is lost is sent again by the scheduler.
func (b *bus) announce(t topic, user repository.UserID) {
	_ = b.conn.Publish(b.subject(t, strconv.FormatInt(int64(user), 10)), nil)
}

func userOf(message jetstream.Msg) (repository.UserID, error) {
	subject := message.Subject()
	user, err := strconv.ParseInt(subject[strings.LastIndexByte(subject, '.')+1:], 10, 64)
	return repository.UserID(user), err
}

// consumer returns a worker's share of the stream, and makes both if they are missing.
func (b *bus) consumer(ctx context.Context, name string, t topic) (jetstream.Consumer, error) {
	config := jetstream.StreamConfig{
		Name: b.name, Subjects: []string{b.name + ".>"}, Retention: jetstream.InterestPolicy,
		// A user's newest announcement replaces any before it, so the stream never outgrows the users.
		MaxMsgsPerSubject: 1,
	}
	if b.embedded != nil {
		config.Storage, config.MaxBytes = jetstream.MemoryStorage, embeddedRoom/2
	}
	// A stream that exists is left as its operator has set it.
	if _, err := b.js.CreateStream(ctx, config); err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return nil, err
	}
	return b.js.CreateOrUpdateConsumer(ctx, b.name, jetstream.ConsumerConfig{
		Durable: name, FilterSubject: b.subject(t, "*"), AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1,
	})
}
