package workers

import (
	"context"
	"errors"
	"log/slog"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// One step of the extractor reads this many events, and stores about this many facts.
const (
	extractEvents = 1024
	extractFacts  = 50
)

// extractor turns what users ask to have remembered into entries.
func (p *Pool) extractor() *worker {
	return &worker{name: chat.WorkerExtractor, topic: topicEvents, lanes: 4, step: p.forUser(chat.WorkerExtractor, p.extract)}
}

// lesson is the facts in one revision of a message.
type lesson struct {
	event    chat.Event
	revision int64
	facts    []string
}

// reading is what the extractor found between two positions of its cursor.
type reading struct {
	from, to int64
	lessons  []lesson
	more     bool
}

func (p *Pool) extract(ctx context.Context, scope chat.Scope) (more bool, err error) {
	read, err := repository.Read(ctx, p.store, scope, func(tx *repository.Tx) (reading, error) { return readLessons(ctx, tx) })
	if err != nil || read.from == read.to {
		return false, err
	}
	err = p.store.Update(ctx, scope, func(tx *repository.Tx) error {
		err := tx.MoveCursor(ctx, chat.WorkerExtractor, read.from, read.to)
		for i := 0; err == nil && i < len(read.lessons); i++ {
			err = p.learn(ctx, tx, read.lessons[i])
		}
		return err
	})
	if errors.Is(err, repository.ErrOvertaken) {
		return true, nil
	}
	return read.more, err
}

func teaches(event *chat.Event) bool {
	return event.Type == chat.MessageCompleted && event.Role == chat.RoleUser &&
		(event.Origin == chat.OriginLive || event.Origin == chat.OriginImportToLearn)
}

func readLessons(ctx context.Context, tx *repository.Tx) (read reading, err error) {
	if read.from, err = tx.Cursor(ctx, chat.WorkerExtractor); err != nil {
		return read, err
	}
	events, err := tx.Events(ctx, read.from, extractEvents)
	if err != nil {
		return read, err
	}
	found, err := findFacts(ctx, tx, events)
	read.to = read.from
	for i, facts := 0, 0; i < len(events) && facts < extractFacts; i++ {
		if l, ok := found[events[i].Ref]; ok && teaches(&events[i]) {
			l.event = events[i]
			read.lessons, facts = append(read.lessons, l), facts+len(l.facts)
		}
		read.to = events[i].Seq
	}
	read.more = read.to < tx.LastEvent()
	return read, err
}

func findFacts(ctx context.Context, tx *repository.Tx, events []chat.Event) (map[chat.Ref]lesson, error) {
	var refs []chat.Ref
	for i := range events {
		if teaches(&events[i]) {
			refs = append(refs, events[i].Ref)
		}
	}
	found := map[chat.Ref]lesson{}
	if len(refs) == 0 {
		return found, nil
	}
	return found, tx.ScanMessages(ctx, repository.MessageScan{Refs: refs, Role: chat.RoleUser, Limit: len(refs)}, func(m chat.Message) bool {
		if facts := namespaces.Facts(m.Body.Text()); len(facts) > 0 {
			found[m.Ref] = lesson{revision: m.Revision, facts: facts}
		}
		return true
	})
}

// learn stores a lesson if its message still stands as it was read.
func (p *Pool) learn(ctx context.Context, tx *repository.Tx, l lesson) error {
	var message chat.Message
	conversation, err := tx.Conversation(ctx, l.event.ConversationID)
	if err == nil {
		message, err = tx.Message(ctx, conversation.Ref, l.event.MessageID)
	}
	switch {
	case chat.IsNotFound(err), err == nil && message.Ref != l.event.Ref:
		return nil
	case err != nil:
		return err
	case message.Revision != l.revision:
		return repository.ErrOvertaken
	}
	for _, fact := range l.facts {
		switch err := p.Memory.Learn(ctx, tx, conversation, message, fact); chat.CodeOf(err) {
		case "":
		case chat.CodeInternal:
			return err
		default:
			// Trying again would not help, and would hold up the user's later events.
			slog.WarnContext(ctx, "a fact was not stored", "user", tx.User(), "event", l.event.Seq, "code", chat.CodeOf(err))
		}
	}
	return nil
}
