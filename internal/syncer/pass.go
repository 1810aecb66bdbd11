package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/chat"
)

// Result is what a pass did. It counts entries and tasks.
type Result struct {
	Compared int `json:"compared"`
	// Sent have changed on the remote server, and Received on the local one.
	Sent     int `json:"sent"`
	Received int `json:"received"`
	// Full says that it compared everything, and not only what the feeds named.
	Full bool `json:"full"`
}

type pass struct {
	*Link
	Result
	// seen spares a pass the same record twice. Whatever changes it again has a later event.
	seen    map[name]bool
	refusal error
	// cyclic are the tasks that wait for settleCycles.
	cyclic  []client.SyncRecord
	forcing bool
}

type name struct{ kind, namespace, key string }

func nameOf(r client.SyncRecord) name { return name{r.Type, r.Namespace, r.Key} }

func (n name) record() client.SyncRecord {
	return client.SyncRecord{Type: n.kind, Namespace: n.namespace, Key: n.key}
}

// Pass makes the two servers equal, but for what changes while it runs.
func (l *Link) Pass(ctx context.Context, full bool) (Result, error) {
	p := &pass{Link: l, seen: map[name]bool{}}
	newest, err := l.begin(ctx, full)
	if err == nil {
		err = p.run(ctx, newest)
	}
	if err == nil && p.refusal != nil {
		err = fmt.Errorf("%d could not be synced, and will be tried again; the first: %w", len(l.status.Refused), p.refusal)
	}
	if l.held[0] && ctx.Err() == nil {
		err = cmp.Or(err, l.report(ctx, err))
	}
	return p.Result, err
}

func (p *pass) run(ctx context.Context, newest []int64) error {
	again := p.status.Refused
	if p.status.Refused = nil; len(again) == 0 && slices.Equal(p.status.After, newest) {
		return nil
	}
	err := p.settle(ctx, again)
	for side := 0; err == nil && p.status.After != nil && side < len(p.sides); side++ {
		if err = p.follow(ctx, side, newest[side]); errors.Is(err, errGap) {
			p.status.After, err = nil, nil
		}
	}
	if p.Full = p.status.After == nil; err == nil && p.Full {
		err = p.compareAll(ctx)
	}
	if err == nil {
		err = p.settleCycles(ctx)
	}
	if err != nil {
		return err
	}
	p.status.After = newest
	return p.checkpoint(ctx)
}

var errGap = errors.New("the feed has a gap")

// follow settles what one side's events name, up to one of them.
func (p *pass) follow(ctx context.Context, side int, through int64) error {
	for after := &p.status.After[side]; *after < through; {
		page, err := p.sides[side].ListEvents(client.ListEventsOptions{After: client.Set(*after), PageSize: chat.MaxPageSize}).Page(ctx, "")
		if errors.Is(err, client.ErrGone) || (err == nil && len(page.Data) == 0) {
			return errGap
		} else if err != nil {
			return p.sides[side].Explain(err)
		}
		events := slices.DeleteFunc(page.Data, func(e client.Event) bool { return e.Seq > through })
		if len(events) == 0 || events[0].Seq != *after+1 {
			return errErased // Nothing else leaves a gap without saying so.
		}
		if err := p.settle(ctx, p.named(events)); err != nil {
			return err
		}
		if *after = events[len(events)-1].Seq; *after < through {
			if err := p.checkpoint(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pass) named(events []client.Event) (records []client.SyncRecord) {
	for _, e := range events {
		switch chosen := slices.ContainsFunc(p.status.Namespaces, func(n string) bool { return chat.InNamespace(e.Namespace, n) }); {
		case chosen && e.TaskID != "":
			records = append(records, name{"task", e.Namespace, e.TaskID}.record())
		case chosen && e.Key != "":
			records = append(records, name{"entry", e.Namespace, e.Key}.record())
		}
	}
	return records
}

func (p *pass) compareAll(ctx context.Context) error {
	for _, side := range p.sides {
		for _, namespace := range p.status.Namespaces {
			list := side.ListSyncRecords(namespace, client.ListOptions{PageSize: chat.MaxPageSize})
			for cursor, more := "", true; more; more = cursor != "" {
				page, err := list.Page(ctx, cursor)
				if err != nil {
					return side.Explain(err)
				}
				if err := p.settle(ctx, page.Data); err != nil {
					return err
				}
				cursor = page.NextCursor
			}
		}
	}
	return nil
}
