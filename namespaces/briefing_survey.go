package namespaces

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// The most that a briefing shows of each thing.
const (
	briefedOwn, briefedReady, briefedBlocked = 5, 8, 5
	briefedStanding, briefedEpisodes         = 200, 5
	briefedRecent                            = 20
	leastConfidence                          = 0.4
)

// surveyor reads what a briefing may show. It keeps its first error, and then finds nothing.
type surveyor struct {
	tx *repository.Tx
	// line is those of the namespace and its parents that exist, the deepest first.
	line []chat.Namespace
	err  error
}

func withParents(namespace string) []string {
	ids := []string{namespace}
	for at := strings.LastIndex(namespace, "."); at > 0; at = strings.LastIndex(namespace[:at], ".") {
		ids = append(ids, namespace[:at])
	}
	return ids
}

// survey returns a briefing's sections in order of their right to its budget.
func survey(ctx context.Context, tx *repository.Tx, namespace, actor string) ([]section, error) {
	s := surveyor{tx: tx}
	s.line, s.err = tx.NamespacesNamed(ctx, withParents(namespace))
	own := s.tasks(ctx, briefedOwn, true, chat.TaskFilter{Status: chat.TaskInProgress, Assignee: actor})
	ready := s.tasks(ctx, briefedReady, false, chat.TaskFilter{ReadyFor: actor})
	blocked := s.tasks(ctx, briefedBlocked, false, chat.TaskFilter{Status: chat.TaskBlocked}, chat.TaskFilter{Status: chat.TaskOpen, Waiting: true})
	pinned, insights := s.entries(ctx, repository.StandingPinned, briefedStanding), s.entries(ctx, repository.StandingInsight, briefedStanding)
	slices.SortStableFunc(pinned, func(a, b chat.Entry) int { return cmp.Compare(b.Importance, a.Importance) })
	insights = slices.DeleteFunc(insights, func(e chat.Entry) bool { return e.Confidence < leastConfidence })
	// Insights fade at one rate, so their order at any fixed time is their order at all times.
	slices.SortStableFunc(insights, func(a, b chat.Entry) int { return cmp.Compare(b.LastingTrust(), a.LastingTrust()) })
	w := wording{namespace}
	return []section{
		sectionOf("Your task", own, w.ownTask), sectionOf("Ready", ready, w.task), sectionOf("Blocked", blocked, w.task),
		sectionOf("Pinned", pinned, w.standing), sectionOf("Insights", insights, w.standing),
		sectionOf("Latest episodes", s.entries(ctx, repository.StandingEpisode, briefedEpisodes), w.dated),
		sectionOf("Recent entries", s.entries(ctx, repository.StandingOrdinary, briefedRecent), w.dated),
	}, s.err
}

func (s *surveyor) tasks(ctx context.Context, limit int, withComments bool, filters ...chat.TaskFilter) (found []chat.Task) {
	for _, n := range s.line {
		for i := 0; s.err == nil && i < len(filters); i++ {
			var page chat.Page[chat.Task]
			filters[i].Namespace = n.ID
			page, s.err = s.tx.Tasks(ctx, filters[i], chat.Paging{Limit: limit})
			found = append(found, page.Items...)
		}
	}
	slices.SortFunc(found, func(a, b chat.Task) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(b.UpdatedAt, a.UpdatedAt), cmp.Compare(b.Turn, a.Turn))
	})
	if found = found[:min(len(found), limit)]; s.err == nil {
		s.err = s.tx.DescribeTasks(ctx, found, withComments)
	}
	return found
}

// entries returns those that changed last, the latest first. Of two with one key, the deeper hides the other.
func (s *surveyor) entries(ctx context.Context, standing repository.Standing, limit int) (found []chat.Entry) {
	for depth, n := range s.line {
		if s.err != nil {
			return nil
		}
		var latest []chat.Entry
		if latest, s.err = s.tx.LatestEntries(ctx, n.Row, standing, limit); s.err == nil && depth > 0 && len(latest) > 0 {
			latest, s.err = s.unshadowed(ctx, latest, s.line[:depth])
		}
		found = append(found, latest...)
	}
	slices.SortFunc(found, func(a, b chat.Entry) int {
		return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), cmp.Compare(a.Ref, b.Ref))
	})
	return found[:min(len(found), limit)]
}

func (s *surveyor) unshadowed(ctx context.Context, entries []chat.Entry, deeper []chat.Namespace) ([]chat.Entry, error) {
	keys := make([]string, len(entries))
	for i := range entries {
		keys[i] = entries[i].Key
	}
	namesakes, err := s.tx.LiveEntriesKeyed(ctx, keys)
	return slices.DeleteFunc(entries, func(e chat.Entry) bool {
		return slices.ContainsFunc(deeper, func(n chat.Namespace) bool {
			return slices.Contains(namesakes, chat.EntryRef{Namespace: n.ID, Key: e.Key})
		})
	}), err
}
