package importers

import (
	"cmp"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

// One piece of a long conversation has this many messages or bytes.
const pieceMessages, pieceBytes = 1000, 4 << 20

// feeder takes in a conversation of any length, a piece at a time.
type feeder struct {
	in      *input
	place   string
	foreign conversations.Foreign
	size    int
	// count is how many records have been read, and last the time of the newest message.
	count int
	last  chat.Time
}

// group starts a chat in which each message follows the one before.
func (in *input) group(foreign conversations.Foreign) *feeder {
	foreign.Linear = true
	return &feeder{in: in, place: fmt.Sprint("chat ", foreign.ID.Value), foreign: foreign}
}

// say adds a message of a group chat, unless it is nil or empty.
func (f *feeder) say(m *message) error {
	if m == nil || m.isEmpty() {
		return nil
	}
	if m.CreatedAt == 0 {
		f.in.note("some messages have no time that could be read, and took that of the one before or of the import")
		m.CreatedAt = f.last
	}
	m.ID = cmp.Or(m.ID, chat.DerivedID("msg", m.CreatedAt.AppendJSON(nil), m.draft().Body.Pack()))
	f.last, f.foreign.CreatedAt = m.CreatedAt, cmp.Or(f.foreign.CreatedAt, m.CreatedAt)
	draft := m.draft()
	if err := f.in.conversations.CheckForeign(&draft); err != nil {
		return f.in.take(piece{place: f.place, id: draft.ID, fault: err, more: true})
	}
	return f.add(draft, len(draft.Body.Content)+len(draft.Body.Parts))
}

// sayRecord converts a message. One that cannot be read is reported, and the rest go on.
func (f *feeder) sayRecord(r record, convert func(chat.Object) *message) error {
	f.count++
	fields, err := r.members()
	if err != nil {
		return f.in.take(piece{place: fmt.Sprint(f.place, ", message ", f.count), fault: err, more: true})
	}
	return f.say(convert(fields))
}

func (f *feeder) add(draft chat.MessageDraft, size int) error {
	if len(f.foreign.Messages) == pieceMessages || f.size > pieceBytes {
		if err := f.in.take(piece{place: f.place, conversation: f.foreign, more: true}); err != nil {
			return err
		}
		f.foreign.Messages, f.size = nil, 0
	}
	f.foreign.Messages, f.size = append(f.foreign.Messages, draft), f.size+size
	return nil
}

// finish takes in what is left, even if the file broke. It returns why the reading stopped.
func (f *feeder) finish(stopped error) error {
	if stopped != nil && !isFilesFault(stopped) {
		return stopped
	}
	return cmp.Or(f.in.take(piece{place: f.place, conversation: f.foreign}), stopped)
}

// kept adds to a file's fault what was saved of it.
func kept(err error) error {
	if isFilesFault(err) {
		return faultf("%v; the messages before that point are kept", err)
	}
	return err
}

// readChats reads a document of objects that have "messages". It goes through twice, since what names a chat may follow them.
func readChats(in *input, describe func(chat.Object) conversations.Foreign, convert func(chat.Object) *message) error {
	var headers []chat.Object
	// The second pass reports any fault.
	_ = in.doc.walk(func(c *cursor) error {
		return eachChat(c, outlineDepth, func(header chat.Object) { headers = append(headers, header) }, nil)
	})
	return kept(in.doc.walk(func(c *cursor) error {
		return eachChat(c, outlineDepth, nil, func() error {
			if len(headers) == 0 {
				return faultf("it could not be read a second time")
			}
			f := in.group(describe(headers[0]))
			headers = headers[1:]
			return f.finish(c.elements(func() error {
				value, err := c.value()
				if err != nil {
					return err
				}
				return f.sayRecord(record{value: value}, convert)
			}))
		})
	}))
}

// eachChat finds the chats at a cursor, or in its lists of chats. It gives named the outline of each, or leaves its messages to read.
func eachChat(c *cursor, depth int, named func(header chat.Object), read func() error) error {
	var header chat.Object
	isChat := false
	err := c.members(func(name string) (err error) {
		switch {
		case name == "messages" && !isChat && read != nil:
			isChat = true
			return read()
		case depth > 0 && (name == "chats" || name == "left_chats"):
			return c.members(func(string) error {
				return c.elements(func() error { return eachChat(c, depth-1, named, read) })
			})
		case read == nil && (len(header) < outlineMembers || name == "messages"):
			var value chat.JSON
			value, err = c.outline(2)
			header, isChat = append(header, chat.Member{Name: name, Value: value}), isChat || name == "messages"
		}
		return err
	})
	if isChat && named != nil {
		named(header)
	}
	return err
}
