package namespaces

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const kindDaily = "daily"

// Day is a date that has notes.
type Day = repository.Day

func checkDate(date string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return chat.Invalid("date", "%q is not a date; write one like 2026-01-31", chat.Excerpt(date))
	}
	return nil
}

// DateOf returns the date in the key of a note of the daily log.
func DateOf(key string) (date string, isNote bool) {
	parts := strings.SplitN(key, "/", 3)
	if len(parts) < 3 || parts[0] != kindDaily || checkDate(parts[1]) != nil {
		return "", false
	}
	return parts[1], true
}

// AddNote adds an entry to the daily log, under a date or under today's in UTC.
func (s *Service) AddNote(ctx context.Context, scope chat.Scope, namespace, date string, draft Draft) (chat.Entry, error) {
	date = cmp.Or(date, s.store.Now().Std().UTC().Format(time.DateOnly))
	if err := checkDate(date); err != nil {
		return chat.Entry{}, err
	}
	draft.Kind = chat.Some(cmp.Or(draft.Kind.Value, kindDaily))
	saved, err := s.Put(ctx, scope, chat.EntryRef{Namespace: namespace, Key: kindDaily + "/" + date + "/" + chat.NewID("note")}, draft, chat.Precondition{})
	return saved.Value, err
}

// Days returns a page of the dates that have notes, newest first.
func (s *Service) Days(ctx context.Context, scope chat.Scope, namespace string, paging chat.Paging) (page chat.Page[Day], err error) {
	const list = "days"
	before := ":"
	if err := paging.Position(list, &before); err != nil || chat.CheckLabel("", before) != nil {
		return page, cmp.Or(err, chat.BadCursor())
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[Day], error) {
		n, err := orUnused(tx.Namespace(ctx, namespace))
		if err != nil {
			return page, err
		}
		days, err := tx.Days(ctx, n.Row, before, paging.Limit+1)
		return chat.PageOf(list, days, paging.Limit, func(d Day) any { return d.Date }), err
	})
}

// Notes returns a page of a date's notes, oldest first.
func (s *Service) Notes(ctx context.Context, scope chat.Scope, namespace, date string, paging chat.Paging) (page chat.Page[chat.Entry], err error) {
	const list = "notes"
	var after int64
	if err := cmp.Or(checkDate(date), paging.Position(list, &after)); err != nil {
		return page, err
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Entry], error) {
		n, err := orUnused(tx.Namespace(ctx, namespace))
		if err != nil {
			return page, err
		}
		notes, err := tx.Notes(ctx, n.Row, date, after, paging.Limit+1)
		return chat.PageOf(list, notes, paging.Limit, func(e chat.Entry) any { return e.Ref.Row() }), err
	})
}
