package blobs

import (
	"context"
	"io"

	"github.com/hansard-db/hansard/internal/chat"
)

// withheld is a store that is not the database's. Nothing is put there, where no erasure would find it, and no delete passes for done.
type withheld struct{ Store }

// Withheld returns a store whose blobs are all out of reach, which leaves them to the processes that have the right one.
func Withheld(store Store) Store { return withheld{store} }

var errWithheld = outage{
	text:  ErrForeign.Error(),
	reply: &chat.Error{Code: chat.CodeUnavailable, Message: "this server does not have the database's files; its operator must give it the others' --blob-url or --data", RetryAfter: retryAfter},
}

func (withheld) Put(context.Context, string, *io.SectionReader) error { return errWithheld }
func (withheld) Move(context.Context, string, string) error           { return errWithheld }
func (withheld) Open(context.Context, string) (Reader, error)         { return nil, errWithheld }
func (withheld) Remove(context.Context, []string) error               { return errWithheld }
func (withheld) Tidy(context.Context) error                           { return nil }
