package importers

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/exports"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

func isNative(record chat.Object) bool { return child(record, "export").Text("format") == "hansard" }

// native reads Hansard's own export.
type native struct {
	*input
	// open is the conversation whose messages are being read. It is nil for one that is passed over.
	open  *feeder
	ended bool
}

func readNative(in *input) error {
	// What there was to learn is in the export.
	defer func(origin chat.Origin) { in.scope.Origin = origin }(in.scope.Origin)
	in.scope.Origin = chat.OriginImport
	n := native{input: in}
	for record, err := range in.doc.records() {
		if err == nil {
			err = n.read(record)
		}
		if err != nil {
			return kept(n.close(err))
		}
	}
	if !n.ended {
		return kept(n.close(faultf("it is cut short: its last line is missing")))
	}
	return n.close(nil)
}

func (n *native) close(stopped error) error {
	if n.open != nil {
		stopped, n.open = n.open.finish(stopped), nil
	}
	return stopped
}

func (n *native) read(line record) error {
	var r exports.Record
	members, err := line.members()
	if err == nil && json.Unmarshal(members.JSON(), &r, lenient...) != nil {
		err = faultf("it is not a record of an export")
	}
	switch n.ended = r.Type == "end"; {
	case err != nil:
		return n.take(piece{place: line.place, fault: err, more: true})
	case r.Export != nil && r.Export.Version > exports.Version:
		return faultf("it has the format version %d, which is newer than this server's %d; upgrade Hansard", r.Export.Version, exports.Version)
	case r.Message != nil && n.open != nil && string(n.open.foreign.ID.Value) == r.Message.ConversationID:
		return n.open.add(n.message(r.Message), len(line.value))
	case r.Message != nil:
		return nil
	}
	if err := n.close(nil); err != nil {
		return err
	}
	p := piece{place: line.place, write: n.writeOf(&r), more: true}
	switch {
	case r.Conversation != nil:
		n.begin(r.Conversation, line.place)
	case r.Attachment != nil && !r.Attachment.ExpiresAt.Passed(n.job.UpdatedAt):
		p.upload = n.attachment(*r.Attachment)
	}
	if p.write == nil && p.upload == nil {
		return nil
	}
	return n.take(p)
}

func (n *native) writeOf(r *exports.Record) func(context.Context, *repository.Tx) (chat.ImportCounts, error) {
	if r.User == nil && r.Namespace == nil && r.Entry == nil && r.Decision == nil && r.Task == nil && r.Briefing == nil {
		return nil
	}
	return func(ctx context.Context, tx *repository.Tx) (none chat.ImportCounts, err error) {
		switch {
		case r.User != nil:
			if err = n.conversations.RestoreState(ctx, tx, 0, chat.State(r.User.State)); err == nil && !r.User.Extract {
				err = tx.SavePreferences(ctx, chat.Preferences{})
			}
			return none, err
		case r.Namespace != nil:
			return none, namespaces.RestoreNamespace(ctx, tx, *r.Namespace)
		case r.Task != nil:
			if added, err := n.tasks.Restore(ctx, tx, *r.Task); err != nil || !added {
				return none, err
			}
			return chat.ImportCounts{Tasks: 1}, nil
		case r.Briefing != nil:
			return none, n.memory.RestoreBriefing(ctx, tx, *r.Briefing)
		case r.Decision != nil:
			return none, namespaces.RestoreDecision(ctx, tx, *r.Decision)
		}
		outcome, err := n.memory.Restore(ctx, tx, *r.Entry)
		return n.counted(outcome), err
	}
}

func (n *native) begin(c *exports.Conversation, place string) {
	if c.ExpiresAt.Passed(n.job.UpdatedAt) {
		n.note("conversations that have expired since the export were left out")
		return
	}
	c.Conversation.TitleFrom, c.Conversation.TitleQuotes = c.TitleFrom, c.TitleQuotes
	n.open = &feeder{in: n.input, place: "the conversation in " + place, foreign: conversations.Foreign{
		Draft: conversations.Draft{
			ID: chat.Some(chat.ID(c.ID)), Title: c.Title, Namespace: chat.Some(c.Namespace), Pinned: c.Pinned, Archived: c.Archived,
			Metadata: c.Metadata, TTL: c.TTL, Extract: chat.Some(c.Extract),
		},
		CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt, LeafID: string(c.LeafID),
		Kept: &c.Conversation, State: chat.State(c.State), Heirs: map[string]chat.Optional[string]{},
	}}
}

func (n *native) message(m *exports.Message) chat.MessageDraft {
	past := &chat.Past{Revision: max(1, m.Revision.Revision), UpdatedAt: cmp.Or(m.UpdatedAt, m.CreatedAt), Forgotten: m.Forgotten}
	for _, r := range m.Revisions {
		past.Revisions = append(past.Revisions, chat.Revision{Number: r.Revision, At: r.UpdatedAt, Body: chat.Body(r.Body)})
	}
	for _, file := range m.Files {
		if draft := n.attachment(file); draft != nil {
			past.Files = append(past.Files, *draft)
		}
	}
	return chat.MessageDraft{
		ID: m.ID, Body: chat.Body(m.Body), CreatedAt: m.CreatedAt, Past: past,
		Parent: chat.Optional[string]{Set: true, Null: m.ParentID == "", Value: string(m.ParentID)},
	}
}

// attachment returns nil if the export does not hold the bytes.
func (n *native) attachment(file exports.File) *chat.FileDraft {
	open := n.file(exports.FilesFolder + file.SHA256).Open
	if open == nil {
		n.note("attachments were left out whose bytes are not in the file, or are past the limit; only an export's ZIP has them")
		return nil
	}
	file.Attachment.InlinePrefix = file.InlinePrefix
	return &chat.FileDraft{Name: file.Name, MIMEType: file.MIMEType, Caption: file.Caption, Metadata: file.Metadata, Open: open, Kept: &file.Attachment}
}
