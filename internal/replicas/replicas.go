// Package replicas is a server's side of a sync: it merges another server's
// copies of entries and tasks, and keeps the links that runners work from.
package replicas

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// replyBytes is how much content one reply takes before it leaves the rest for the next.
const replyBytes = 2 << 20

// Service merges.
type Service struct {
	store  *repository.Store
	memory *namespaces.Service
	tasks  *tasks.Service
	limits chat.Limits
}

// New returns the service.
func New(store *repository.Store, memory *namespaces.Service, work *tasks.Service, limits chat.Limits) *Service {
	return &Service{store: store, memory: memory, tasks: work, limits: limits}
}

// Record names an entry or a task. From an exchange, it also has one server's copy.
type Record struct {
	Type      string `json:"type"`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	// Digest is equal for equal copies.
	Digest string    `json:"digest,omitzero"`
	State  chat.JSON `json:"state,omitzero"`
	// Force drops a dependency that would close a cycle.
	Force bool `json:"force,omitzero"`
	// Error says why this server could not take the other's copy.
	Error *chat.Error `json:"error,omitzero"`
}

var recordTypes = []struct {
	name string
	kind chat.Kind
}{{"entry", chat.KindEntry}, {"task", chat.KindTask}}

// Records returns a page of the names of the entries and tasks in a namespace and below it.
func (s *Service) Records(ctx context.Context, scope chat.Scope, namespace string, paging chat.Paging) (page chat.Page[Record], err error) {
	const list = "records"
	var at [3]string
	if err := paging.Position(list, &at); err != nil {
		return page, err
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[Record], error) {
		var records []Record
		for _, t := range recordTypes {
			var after chat.EntryRef
			if t.name == at[0] {
				after = chat.EntryRef{Namespace: at[1], Key: at[2]}
			} else if t.name < at[0] {
				continue
			}
			names, err := tx.NamesAfter(ctx, t.kind, namespace, after, paging.Limit+1-len(records))
			if err != nil {
				return page, err
			}
			for _, name := range names {
				records = append(records, Record{Type: t.name, Namespace: name.Namespace, Key: name.Key})
			}
		}
		return chat.PageOf(list, records, paging.Limit, func(r Record) any { return [3]string{r.Type, r.Namespace, r.Key} }), nil
	})
}

// Exchange merges each record's copy, if it has one, and answers with this server's. Each is its own transaction,
// and merging a copy again changes nothing.
func (s *Service) Exchange(ctx context.Context, scope chat.Scope, records []Record) ([]Record, error) {
	err := s.limits.CheckBatch("records", len(records))
	for i := 0; err == nil && i < len(records); i++ {
		err = chat.Within(fmt.Sprintf("records[%d]", i), records[i].check())
	}
	scope.Origin, scope.Actor, scope.Retry = chat.OriginSync, "sync", nil
	room := int64(replyBytes)
	for i := 0; err == nil && i < len(records); i++ {
		r := &records[i]
		if r.Type == "entry" {
			err = exchange(ctx, s.store, scope, s.memory, r, &room)
		} else {
			err = exchange(ctx, s.store, scope, s.tasks, r, &room)
		}
		if known, ok := errors.AsType[*chat.Error](err); ok && known.Code != chat.CodeUnavailable {
			r.Digest, r.State, r.Error, err = "", nil, known, nil
		}
	}
	return records, err
}

func (r *Record) check() error {
	if r.Type != "entry" && r.Type != "task" {
		return chat.Invalid("type", "%q is not a type; use entry or task", chat.Excerpt(r.Type))
	}
	return cmp.Or(chat.CheckNamespace("namespace", r.Namespace), chat.CheckID("key", r.Key))
}

type replica interface {
	comparable
	Summary() any
}

// keeper is the service that keeps one type of record.
type keeper[R replica] interface {
	Replica(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs R, room *int64) (R, error)
	Merge(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs R, force bool) error
}

func exchange[R replica](ctx context.Context, store *repository.Store, scope chat.Scope, k keeper[R], r *Record, room *int64) error {
	var theirs, none R
	if !chat.IsNull(r.State) && json.Unmarshal(r.State, &theirs) != nil {
		return chat.Invalid("state", "cannot be read; pass on what a server gave, unchanged")
	}
	ref := chat.EntryRef{Namespace: r.Namespace, Key: r.Key}
	read := func(theirs R) (R, error) {
		return repository.Read(ctx, store, scope, func(tx *repository.Tx) (R, error) { return k.Replica(ctx, tx, ref, theirs, room) })
	}
	own, err := read(none)
	if err == nil && theirs != none && digestOf(own) != digestOf(theirs) {
		if err = store.Update(ctx, scope, func(tx *repository.Tx) error { return k.Merge(ctx, tx, ref, theirs, r.Force) }); err == nil {
			own, err = read(theirs)
		}
	}
	if err == nil {
		r.Digest, r.Error = digestOf(own), nil
		r.State, err = json.Marshal(own)
	}
	return err
}

func digestOf[R replica](r R) string {
	summary, _ := json.Marshal(r.Summary(), json.Deterministic(true)) // It holds numbers, times and stamps.
	return base64.RawURLEncoding.EncodeToString(chat.Digest(summary)[:18])
}
