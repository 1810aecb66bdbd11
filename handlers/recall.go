package handlers

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
)

const defaultRecallLimit = 10

type recallRequest struct {
	Query     chat.Optional[string] `json:"query"`
	Embedding []float32             `json:"embedding"`
	In        []string              `json:"in"`
	Limit     chat.Optional[int]    `json:"limit"`
	Explain   bool                  `json:"explain"`

	ConversationID chat.ID   `json:"conversation_id"`
	Role           chat.Role `json:"role"`
	Author         chat.ID   `json:"author"`
	Namespaces     []string  `json:"namespaces"`
	Kinds          []string  `json:"kinds"`
	Categories     []string  `json:"categories"`
	Tags           []string  `json:"tags"`
	Source         string    `json:"source"`
	Metadata       chat.JSON `json:"metadata"`
	Since          chat.Time `json:"since"`
	Until          chat.Time `json:"until"`
	MinImportance  float64   `json:"min_importance"`
	MinScore       float64   `json:"min_score"`
}

func (r *recallRequest) check(limits chat.Limits) error {
	switch {
	case !r.Query.Given() && r.Embedding == nil:
		return chat.Invalid("query", "is missing; give the question")
	case r.Limit.Given() && (r.Limit.Value < 1 || r.Limit.Value > chat.MaxPageSize):
		return chat.Invalid("limit", "must be from 1 to %d", chat.MaxPageSize)
	case r.MinImportance < 0 || r.MinImportance > 1:
		return chat.Invalid("min_importance", "must be from 0 to 1")
	case r.MinScore < 0 || r.MinScore > 1:
		return chat.Invalid("min_score", "must be from 0 to 1")
	case r.Role != "" && r.Role.Check("role") != nil:
		return r.Role.Check("role")
	}
	err := cmp.Or(
		chat.CheckLabel("conversation_id", string(r.ConversationID)), chat.CheckObject("metadata", r.Metadata, limits.QueryBytes),
		limits.CheckBatch("namespaces", len(r.Namespaces)), limits.CheckBatch("kinds", len(r.Kinds)),
		limits.CheckBatch("categories", len(r.Categories)), limits.CheckBatch("tags", len(r.Tags)),
	)
	for i := 0; err == nil && i < len(r.Namespaces); i++ {
		err = chat.CheckNamespace(fmt.Sprintf("namespaces[%d]", i), r.Namespaces[i])
	}
	return err
}

func (r *recallRequest) filter() (filter search.Filter, err error) {
	filter = search.Filter{
		ConversationID: string(r.ConversationID), Namespaces: r.Namespaces, Metadata: map[string]string{}, Since: r.Since, Until: r.Until,
		MinScore: r.MinScore, Role: r.Role, Author: string(r.Author),
		Kinds: r.Kinds, Categories: r.Categories, Tags: r.Tags, Source: r.Source, MinImportance: r.MinImportance,
	}
	for _, member := range chat.ObjectOf(r.Metadata) {
		filter.Metadata[member.Name] = chat.ScalarText(member.Value)
	}
	filter.In, err = kindsNamed(r.In)
	return filter, err
}

func (a *api) recall(c *call) error {
	var request recallRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	filter, err := request.filter()
	if err := cmp.Or(err, request.check(c.limits)); err != nil {
		return err
	}
	results, err := a.Search.Recall(c.ctx(), c.scope, search.Ask{
		Query: request.Query.Value, Embedding: request.Embedding, Filter: filter, Limit: cmp.Or(request.Limit.Value, defaultRecallLimit),
	})
	a.Search.CountAccesses(c.scope, results.Items)
	hits := make([]hitReply, len(results.Items))
	for i, hit := range results.Items {
		if hits[i] = hitJSON(hit); request.Explain {
			hits[i].Explanation = hit.Explanation
		}
	}
	return c.reply(http.StatusOK, struct {
		Hits     []hitReply `json:"data"`
		Complete bool       `json:"complete"`
		Hybrid   bool       `json:"hybrid"`
	}{hits, results.Complete, results.Hybrid}, err)
}
