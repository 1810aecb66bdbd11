package chat

import (
	"context"
	"errors"
	"syscall"
)

// Trouble is a state of the server that is no fault of a request's, or of the code's.
type Trouble string

// The troubles. Each is a label of a metric.
const (
	Overloaded  Trouble = "overloaded"
	Unreachable Trouble = "database_unreachable"
	DiskFull    Trouble = "disk_full"
	Damaged     Trouble = "database_damaged"

	BlobsUnreachable Trouble = "blobs_unreachable"
)

// Outage is a failure that a trouble has caused. It is not an Error, so no
// service takes it for a refusal of what it was given, and passes that over.
type Outage struct {
	Trouble Trouble
	Cause   error
}

func (o *Outage) Error() string { return string(o.Trouble) + ": " + o.Cause.Error() }

func (o *Outage) Unwrap() error { return o.Cause }

// TroubleOf returns the trouble behind an error, if there is one.
func TroubleOf(err error) Trouble {
	if outage, ok := errors.AsType[*Outage](err); ok {
		return outage.Trouble
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return DiskFull
	}
	return ""
}

// A Lane is a queue for the database. Lanes are served in turn, so a long one
// does not hold up a short one. It decides only who waits, and grants nothing.
type Lane int64

type laneKey struct{}

// InLane returns a context whose work waits in a lane.
func InLane(ctx context.Context, lane Lane) context.Context {
	return context.WithValue(ctx, laneKey{}, lane)
}

// LaneOf returns a context's lane. Background work has lane 0.
func LaneOf(ctx context.Context) Lane {
	lane, _ := ctx.Value(laneKey{}).(Lane)
	return lane
}
