package handlers

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/formats"
)

func (c *call) format() formats.Format {
	return formats.Format(c.choice("format", string(formats.OpenAI), string(formats.Anthropic), string(formats.AISDK)))
}

func (a *api) replyInFormat(c *call, page chat.MessagePage, format formats.Format) error {
	history := formats.Convert(page.Items, format)
	reply := chat.Object{{Name: "data", Value: chat.ArrayOf(history.Messages)}, {Name: "next_cursor", Value: page.Next.AppendJSON(nil)}}
	if page.Newer != "" {
		reply = reply.With("newer_cursor", page.Newer.AppendJSON(nil))
	}
	if history.System != "" {
		reply = reply.With("system", chat.Quote(history.System))
	}
	return a.replyWithFiles(c, reply.JSON(), history.Files)
}

// replyWithFiles sends JSON, and streams each file's base64 into its place.
func (a *api) replyWithFiles(c *call, encoded []byte, files *formats.Files) error {
	c.Response().Header()["Content-Type"] = contentJSON
	c.Response().WriteHeader(http.StatusOK)
	for piece, attachment := range files.Pieces(append(encoded, '\n')) {
		_, err := c.Response().Write(piece)
		if err == nil && attachment != nil {
			err = a.writeBase64(c.ctx(), c.Response(), attachment)
		}
		if err != nil {
			return errors.Join(errCutShort, err)
		}
	}
	return nil
}

func (a *api) writeBase64(ctx context.Context, to io.Writer, attachment *chat.Attachment) error {
	file, err := a.Files.OpenBlob(ctx, attachment.Blob)
	if err != nil {
		return err
	}
	defer file.Close()
	encoder := base64.NewEncoder(base64.StdEncoding, to)
	_, err = io.Copy(encoder, file)
	return errors.Join(err, encoder.Close())
}
