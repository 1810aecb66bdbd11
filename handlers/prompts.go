package handlers

import (
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/prompt"
)

type contextReply struct {
	System   string         `json:"system,omitzero"`
	Messages []chat.JSON    `json:"messages"`
	Tokens   int            `json:"tokens"`
	Summary  chat.Nullable  `json:"summary"`
	Entries  []*chat.Entry  `json:"entries"`
	Recalled []*messageJSON `json:"recalled"`
}

func (a *api) buildContext(c *call) error {
	id := c.id("id")
	var request prompt.Request
	if err := c.decode(&request); err != nil {
		return err
	}
	built, err := a.Prompts.Build(c.ctx(), c.scope, id, request)
	if err != nil {
		return err
	}
	reply := contextReply{System: built.System, Messages: built.Messages, Tokens: built.Tokens, Summary: chat.Nullable(built.Summary), Entries: built.Entries}
	for _, message := range built.Recalled {
		reply.Recalled = append(reply.Recalled, (*messageJSON)(message))
	}
	encoded, err := appendJSON(nil, reply)
	if err != nil {
		return err
	}
	return a.replyWithFiles(c, encoded, built.Files)
}
