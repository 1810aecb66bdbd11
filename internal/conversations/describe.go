package conversations

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Describe fills in what a reply shows of a conversation's messages besides
// their own rows: parents' ids, siblings and attachments.
func Describe(ctx context.Context, tx *repository.Tx, c *chat.Conversation, messages []chat.Message) error {
	return describe(ctx, tx, c, messages, nil)
}

func (t *tree) described(ctx context.Context, message chat.Message) (chat.Message, error) {
	one := []chat.Message{message}
	err := describe(ctx, t.tx, &t.Conversation, one, nil)
	return one[0], err
}

// describe is Describe for a caller who knows the ids of some other messages.
func describe(ctx context.Context, tx *repository.Tx, c *chat.Conversation, messages []chat.Message, known map[chat.Ref]string) error {
	if len(messages) == 0 {
		return nil
	}
	for i := range messages {
		messages[i].ConversationID = c.ID
		if err := tx.FillStream(ctx, &messages[i]); err != nil {
			return err
		}
	}
	if err := nameParents(ctx, tx, messages, known); err != nil {
		return err
	}
	if c.Branched {
		if err := listSiblings(ctx, tx, messages); err != nil {
			return err
		}
	}
	return listAttachments(ctx, tx, messages)
}

func nameParents(ctx context.Context, tx *repository.Tx, messages []chat.Message, known map[chat.Ref]string) error {
	var unnamed []chat.Ref
	for i := range messages {
		switch m := &messages[i]; {
		case m.Parent.Seq() == 0:
		case i > 0 && messages[i-1].Ref == m.Parent:
			m.ParentID = chat.Nullable(messages[i-1].ID)
		case known[m.Parent] != "":
			m.ParentID = chat.Nullable(known[m.Parent])
		default:
			unnamed = append(unnamed, m.Parent)
		}
	}
	if len(unnamed) == 0 {
		return nil
	}
	parents, err := tx.NodesAt(ctx, unnamed)
	names := make(map[chat.Ref]string, len(parents))
	for _, parent := range parents {
		names[parent.Ref] = parent.ID
	}
	for i := range messages {
		if name, ok := names[messages[i].Parent]; ok {
			messages[i].ParentID = chat.Nullable(name)
		}
	}
	return err
}

func listSiblings(ctx context.Context, tx *repository.Tx, messages []chat.Message) error {
	parents := make([]chat.Ref, len(messages))
	for i := range messages {
		parents[i] = messages[i].Parent
	}
	families, err := tx.Forks(ctx, parents)
	for i := range messages {
		messages[i].SiblingIDs = nearest(families[messages[i].Parent], messages[i].ID)
	}
	return err
}

// maxSiblings keeps a page of a very large family from growing with its square.
const maxSiblings = 200

func nearest(siblings []string, id string) []string {
	if len(siblings) <= maxSiblings {
		return siblings
	}
	start := min(max(slices.Index(siblings, id)-maxSiblings/2, 0), len(siblings)-maxSiblings)
	return siblings[start : start+maxSiblings]
}

// listAttachments leaves out those that have been deleted.
func listAttachments(ctx context.Context, tx *repository.Tx, messages []chat.Message) error {
	var ids []string
	for i := range messages {
		ids = append(ids, messages[i].Body.Attachments()...)
	}
	if len(ids) == 0 {
		return nil
	}
	found, err := tx.AttachmentsNamed(ctx, ids)
	byID := make(map[string]chat.Attachment, len(found))
	for _, attachment := range found {
		byID[attachment.ID] = attachment
		tx.Mention(attachment.Ref)
	}
	for i := range messages {
		for _, id := range messages[i].Body.Attachments() {
			if attachment, ok := byID[id]; ok {
				messages[i].Attachments = append(messages[i].Attachments, attachment)
			}
		}
	}
	return err
}
