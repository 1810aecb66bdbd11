package handlers

import (
	"cmp"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

const (
	maxFileLimit   = 10_000
	defaultPurpose = "user_data"
	// maxFileSeconds is a hundred years.
	maxFileSeconds = 100 * 365 * 24 * 3600
)

type fileReply struct {
	ID        string `json:"id"`
	Object    string `json:"object"`
	Bytes     int64  `json:"bytes"`
	CreatedAt int64  `json:"created_at"`
	ExpiresAt *int64 `json:"expires_at"`
	Filename  string `json:"filename"`
	Purpose   string `json:"purpose"`
	Status    string `json:"status"`
}

func fileJSON(a chat.Attachment) fileReply {
	reply := fileReply{
		ID: a.ID, Object: "file", Bytes: a.Size, CreatedAt: unixSeconds(a.CreatedAt), Filename: a.Name,
		Purpose: cmp.Or(chat.ObjectOf(a.Metadata).Text("purpose"), defaultPurpose), Status: "processed",
	}
	if a.ExpiresAt != 0 {
		reply.ExpiresAt = new(unixSeconds(a.ExpiresAt))
	}
	return reply
}

func (a *api) uploadFile(c *call) error {
	staging := a.Files.Stage(c.scope)
	defer staging.Close(c.ctx())
	u, err := c.receive(staging, c.limits.AttachmentBytes,
		"purpose", "expires_after", "expires_after[anchor]", "expires_after[seconds]", "expires_after.anchor", "expires_after.seconds")
	if err != nil {
		return err
	}
	if u.fields == nil {
		return chat.Invalid("file", `is missing; send a multipart form with the fields "file" and "purpose"`)
	}
	purpose, ttl := cmp.Or(u.fields["purpose"], defaultPurpose), c.expiresAfter(u.fields)
	if err := cmp.Or(c.check(), chat.CheckLabel("purpose", purpose)); err != nil {
		return err
	}
	attachment, err := a.Files.Upload(c.ctx(), staging, u.file, attachments.Details{
		Name: u.name, MIMEType: u.mimeType, Keep: true, TTL: ttl, Metadata: chat.Object{{Name: "purpose", Value: chat.Quote(purpose)}}.JSON(),
	})
	return c.reply(http.StatusOK, fileJSON(attachment), err)
}

// expiresAfter reads a nested form field in each way that clients spell one.
func (c *call) expiresAfter(fields map[string]string) chat.Duration {
	whole := chat.JSON(fields["expires_after"])
	if len(whole) > 0 && (!whole.IsValid() || whole.Kind() != '{') {
		c.note(chat.Invalid("expires_after", "must be a JSON object, or the fields expires_after[anchor] and expires_after[seconds]"))
	}
	member := func(name string) string {
		return cmp.Or(fields["expires_after["+name+"]"], fields["expires_after."+name], chat.ScalarText(chat.ObjectOf(whole).Get(name)))
	}
	anchor, seconds := member("anchor"), c.parseInteger("expires_after.seconds", member("seconds"), 1, maxFileSeconds)
	if anchor != "" && anchor != "created_at" {
		c.note(chat.Invalid("expires_after.anchor", "%q is not an anchor; use created_at", excerpt(anchor)))
	} else if anchor != "" && !seconds.Set {
		c.note(chat.Invalid("expires_after.seconds", "is missing; say how long the file is to last"))
	}
	return chat.Duration(seconds.Value) * chat.Second
}

func (a *api) listFiles(c *call) error {
	purpose, limit := c.label("purpose"), int(cmp.Or(c.integer("limit", 1, maxFileLimit).Value, maxFileLimit))
	filter := chat.AttachmentFilter{AfterID: c.label("after"), OldestFirst: c.choice("order", "asc", "desc") == "asc"}
	if err := c.check(); err != nil {
		return err
	}
	var data []chat.JSON
	for paging := (chat.Paging{Limit: min(limit+1, chat.MaxPageSize)}); len(data) <= limit; paging.Limit = chat.MaxPageSize {
		page, err := a.Files.List(c.ctx(), c.scope, "", filter, paging)
		if chat.IsNotFound(err) {
			return badAfter("file", filter.AfterID)
		} else if err != nil {
			return err
		}
		for _, attachment := range page.Items {
			if file := fileJSON(attachment); purpose == "" || file.Purpose == purpose {
				encoded, _ := json.Marshal(file) // It holds numbers and valid text.
				data = append(data, encoded)
			}
		}
		if paging.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	return c.reply(http.StatusOK, openAIList(data[:min(limit, len(data))], len(data) > limit), nil)
}

func (a *api) getFile(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	attachment, err := a.Files.Get(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, fileJSON(attachment), err)
}

func (a *api) deleteFile(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.replyOpenAIDeleted(id, "file", a.Files.Delete(c.ctx(), c.scope, id))
}
