package handlers

import (
	"cmp"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

// contentPolicy gives a file an origin of its own and no scripts, even in a
// browser that shows it despite its Content-Disposition.
const contentPolicy = "sandbox; default-src 'none'; img-src 'self' data:; media-src 'self'; style-src 'unsafe-inline'"

func (a *api) upload(c *call) error {
	name, caption, metadata, keep := c.text("name"), c.text("caption"), c.text("metadata"), c.flag("keep")
	staging := a.Files.Stage(c.scope)
	defer staging.Close(c.ctx())
	u, err := c.receive(staging, c.limits.AttachmentBytes, "name", "caption", "metadata", "keep")
	if err != nil {
		return err
	}
	details := attachments.Details{
		Name: cmp.Or(u.fields["name"], name, u.name), MIMEType: u.mimeType,
		Caption: cmp.Or(u.fields["caption"], caption), Keep: c.parseFlag("keep", u.fields["keep"]) || keep,
	}
	if details.Metadata, err = normalise([]byte(cmp.Or(u.fields["metadata"], metadata)), c.limits); err != nil {
		return chat.Invalid("metadata", "must be a JSON object (%v)", err)
	}
	if err := c.check(); err != nil {
		return err
	}
	attachment, err := a.Files.Upload(c.ctx(), staging, u.file, details)
	return c.reply(http.StatusCreated, attachment, err)
}

func (a *api) listAttachments(c *call) error {
	conversation, paging := c.label("conversation_id"), c.paging()
	filter := chat.AttachmentFilter{Type: c.label("type"), Role: c.role(), Since: c.time("since")}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Files.List(c.ctx(), c.scope, conversation, filter, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getAttachment(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	attachment, err := a.Files.Get(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, attachment, err)
}

func (a *api) getAttachmentText(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	attachment, err := a.Files.Text(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, struct {
		Text   string          `json:"text"`
		Status chat.TextStatus `json:"text_status"`
		Reason chat.Nullable   `json:"text_reason"`
	}{attachment.Text, attachment.TextStatus, attachment.TextReason}, err)
}

func (a *api) deleteAttachment(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Files.Delete(c.ctx(), c.scope, id))
}

func (a *api) getContent(c *call) error {
	id, download := c.id("id"), c.flag("download")
	if err := c.check(); err != nil {
		return err
	}
	return a.serveContent(c, c.scope, id, download)
}

func (a *api) getSigned(c *call) error {
	// Other parameters are let be: image loaders and chat apps add their own.
	id, signature, download := c.id("id"), c.text("signature"), c.flag("download")
	if c.fault != nil {
		return c.fault
	}
	if signature == "" {
		return chat.Errorf(chat.CodeUnauthenticated, "the URL has no signature; get one from POST /v1/attachments/{id}/url")
	}
	scope, err := a.Files.Redeem(c.ctx(), id, signature)
	if err != nil {
		return err
	}
	return a.serveContent(c, scope, id, download)
}

func (a *api) serveContent(c *call, scope chat.Scope, id string, download bool) error {
	attachment, file, err := a.Files.Content(c.ctx(), scope, id)
	if err != nil {
		return err
	}
	defer file.Close()
	contentType, inline := attachments.Presentation(attachment)
	disposition := "attachment"
	if inline && !download {
		disposition = "inline"
	}
	header := c.Response().Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": downloadName(attachment)}))
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("ETag", `"`+attachment.SHA256+`"`)
	// A cache must ask each time, so that a delete takes effect.
	header.Set("Cache-Control", "private, no-cache")
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}

// downloadName leaves out of a file's name what a client might take for a path.
func downloadName(a chat.Attachment) string {
	name := strings.Map(func(r rune) rune {
		if r == '/' || r == '\\' || r < ' ' || r == 0x7f {
			return '_'
		}
		return r
	}, chat.Truncate(a.Name, 200))
	return cmp.Or(strings.TrimLeft(name, "."), a.ID)
}

type urlReply struct {
	URL       string    `json:"url"`
	ExpiresAt chat.Time `json:"expires_at"`
}

func (a *api) signURL(c *call) error {
	id := c.id("id")
	var body struct {
		TTL chat.Optional[chat.Duration] `json:"ttl"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.TTL.Given() && body.TTL.Value == 0 {
		return chat.Invalid("ttl", "must be above 0")
	}
	grant, err := a.Files.Sign(c.ctx(), c.scope, id, body.TTL.Value)
	origin := cmp.Or(strings.TrimRight(a.PublicURL, "/"), c.Scheme()+"://"+c.Request().Host)
	return c.reply(http.StatusOK, urlReply{origin + "/v1/signed/" + url.PathEscape(id) + "?signature=" + grant.Signature, grant.ExpiresAt}, err)
}
