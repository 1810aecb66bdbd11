package workers

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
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
	outboxLength = 8192
)

// bus is the connection to NATS, and the stream that belongs to one database.
type bus struct {
	// embedded is nil for an outside NATS.
	embedded *server.Server
	conn     *nats.Conn
	js       jetstream.JetStream
	// name keeps apart installations that share a NATS.
	name     string
	replicas int
	outbox   chan *nats.Msg

	// up and connections can be read while the client holds its lock, which it does as it dials.
	up          atomic.Bool
	connections atomic.Int64
}

// connect succeeds even while an outside NATS is down; work then waits for it.
func connect(config Config, name string) (b *bus, err error) {
	b = &bus{name: name, replicas: config.NATS.Replicas, outbox: make(chan *nats.Msg, outboxLength)}
	var addresses string
	var options []nats.Option
	if config.NATS.URL != "" {
		addresses, options, err = config.NATS.dialling()
	} else if b.embedded, err = embed(config.Folder); err != nil {
		err = fmt.Errorf("start the embedded NATS: %w", err)
	} else {
		options = []nats.Option{nats.InProcessServer(b.embedded)}
	}
	if err != nil {
		return nil, err
	}
	options = append(options,
		nats.Name("hansard"), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second),
		nats.IgnoreAuthErrorAbort(), nats.NoEcho(),
	)
	if b.conn, err = nats.Connect(addresses, append(options, b.watchConnection()...)...); err == nil {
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

func (b *bus) subjectOf(t topic, user repository.UserID) string {
	return b.subject(t, strconv.FormatInt(int64(user), 10))
}

// announce does not wait to hear that the message was stored: one that is lost is sent again by the scheduler.
func (b *bus) announce(t topic, user repository.UserID) {
	_ = b.conn.Publish(b.subjectOf(t, user), nil)
}

// summon is announce for the path of a request.
func (b *bus) summon(t topic, user repository.UserID) { b.post(b.subjectOf(t, user), nil) }

// post drops a message rather than wait: publishing blocks for seconds on a NATS that has stopped answering.
func (b *bus) post(subject string, payload []byte) {
	select {
	case b.outbox <- &nats.Msg{Subject: subject, Data: payload}:
	default:
	}
}

// deliver publishes what has been posted, until the context ends.
func (b *bus) deliver(ctx context.Context) {
	for ctx.Err() == nil || len(b.outbox) > 0 {
		select {
		case message := <-b.outbox:
			_ = b.conn.PublishMsg(message)
		case <-ctx.Done():
		}
	}
}

func userOf(message jetstream.Msg) (repository.UserID, error) {
	subject := message.Subject()
	user, err := strconv.ParseInt(subject[strings.LastIndexByte(subject, '.')+1:], 10, 64)
	return repository.UserID(user), err
}
