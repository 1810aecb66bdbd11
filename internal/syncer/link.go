// Package syncer keeps some namespaces equal on two servers, through their public API.
//
// The servers do the merging, which is safe to cut off and to repeat. A runner
// only finds what may differ, by each server's feed or by comparing everything.
package syncer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/chat"
)

const (
	lease      = time.Minute
	renewAfter = lease / 6
	// maxRefused is how many records are remembered for the next pass. Past that, it compares everything.
	maxRefused = 20
)

// A Side is one of the two servers.
type Side struct {
	*client.Client
	// Explain puts one of its errors in words for the person who runs the sync.
	Explain func(error) error
}

// Status is what a link holds on the local server. Its JSON form is stored there.
type Status struct {
	Remote     string   `json:"remote"`
	Namespaces []string `json:"namespaces"`
	// Round counts checkpoints, on both servers. If they disagree, one has lost its place.
	Round int64 `json:"round"`
	// After is the last event that has been dealt with in the local feed, and in the remote. It is empty until everything has been compared.
	After []int64 `json:"after,omitempty"`
	// Refused are the records that a server could not take.
	Refused []client.SyncRecord `json:"refused,omitempty"`

	LastSuccess time.Time `json:"last_success_at,omitzero"`
	LastError   string    `json:"last_error,omitzero"`
	// Failures counts the passes that have failed since the last that did not.
	Failures int `json:"failures"`
}

// Link is one pairing of two servers, for some namespaces.
type Link struct {
	// Name is the same for every run of this pairing.
	Name string

	// sides are the local server, and the remote.
	sides   [2]Side
	holder  string
	status  Status
	renewed time.Time
	// held says which sides' leases it has.
	held [2]bool
}

// New names a pairing. holder must be the same for all runs on one machine, and differ between machines.
func New(ctx context.Context, local, remote Side, address string, namespaces []string, holder string) (*Link, error) {
	links, err := local.ListSyncLinks(ctx)
	namespaces = slices.Compact(slices.Sorted(slices.Values(namespaces)))
	name := chat.DerivedID("link", []byte(links.Replica), []byte(address), []byte(strings.Join(namespaces, "\n")))
	return &Link{Name: name, sides: [2]Side{local, remote}, holder: holder, status: Status{Remote: address, Namespaces: namespaces}}, local.Explain(err)
}

// hold takes or renews the lease on one side, and stores a state there unless it is nil.
func (l *Link) hold(ctx context.Context, side int, lasting time.Duration, state *Status) (stored Status, lastEvent int64, err error) {
	hold := client.SyncHold{Holder: l.holder, Lease: client.Duration(lasting)}
	if state != nil {
		hold.State, _ = json.Marshal(state) // It holds text, numbers and a time.
	}
	link, err := l.sides[side].HoldSyncLink(ctx, l.Name, hold)
	if l.held[side] = err == nil && lasting > 0; err == nil {
		err = json.Unmarshal(link.State, &stored)
	}
	return stored, link.LastEvent, l.sides[side].Explain(err)
}

var errErased = errors.New("one of the servers no longer knows this pairing: its user was erased, or it is another store; " +
	"to fill it from the other, run once with --full")

// begin takes both leases, and returns the newest event of each side.
func (l *Link) begin(ctx context.Context, full bool) (newest []int64, err error) {
	var stored [2]Status
	newest, l.renewed = make([]int64, 2), time.Now()
	for side := range stored {
		if stored[side], newest[side], err = l.hold(ctx, side, lease, nil); err != nil {
			return nil, err
		}
		if side == 0 {
			stored[0].Remote, stored[0].Namespaces = l.status.Remote, l.status.Namespaces
			l.status = stored[0]
		}
	}
	least, most := min(stored[0].Round, stored[1].Round), max(stored[0].Round, stored[1].Round)
	if least == 0 && most > 1 && !full {
		return nil, errErased
	}
	if after := l.status.After; full || least != most || len(after) != 2 || after[0] > newest[0] || after[1] > newest[1] {
		l.status.After = nil
	}
	// A pairing is at round 1 until both sides know it, so that a start which is cut off is not taken for an erasure.
	if l.status.Round = most; least == 0 {
		l.status.Round = 0
		err = l.store(ctx)
	}
	return newest, err
}

// renew keeps both leases, and stops a pass whose user has been erased.
func (l *Link) renew(ctx context.Context) error {
	for side := range l.sides {
		if stored, _, err := l.hold(ctx, side, lease, nil); err != nil {
			return err
		} else if stored.Round == 0 {
			return errErased
		}
	}
	l.renewed = time.Now()
	return nil
}

// checkpoint stores how far the pass has come.
func (l *Link) checkpoint(ctx context.Context) error {
	if err := l.renew(ctx); err != nil {
		return err
	}
	return l.store(ctx)
}

func (l *Link) store(ctx context.Context) error {
	next := l.status
	if next.Round++; len(next.Refused) > maxRefused {
		next.After, next.Refused = nil, nil
	}
	if _, _, err := l.hold(ctx, 1, lease, &Status{Round: next.Round, Namespaces: next.Namespaces}); err != nil {
		return err
	}
	l.status.Round = next.Round
	_, _, err := l.hold(ctx, 0, lease, &next)
	return err
}

// report notes on the local server how a pass has ended, and changes nothing else there.
func (l *Link) report(ctx context.Context, outcome error) error {
	stored, _, err := l.hold(ctx, 0, lease, nil)
	if err != nil {
		return err
	}
	stored.Remote, stored.Namespaces = l.status.Remote, l.status.Namespaces
	if stored.Failures++; outcome == nil {
		stored.LastSuccess, stored.LastError, stored.Failures = time.Now().UTC().Truncate(time.Second), "", 0
	} else {
		stored.LastError = chat.Truncate(outcome.Error(), 500)
	}
	_, _, err = l.hold(ctx, 0, lease, &stored)
	return err
}

// Release lets go of the leases. One that it cannot reach runs out by itself.
func (l *Link) Release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	for side, held := range l.held {
		if held {
			_, _, _ = l.hold(ctx, side, 0, nil)
		}
	}
}

// Running is a link's status, and its runner if it has one.
type Running struct {
	Name   string `json:"name"`
	Holder string `json:"holder,omitzero"`
	Status
}

// Statuses returns the links that are run from a server.
func Statuses(ctx context.Context, local Side) (found []Running, err error) {
	links, err := local.ListSyncLinks(ctx)
	for _, link := range links.Data {
		r := Running{Name: link.Name, Holder: link.Holder}
		if err := json.Unmarshal(link.State, &r.Status); err != nil {
			return nil, fmt.Errorf("the link %q: %w", link.Name, err)
		}
		if r.Remote != "" {
			found = append(found, r)
		}
	}
	return found, local.Explain(err)
}
