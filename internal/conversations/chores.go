package conversations

import (
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

const (
	// TitleReach is how many of a conversation's first messages a title may come from.
	TitleReach = 12
	// EpisodeMessages is the least that a conversation must have to leave an episode.
	EpisodeMessages = 4
)

// Chore is what a conversation needs written, and the messages to write it from.
type Chore struct {
	chat.Conversation
	// Opening is set if it needs a title, Unsummarised if a summary, and Sitting if an episode.
	Opening      []chat.Message
	Unsummarised Stretch
	Sitting      []chat.Message

	// These are for the summariser to fill in.
	NewTitle NewTitle
	Summary  repository.Summary
	Episode  string
	// Quoted are the messages that the episode may repeat.
	Quoted []chat.Message

	sitting  repository.Sitting
	rewrites int64
	// closes is the last seq of a sitting that is over.
	closes int64
}

// NewTitle is a generated title.
type NewTitle struct {
	Text          string
	From          chat.Ref
	Final, Quotes bool
}

// NeedsTitle reports whether a conversation's title is the workers' to give: not final, and no caller's.
func NeedsTitle(c *chat.Conversation) bool {
	return !c.TitleFinal && (c.Title == "" || c.TitleFrom > 0)
}

// Chores returns those of up to limit conversations that are due. A summary is due after every so many messages.
func (s *Service) Chores(ctx context.Context, scope chat.Scope, limit, summaryEvery int) ([]*Chore, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chores []*Chore, err error) {
		due, err := tx.DueSittings(ctx, limit)
		if err != nil || len(due) == 0 {
			return nil, err
		}
		switches, err := tx.Switches(ctx)
		for i := 0; err == nil && i < len(due); i++ {
			chores = append(chores, &Chore{sitting: due[i]})
			err = s.readChore(ctx, tx, chores[i], switches, summaryEvery)
		}
		return chores, err
	})
}

func (s *Service) readChore(ctx context.Context, tx *repository.Tx, c *Chore, switches repository.Switches, summaryEvery int) error {
	found, err := tx.ConversationsAt(ctx, []chat.Ref{c.sitting.Conversation})
	if c.sitting.DueAt = 0; err != nil || len(found) == 0 {
		return err
	}
	t := &tree{Conversation: found[0], tx: tx}
	if c.Conversation = found[0]; switches.Titles && NeedsTitle(&c.Conversation) {
		first, err := t.collect(ctx, place{Forward: true}, collector{limit: TitleReach, maxBytes: stretchBytes})
		if err != nil {
			return err
		}
		if c.Opening, err = unforgotten(ctx, tx, first.messages); err != nil {
			return err
		}
	}
	if c.rewrites, err = tx.Rewrites(ctx, t.Ref); err != nil {
		return err
	}
	if c.Unsummarised, err = t.unsummarised(ctx, summaryEvery); err != nil {
		return err
	}
	if err := s.readSitting(ctx, t, c, switches.Extracts() && t.Extract); len(c.Unsummarised.Messages) == 0 || err != nil {
		return err
	}
	c.sitting.DueAt = tx.Now() // There may be more to summarise.
	return nil
}

// readSitting sees whether a sitting has been ended, or has been idle for long enough, and else when it will have been.
func (s *Service) readSitting(ctx context.Context, t *tree, c *Chore, learns bool) (err error) {
	idleAt, told := t.LastMessageAt.Add(s.limits.IdleAfter), c.sitting.Told
	if t.Leaf.Seq() > max(told, c.sitting.Ended) && t.MessageCount >= EpisodeMessages {
		c.sitting.DueAt = max(idleAt, 1)
	}
	switch {
	case c.sitting.Ended > told:
		c.closes = c.sitting.Ended
	case c.sitting.DueAt.Passed(t.tx.Now()):
		c.closes, c.sitting.DueAt = t.Leaf.Seq(), 0
	}
	if c.closes == 0 || !learns || t.MessageCount < EpisodeMessages {
		return nil
	}
	if c.Sitting, err = t.lastOf(ctx, t.activeBranch(), chat.Span{First: t.Ref.At(told + 1), Last: t.Ref.At(c.closes)}); err != nil {
		return err
	}
	// Going on with an imported conversation is no leave to learn from it.
	isImported := func(m chat.Message) bool { return m.Digest == chat.ImportedDigest }
	if live := slices.DeleteFunc(slices.Clone(c.Sitting), isImported); len(live) > 0 {
		c.Sitting = live
	}
	c.Sitting, err = unforgotten(ctx, t.tx, c.Sitting)
	return err
}

// unforgotten leaves out the messages that tell what has been forgotten.
func unforgotten(ctx context.Context, tx *repository.Tx, messages []chat.Message) ([]chat.Message, error) {
	forgotten, err := tx.Forgotten(ctx, refsOf(messages))
	return Without(messages, func(m *chat.Message) bool { return forgotten[m.Ref] != nil }), err
}

// isStale reports whether what a chore was written from has since been changed, forgotten, or left on another branch.
func (c *Chore) isStale(ctx context.Context, tx *repository.Tx) (bool, error) {
	if rewrites, err := tx.Rewrites(ctx, c.Ref); err != nil || rewrites != c.rewrites {
		return true, err
	}
	if forgotten, err := tx.Forgotten(ctx, refsOf(slices.Concat(c.Opening, c.Sitting))); err != nil || len(forgotten) > 0 {
		return true, err
	}
	off, err := tx.OffBranch(ctx, refsOf(c.Quoted))
	return len(off) > 0, err
}

func refsOf(messages []chat.Message) []chat.Ref {
	refs := make([]chat.Ref, len(messages))
	for i := range messages {
		refs[i] = messages[i].Ref
	}
	return refs
}

// Complete stores what was written for some chores. One whose messages have changed meanwhile stays due.
func (s *Service) Complete(ctx context.Context, scope chat.Scope, chores []*Chore) error {
	return s.store.Update(ctx, scope, func(tx *repository.Tx) (err error) {
		for i := 0; err == nil && i < len(chores); i++ {
			err = s.complete(ctx, tx, chores[i])
		}
		return err
	})
}

func (s *Service) complete(ctx context.Context, tx *repository.Tx, c *Chore) error {
	found, err := tx.ConversationsAt(ctx, []chat.Ref{c.sitting.Conversation})
	if err != nil || len(found) == 0 || c.Ref == 0 {
		return cmp.Or(err, tx.SaveSitting(ctx, c.sitting))
	}
	if stale, err := c.isStale(ctx, tx); err != nil || stale {
		return err
	}
	if err := storeTitle(ctx, tx, &found[0], c.NewTitle); err != nil {
		return err
	}
	if c.Summary.Through != 0 {
		if err := tx.InsertSummary(ctx, c.Summary); err != nil {
			return err
		}
	}
	if c.closes > 0 {
		if err := s.storeEpisode(ctx, tx, c); err != nil {
			return err
		}
	}
	return tx.SaveSitting(ctx, c.sitting)
}

func storeTitle(ctx context.Context, tx *repository.Tx, c *chat.Conversation, title NewTitle) error {
	if title.Text == "" || !NeedsTitle(c) || (c.Title == title.Text && !title.Final) {
		return nil
	}
	c.Title, c.TitleFinal, c.TitleFrom, c.TitleQuotes = title.Text, title.Final, title.From.Seq(), title.Quotes
	return saveChanged(ctx, tx, c)
}

func (s *Service) storeEpisode(ctx context.Context, tx *repository.Tx, c *Chore) error {
	current, err := tx.Sitting(ctx, c.Ref)
	told := c.sitting.Told
	if c.sitting.Told = c.closes; err != nil || current.Told != told || c.Episode == "" {
		return err // If it has moved, another worker or the caller has told this sitting.
	}
	if c.sitting.Ended <= told {
		if err := namespaces.CountEnded(ctx, tx, c.Namespace); err != nil {
			return err
		}
	}
	return s.memory.ProposeEpisode(ctx, tx, episodeAt(&c.Conversation, c.closes), c.Episode, sourcesOf(c.ID, c.Quoted), slices.ContainsFunc(refsOf(c.Quoted), c.Withholds))
}
