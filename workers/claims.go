package workers

import (
	"context"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hansard-db/hansard/repository"
)

// claimWait is how long another process has to say that it is at work on a user. If none listens, NATS says so at once.
const claimWait = 500 * time.Millisecond

// claim reports false if the same worker in another process has the user, and will go round again.
// It spares a second call to a model for the same work. It is no lock: should two
// processes both go ahead, SQL lets one of them commit. A claim ends with its process's connection.
func (b *bus) claim(ctx context.Context, w *worker, user repository.UserID) (release func(), ok bool) {
	if b.embedded != nil {
		return func() {}, true
	}
	subject := b.name + "_busy." + w.consumer() + "." + strconv.FormatInt(int64(user), 10)
	ctx, cancel := context.WithTimeout(ctx, claimWait)
	defer cancel()
	if answer, err := b.conn.RequestWithContext(ctx, subject, nil); err == nil && string(answer.Data) == "true" {
		return nil, false
	}
	listening, _ := b.conn.Subscribe(subject, func(question *nats.Msg) {
		_ = question.Respond(strconv.AppendBool(nil, w.repeat(user)))
	})
	return func() { _ = listening.Unsubscribe() }, true
}
