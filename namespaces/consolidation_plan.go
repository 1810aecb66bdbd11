package namespaces

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

const (
	promoteAfter, archiveAfter = 7 * chat.Day, 30 * chat.Day
	promoteScore               = 0.45
	// One run promotes, merges and archives this many at most.
	maxPromoted, maxMerged, maxArchived = 20, 500, 1000
	// maxMergeBytes leaves documents alone, whose layout may matter.
	maxMergeBytes = 1000
	scanStep      = 500
)

// The actions of a run.
const (
	actionPromote = "promote"
	actionMerge   = "merge"
	actionArchive = "archive"
)

// Action is one thing that a run does to an entry.
type Action struct {
	Action string  `json:"action"`
	Key    string  `json:"key"`
	Score  float64 `json:"score,omitzero"`
	// Into is the key of the entry that a merge keeps.
	Into string `json:"into,omitzero"`

	entry, into seen
}

// seen is an entry as the plan saw it.
type seen struct {
	Ref     chat.Ref
	key     string
	version int64
	// sense is equal for entries that may be merged.
	sense int64
}

func seenOf(e *chat.Entry) seen { return seen{Ref: e.Ref, key: e.Key, version: e.Version} }

// worth weighs how often an episode or a note was recalled, how well it answered, how lately, and how new it is.
func worth(e *chat.Entry, age chat.Duration, now chat.Time) float64 {
	if e.AccessCount == 0 {
		return 0
	}
	halved := func(elapsed, halfLife chat.Duration) float64 {
		return math.Exp2(-float64(max(elapsed, 0)) / float64(halfLife))
	}
	frequency := min(1, math.Log1p(float64(e.AccessCount))/math.Log1p(10))
	sum := 0.30*frequency + 0.35*e.Relevance/float64(e.AccessCount) + 0.20*halved(chat.Duration(now-e.RecalledAt), 14*chat.Day) + 0.15*halved(age, 30*chat.Day)
	return math.Round(sum*1000) / 1000
}

func ageOf(e *chat.Entry, now chat.Time) chat.Duration {
	if date, ok := DateOf(e.Key); ok {
		day, _ := time.Parse(time.DateOnly, date)
		return chat.Duration(now - chat.TimeOf(day))
	}
	return chat.Duration(now - e.CreatedAt)
}

// mayMerge leaves alone whatever a program may look up by its key, and what carries more than its text.
func mayMerge(e *chat.Entry) bool {
	return strings.HasPrefix(e.Key, generatedKey+"_") && !e.Pinned && !e.Quotes && e.TTL == 0 && e.ContentType != "json" && e.Size() <= maxMergeBytes && e.Title == "" && len(e.Metadata) <= len("{}")
}

// plan reads the namespace in short transactions.
func (c *consolidator) plan(ctx context.Context) (planned []Action, mergedThrough int64, err error) {
	var promotions, archivals []Action
	var lasting []seen
	now := c.store.Now()
	for after, more := int64(0), true; more; {
		entries, err := repository.Read(ctx, c.store, c.scope, func(tx *repository.Tx) ([]chat.Entry, error) {
			return tx.Neighbours(ctx, c.namespace.Row, after, true, scanStep)
		})
		if err != nil {
			return nil, 0, err
		}
		for _, e := range entries {
			passing, age := e.Kind == chat.KindEpisode || e.Kind == kindDaily, ageOf(&e, now)
			if after = e.Ref.Row(); passing && age > promoteAfter && worth(&e, age, now) >= promoteScore && facts.Objection(e.Text()) == "" {
				promotions = append(promotions, Action{Action: actionPromote, Key: e.Key, Score: worth(&e, age, now), entry: seenOf(&e)})
			} else if e.Kind == kindDaily && age > archiveAfter && !e.Pinned {
				archivals = append(archivals, Action{Action: actionArchive, Key: e.Key, entry: seenOf(&e)})
			} else if s := seenOf(&e); !passing && mayMerge(&e) {
				s.sense = senseOf(&e)
				lasting = append(lasting, s)
			}
		}
		more = len(entries) == scanStep
	}
	slices.SortStableFunc(promotions, func(a, b Action) int { return cmp.Compare(b.Score, a.Score) })
	merges, mergedThrough := planMerges(lasting, c.schedule.MergedThrough)
	c.Unfinished = len(promotions) > maxPromoted || len(merges) == maxMerged || len(archivals) > maxArchived
	return slices.Concat(promotions[:min(len(promotions), maxPromoted)], merges, archivals[:min(len(archivals), maxArchived)]), mergedThrough, nil
}

// senseOf is equal for entries that are filed alike and have the same words in the same order, but for case, pauses
// and a few fillers. Any other word or ending may change the meaning: "rarely", "Alice's", "liked".
func senseOf(e *chat.Entry) int64 {
	parts := []string{e.Subject, e.Kind, e.Attribute, e.Category, asSet(e.Tags), asSet(e.Related)}
	for word := range strings.FieldsSeq(gist(e.Content)) {
		if word = cmp.Or(strings.TrimRight(word, ",;"), word); word != "the" && word != "really" && word != "also" {
			parts = append(parts, word)
		}
	}
	return chat.TextDigest(parts...)
}

func asSet(labels []string) string { return strings.Join(slices.Sorted(slices.Values(labels)), "\n") }

// planMerges merges each entry after a row into the first that has its sense.
func planMerges(entries []seen, after int64) (merges []Action, through int64) {
	first := map[int64]seen{}
	through = after
	for i := 0; i < len(entries) && len(merges) < maxMerged; i++ {
		e := entries[i]
		if kept, ok := first[e.sense]; !ok {
			first[e.sense] = e
		} else if e.Ref.Row() > after {
			merges = append(merges, Action{Action: actionMerge, Key: e.key, Into: kept.key, entry: e, into: kept})
		}
		through = max(through, e.Ref.Row())
	}
	return merges, through
}

func (c *consolidator) count(a Action) {
	c.Actions = append(c.Actions, a)
	*map[string]*int64{actionPromote: &c.Promoted, actionMerge: &c.Merged, actionArchive: &c.Archived}[a.Action]++
}

// unchanged returns an entry if it is live, and still as the plan saw it.
func unchanged(ctx context.Context, tx *repository.Tx, s seen) (entry *chat.Entry, err error) {
	found, err := tx.EntriesAt(ctx, []chat.Ref{s.Ref})
	if err != nil || len(found) == 0 || found[0].Version != s.version || found[0].Status != chat.EntryActive {
		return nil, err
	}
	return &found[0], nil
}

func (c *consolidator) apply(ctx context.Context, tx *repository.Tx, a Action) error {
	entry, err := unchanged(ctx, tx, a.entry)
	if entry == nil {
		return err
	}
	switch a.Action {
	case actionPromote:
		err = c.promote(ctx, tx, entry)
	case actionArchive:
		_, err = retire(ctx, tx, *entry, chat.OpArchive, "it is a daily note from more than 30 days ago, and was archived")
	default:
		var kept *chat.Entry
		if kept, err = unchanged(ctx, tx, a.into); kept == nil {
			return err
		}
		err = merge(ctx, tx, entry, kept)
	}
	c.count(a)
	return err
}

// promote makes an entry lasting where it stands, so that it keeps its sources and its history.
func (c *consolidator) promote(ctx context.Context, tx *repository.Tx, entry *chat.Entry) error {
	promotion := change{tx: tx, namespace: c.namespace, body: entry.EntryBody, withheld: entry.Withheld}
	promotion.standOn(entry)
	promotion.body.Kind, promotion.body.TTL, promotion.body.Importance = "summary", 0, max(entry.Importance, requestedImportance)
	_, err := promotion.decided(ctx, *entry, chat.VerdictUpdate, "it has been recalled often and well, and was promoted to a lasting entry")
	return err
}

// merge deletes a near-duplicate. The other gains its sources, and so lasts as long as either would have.
func merge(ctx context.Context, tx *repository.Tx, lost, kept *chat.Entry) error {
	if _, err := retire(ctx, tx, *lost, chat.OpDelete, "it was merged into an entry that says nearly the same"); err != nil {
		return err
	}
	countDuplicate(tx, kept)
	gain := change{tx: tx}
	gain.standOn(lost)
	_, err := gain.restate(ctx, *kept)
	return err
}
