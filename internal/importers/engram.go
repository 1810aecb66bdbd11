package importers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

func isEngram(record chat.Object) bool {
	return has(record, "observations") && (has(record, "sessions") || has(record, "exported_at")) || has(record, "version", "exported_at", "sessions")
}

// eachIn visits the objects in one of the document's top-level lists.
func eachIn(in *input, list string, visit func(place string, fields chat.Object) error) error {
	number := 0
	return in.doc.walk(func(c *cursor) error {
		return c.members(func(name string) error {
			if name != list {
				return nil
			}
			return c.elements(func() error {
				value, err := c.value()
				if number++; err != nil {
					return err
				}
				place := fmt.Sprintf("%s[%d]", list, number-1)
				fields, err := record{value: value}.members()
				if err != nil {
					return in.take(piece{place: place, fault: err, more: true})
				}
				return visit(place, fields)
			})
		})
	})
}

// namespaceFor names a project's namespace. Its dots are no hierarchy, but are kept where they can be.
func namespaceFor(project string) string {
	return cmp.Or(strings.Join(strings.FieldsFunc(label(project), func(r rune) bool { return r == '.' }), "."), chat.DefaultNamespace)
}

// engram has an export's sessions, which are few.
type engram struct {
	*input
	sessions map[string]chat.Object
	// unspoken are the ids of the sessions that no prompt has named yet.
	unspoken []string
}

func readEngram(in *input) error {
	e := engram{input: in, sessions: map[string]chat.Object{}}
	var broken error
	for _, read := range []func() error{e.readSessions, e.readPrompts, e.readObservations} {
		err := read()
		if err != nil && !isFilesFault(err) {
			return err
		}
		broken = cmp.Or(broken, err)
	}
	if broken != nil {
		return faultf("%v; what came before that point is kept", broken)
	}
	return nil
}

func (e *engram) readSessions() error {
	return eachIn(e.input, "sessions", func(place string, fields chat.Object) error {
		id := firstOf(fields, "id")
		e.sessions[id], e.unspoken = only(fields, "project", "directory", "started_at"), append(e.unspoken, id)
		if strings.TrimSpace(fields.Text("summary")) == "" {
			return nil
		}
		summary := chat.Object{member("type", "episode"), member("content", fields.Text("summary")), member("session_id", id), member("created_at", firstOf(fields, "ended_at", "started_at"))}
		return e.observe(place, "session-"+id, summary)
	})
}

func (e *engram) session(id, project string) *feeder {
	session := e.sessions[id]
	foreign := header("engram", "engram-"+id, "", member("directory", chat.Truncate(session.Text("directory"), 1000)))
	foreign.Namespace, foreign.CreatedAt = chat.Some(namespaceFor(cmp.Or(session.Text("project"), project))), timeOf(session.Get("started_at"))
	return e.group(foreign)
}

func (e *engram) readPrompts() error {
	var f *feeder
	current, spoken := "", map[string]bool{}
	err := eachIn(e.input, "prompts", func(_ string, fields chat.Object) error {
		if id := firstOf(fields, "session_id"); f == nil || id != current {
			if f != nil {
				if err := f.finish(nil); err != nil {
					return err
				}
			}
			f, current, spoken[id] = e.session(id, fields.Text("project")), id, true
		}
		m := newMessage(firstOf(fields, "sync_id", "id"), chat.RoleUser, timeOf(fields.Get("created_at")))
		m.text(fields.Text("content"))
		return f.say(m)
	})
	if f != nil {
		err = f.finish(err)
	}
	for _, id := range slices.DeleteFunc(e.unspoken, func(id string) bool { return spoken[id] }) {
		err = e.session(id, "").finish(err)
	}
	return err
}

func (e *engram) readObservations() error {
	return eachIn(e.input, "observations", func(place string, fields chat.Object) error {
		// Numbers repeat between machines.
		unnamed := chat.DerivedID("obs", []byte(firstOf(fields, "id")), []byte(fields.Text("session_id")), timeOf(fields.Get("created_at")).AppendJSON(nil))
		return e.observe(place, cmp.Or(firstOf(fields, "topic_key", "sync_id"), unnamed), fields)
	})
}

func (e *engram) observe(place, key string, fields chat.Object) error {
	o := namespaces.Observation{
		EntryRef:  chat.EntryRef{Namespace: namespaceFor(cmp.Or(fields.Text("project"), e.sessions[fields.Text("session_id")].Text("project"))), Key: usableID("obs", key)},
		CreatedAt: timeOf(fields.Get("created_at")), UpdatedAt: timeOf(fields.Get("updated_at")), DeletedAt: timeOf(fields.Get("deleted_at")),
		Draft: namespaces.Draft{
			Kind: chat.Some(label(fields.Text("type"))), Title: chat.Some(chat.Truncate(fields.Text("title"), chat.MaxTitleBytes/4)), Content: chat.Some(fields.Text("content")),
			Source: chat.Some("engram"), Metadata: chat.Some(only(fields, "session_id", "tool_name", "scope").JSON()),
		},
	}
	// A project can have one topic in each scope.
	if scope := label(fields.Text("scope")); scope != "" && scope != "project" && fields.Text("topic_key") != "" {
		o.Key = usableID("obs", scope+"/"+o.Key)
	}
	return e.take(piece{place: place, write: func(ctx context.Context, tx *repository.Tx) (chat.ImportCounts, error) {
		outcome, err := e.memory.Observe(ctx, tx, o)
		return e.counted(outcome), err
	}})
}
