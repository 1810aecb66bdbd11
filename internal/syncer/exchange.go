package syncer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hansard-db/hansard/client"
)

const (
	batchSize = 100
	// patience is how many exchanges in a row may change nothing before their records are given up.
	patience = 4
)

// errand is one record on its way between the servers.
type errand struct {
	// copy is the last that a server gave.
	copy client.SyncRecord
	// first and last are each side's digests.
	first, last [2]string
	ended       bool
}

// settle makes both servers' copies of some records equal.
func (p *pass) settle(ctx context.Context, records []client.SyncRecord) error {
	var errands []*errand
	for _, r := range records {
		if n := nameOf(r); !p.seen[n] {
			p.seen[n], errands = true, append(errands, &errand{copy: n.record()})
		}
	}
	for batch := range slices.Chunk(errands, batchSize) {
		if err := p.settleBatch(ctx, batch); err != nil {
			return err
		}
		for _, e := range batch {
			if p.Compared++; e.first[0] != e.last[0] {
				p.Received++
			}
			if e.first[1] != e.last[1] {
				p.Sent++
			}
			e.copy = client.SyncRecord{}
		}
	}
	return nil
}

// settleCycles tries again the tasks whose dependencies closed a cycle, now that the others have been merged.
// Only when none of them goes through is the cycle real, and one is forced.
func (p *pass) settleCycles(ctx context.Context) error {
	for before := 0; len(p.cyclic) > 0; {
		again := p.cyclic
		if p.forcing, before = len(again) == before, len(again); p.forcing {
			again, before = again[:1], 0
		}
		p.cyclic = slices.Clone(p.cyclic[len(again):])
		for _, r := range again {
			delete(p.seen, nameOf(r))
			p.status.Refused = slices.DeleteFunc(p.status.Refused, func(other client.SyncRecord) bool { return nameOf(other) == nameOf(r) })
		}
		if err := p.settle(ctx, again); err != nil {
			return err
		}
	}
	return nil
}

// settleBatch asks both sides for their copies, and then carries those that differ to and fro.
func (p *pass) settleBatch(ctx context.Context, batch []*errand) error {
	for step, idle := 0, 0; ; step++ {
		if batch = slices.DeleteFunc(slices.Clone(batch), func(e *errand) bool { return e.ended }); len(batch) == 0 {
			return nil
		}
		if idle == patience {
			for _, e := range batch {
				p.refuse(e, errors.New("the servers do not come to agree on it; upgrade both to the same release"))
			}
			return nil
		}
		moved, err := p.exchange(ctx, step%2, batch, step < 2)
		if err != nil {
			return err
		}
		if idle++; moved {
			idle = 0
		}
	}
}

// exchange sends one side the other's copies or, to open, only their names. It reports whether any copy has changed.
func (p *pass) exchange(ctx context.Context, side int, batch []*errand, opens bool) (moved bool, err error) {
	if time.Since(p.renewed) > renewAfter {
		if err := p.renew(ctx); err != nil {
			return false, err
		}
	}
	sent := make([]client.SyncRecord, len(batch))
	for i, e := range batch {
		if sent[i] = e.copy; opens {
			sent[i] = nameOf(e.copy).record()
		}
		sent[i].Force = p.forcing
	}
	replies, err := p.send(ctx, side, sent)
	if err != nil {
		return false, p.sides[side].Explain(err)
	}
	for i, e := range batch {
		if replies[i].Error != nil {
			p.refuse(e, p.sides[side].Explain(replies[i].Error))
			continue
		}
		moved = moved || replies[i].Digest != e.last[side]
		if e.copy, e.last[side] = replies[i], replies[i].Digest; opens {
			e.first[side] = e.last[side]
		}
		e.ended = e.last[0] == e.last[1]
	}
	return moved, nil
}

// send halves a batch that is too large for the server.
func (p *pass) send(ctx context.Context, side int, records []client.SyncRecord) ([]client.SyncRecord, error) {
	replies, err := p.sides[side].ExchangeSyncRecords(ctx, records)
	refused, _ := errors.AsType[*client.Error](err)
	switch tooLarge := refused != nil && refused.Status == 413; {
	case tooLarge && len(records) == 1:
		return []client.SyncRecord{{Error: refused}}, nil
	case tooLarge:
		if replies, err = p.send(ctx, side, records[:len(records)/2]); err != nil {
			return nil, err
		}
		rest, err := p.send(ctx, side, records[len(records)/2:])
		return append(replies, rest...), err
	case err == nil && len(replies) != len(records):
		return nil, fmt.Errorf("it answered %d records with %d", len(records), len(replies))
	}
	return replies, err
}

func (p *pass) refuse(e *errand, cause error) {
	e.ended, p.status.Refused = true, append(p.status.Refused, nameOf(e.copy).record())
	if errors.Is(cause, client.ErrConflict) && !p.forcing {
		p.cyclic = append(p.cyclic, nameOf(e.copy).record())
	} else if p.refusal == nil {
		p.refusal = fmt.Errorf("the %s %q in %q: %w", e.copy.Type, e.copy.Key, e.copy.Namespace, cause)
	}
}
