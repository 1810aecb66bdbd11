package curator

import (
	"context"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// One step of the extractor reads this many events or bytes, and stores about this many facts.
const (
	stepEvents = 1024
	stepBytes  = 8 << 20
	stepFacts  = 30
)

// vagueWords is the most telling words in a vague request to forget, such as "forget the tests".
const vagueWords = 2

// item is a message to learn from.
type item struct {
	namespaces.Teaching
	// seq is that of its event, and 0 for one that was passed over and is back on the active branch.
	seq  int64
	text string
	// learns is false if it has only been edited, and nothing new may come of it.
	learns bool
	// forModel says that it may be sent to the model, and offBranch that it must wait.
	forModel, offBranch bool
}

// reading is one step of the extractor, from one snapshot.
type reading struct {
	user     repository.UserID
	from, to int64
	last     int64
	events   []chat.Event
	switches repository.Switches
	homes    map[chat.Ref]*chat.Conversation
	items    []*item
}

func teaches(e *chat.Event) bool {
	return e.Type == chat.MessageCompleted && e.Role == chat.RoleUser && !e.Private && (e.Origin == chat.OriginLive || e.Origin == chat.OriginImportToLearn)
}

// concerns reports whether an event is one that the curator reads. Its own changes are not, nor are plain imports.
func concerns(e *chat.Event) bool {
	return e.Ref > 0 && e.Origin != chat.OriginImport && e.Actor != chat.WorkerSummariser && e.Type != chat.StateUpdated
}

func (s *Service) read(ctx context.Context, tx *repository.Tx) (r *reading, err error) {
	r = &reading{user: tx.User(), last: tx.LastEvent(), homes: map[chat.Ref]*chat.Conversation{}}
	if r.from, err = tx.Cursor(ctx, chat.WorkerExtractor); err != nil || r.from == r.last {
		r.to = r.from
		return r, err
	}
	if r.events, err = tx.Events(ctx, r.from, stepEvents); err != nil {
		return r, err
	}
	var touched []chat.Ref
	size := int64(0)
	for i := 0; i < len(r.events) && size < stepBytes; i++ {
		e := &r.events[i]
		if r.to = e.Seq; concerns(e) {
			touched = append(touched, e.Ref)
		}
		if teaches(e) || e.Reworded {
			size += e.Size
		}
	}
	if len(touched) == 0 {
		return r, nil
	}
	if r.switches, err = tx.Switches(ctx); err != nil {
		return r, err
	}
	homes, err := tx.ConversationsAt(ctx, touched)
	for i := range homes {
		r.homes[homes[i].Ref] = &homes[i]
	}
	if err == nil {
		err = r.findItems(ctx, tx)
	}
	if err == nil {
		err = r.load(ctx, tx, s.model != nil)
	}
	return r, err
}

func mayHaveBranches(c *chat.Conversation) bool { return c.Branched || c.Leaf != c.Last }

// findItems takes the messages that are back on an active branch or, without any, those of the events.
func (r *reading) findItems(ctx context.Context, tx *repository.Tx) error {
	for _, ref := range slices.Sorted(maps.Keys(r.homes)) {
		returned, err := tx.Returned(ctx, ref, stepFacts)
		for _, message := range returned {
			r.items = append(r.items, &item{Teaching: namespaces.Teaching{Source: chat.Source{Ref: message}, SaidAt: 1}, learns: true})
		}
		if err != nil || len(r.items) > 0 {
			r.to = r.from
			return err
		}
	}
	for i := 0; i < len(r.events) && r.events[i].Seq <= r.to; i++ {
		if e := &r.events[i]; (teaches(e) || e.Reworded) && r.homes[e.Ref.At(0)] != nil {
			it := &item{Teaching: namespaces.Teaching{Source: chat.Source{Ref: e.Ref}, Reworded: e.Reworded}, seq: e.Seq, learns: !e.Private}
			if it.forModel = e.Origin == chat.OriginImportToLearn; e.Reworded || it.forModel {
				it.SaidAt = 1
			}
			r.items = append(r.items, it)
		}
	}
	return nil
}

// load gives the items their messages and what the rules make of them, and drops those that have nothing to teach.
func (r *reading) load(ctx context.Context, tx *repository.Tx, withModel bool) error {
	if len(r.items) == 0 {
		return nil
	}
	var refs, branched []chat.Ref
	for _, it := range r.items {
		if refs = append(refs, it.Source.Ref); mayHaveBranches(r.homes[it.Source.Ref.At(0)]) {
			branched = append(branched, it.Source.Ref)
		}
	}
	messages := map[chat.Ref]chat.Message{}
	err := tx.ScanMessages(ctx, repository.MessageScan{Refs: refs, Limit: len(refs)}, func(m chat.Message) bool { messages[m.Ref] = m; return true })
	if err != nil {
		return err
	}
	off, err := tx.OffBranch(ctx, branched)
	r.items = slices.DeleteFunc(r.items, func(it *item) bool {
		m, exists := messages[it.Source.Ref]
		if exists {
			it.offBranch = slices.Contains(off, m.Ref)
			it.fill(&m, r.homes[m.Ref.At(0)], r.switches.Extracts(), withModel)
		}
		return !exists || (len(it.Lessons) == 0 && !it.forModel && !it.Reworded && it.seq != 0)
	})
	return err
}

func (it *item) fill(m *chat.Message, home *chat.Conversation, extracts, withModel bool) {
	it.Source.ConversationID, it.Source.MessageID, it.Namespace, it.Withheld = home.ID, m.ID, home.Namespace, home.Withholds(m.Ref)
	if it.text, it.Author = m.Body.Text(), m.Body.Author(); it.SaidAt != 0 {
		it.SaidAt = m.CreatedAt
	}
	it.learns = it.learns && extracts && home.Extract && m.Body.Role() == chat.RoleUser && !m.Body.IsStreaming()
	it.forModel = it.learns && withModel && (it.forModel || !it.Withheld) && len(facts.Topics(chat.Truncate(it.text, 200))) > 0
	if !it.learns {
		return
	}
	for _, fact := range facts.In(it.text) {
		if fact.Forget && fact.Content == "" && len(it.Lessons) > 0 {
			it.Lessons = it.Lessons[:len(it.Lessons)-1] // It takes back the sentence before.
		} else {
			it.Lessons = append(it.Lessons, namespaces.Lesson{Fact: fact, Vague: fact.Forget && len(facts.Topics(fact.Content)) <= vagueWords})
		}
	}
}

func (it *item) forgets() bool {
	return slices.ContainsFunc(it.Lessons, func(l namespaces.Lesson) bool { return l.Forget })
}

// bound ends the step where one commit or one prompt is full. A request to forget starts a step, so that it sees all before it.
func (r *reading) bound() {
	lessons, prompted, bytes := 0, 0, 0
	var conversation chat.Ref
	for i, it := range r.items {
		asks := it.forModel && !it.offBranch
		promptIsFull := prompted > 0 && (prompted == promptMessages || bytes > promptBytes || it.Source.Ref.At(0) != conversation)
		if i > 0 && (lessons >= stepFacts || it.forgets() || (asks && promptIsFull)) {
			if r.items = r.items[:i]; it.seq != 0 {
				r.to = it.seq - 1
			}
			return
		}
		if lessons += 1 + len(it.Lessons); asks {
			prompted, bytes, conversation = prompted+1, bytes+min(len(it.text), promptMessageBytes), it.Source.Ref.At(0)
		}
	}
}

// call is what a step's events mean for the summariser's work on a conversation.
type call struct {
	now, whenIdle bool
	// private is the last seq that was said while extraction was off.
	private int64
}

func (r *reading) calls(summaryEvery int64) map[chat.Ref]call {
	calls := map[chat.Ref]call{}
	for i := 0; i < len(r.events) && r.events[i].Seq <= r.to; i++ {
		e := &r.events[i]
		home := r.homes[e.Ref.At(0)]
		if !concerns(e) || home == nil {
			continue
		}
		c, untitled := calls[home.Ref], r.switches.Titles && conversations.NeedsTitle(home) && home.MessageCount > 0
		switch {
		case e.Type == chat.MessageCompleted:
			answers := e.Role == chat.RoleAssistant && home.MessageCount <= 2*conversations.TitleReach
			c.now = c.now || e.Ref.Seq()%summaryEvery == 0 || (untitled && (answers || home.MessageCount <= conversations.TitleReach || e.Ref.Seq() <= conversations.TitleReach))
			c.whenIdle = c.whenIdle || (e.Origin != chat.OriginFork && !e.Private && home.MessageCount >= conversations.EpisodeMessages)
			if e.Private || e.Origin == chat.OriginFork {
				c.private = e.Ref.Seq()
			}
		case e.Type == chat.MessageDeleted, e.Type == chat.ConversationUpdated, e.Reworded:
			c.now = c.now || untitled || home.MessageCount >= summaryEvery
		}
		calls[home.Ref] = c
	}
	return calls
}
