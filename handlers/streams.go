package handlers

import (
	"fmt"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
)

type chunkRequest struct {
	Index chat.Optional[int64] `json:"index"`
	Text  string               `json:"text"`
	Data  chat.JSON            `json:"data"`
}

func (r chunkRequest) chunk() (chat.Chunk, error) {
	if !r.Index.Given() || r.Index.Value < 0 {
		return chat.Chunk{}, chat.Invalid("index", "must be given; number the chunks from 0")
	}
	return chat.Chunk{Index: r.Index.Value, Text: r.Text, Data: r.Data}, nil
}

// chunksRequest is one chunk, or {"chunks": […]}.
type chunksRequest struct {
	chunkRequest
	Chunks chat.Optional[[]chunkRequest] `json:"chunks"`
}

func (r chunksRequest) chunks(limits chat.Limits) ([]chat.Chunk, error) {
	switch {
	case !r.Chunks.Set:
		one, err := r.chunk()
		return []chat.Chunk{one}, err
	case len(r.Chunks.Value) == 0 || r.Index.Set || r.Text != "" || r.Data != nil:
		return nil, chat.Invalid("chunks", "must be an array of at least one chunk, and the only field")
	}
	chunks, err := make([]chat.Chunk, len(r.Chunks.Value)), limits.CheckBatch("chunks", len(r.Chunks.Value))
	for i := 0; err == nil && i < len(chunks); i++ {
		if chunks[i], err = r.Chunks.Value[i].chunk(); err != nil {
			err = chat.Within(fmt.Sprintf("chunks[%d]", i), err)
		}
	}
	return chunks, err
}

func (a *api) addChunks(c *call) error {
	id, messageID := c.id("id"), c.id("message_id")
	var body chunksRequest
	if err := c.decode(&body); err != nil {
		return err
	}
	chunks, err := body.chunks(c.limits)
	if err != nil {
		return err
	}
	saved, err := a.Conversations.AddChunks(c.ctx(), c.scope, id, messageID, chunks)
	return c.reply(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) finishMessage(c *call) error {
	id, expect := c.id("id"), c.precondition()
	messageID, patch, err := c.patchAtPath()
	if err != nil {
		return err
	}
	message, err := a.Conversations.Finish(c.ctx(), c.scope, id, messageID, patch, expect)
	return c.replyMessage(http.StatusOK, message, err)
}

func (a *api) cancelMessage(c *call) error {
	id, messageID := c.id("id"), c.id("message_id")
	if err := c.decode(&struct{}{}); err != nil {
		return err
	}
	message, err := a.Conversations.Cancel(c.ctx(), c.scope, id, messageID)
	return c.replyMessage(http.StatusOK, message, err)
}
