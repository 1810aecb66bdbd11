package tests

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// tree is a plain model of a conversation. The parent of a root is "".
type tree struct {
	order  []string
	parent map[string]string
	leaf   string
}

func (m *tree) path(id string) []string {
	if id == "" {
		return nil
	}
	return append(m.path(m.parent[id]), id)
}

func (m *tree) where(keep func(id string) bool) []string {
	return slices.DeleteFunc(slices.Clone(m.order), func(id string) bool { return !keep(id) })
}

// below returns a message and its descendants, oldest first.
func (m *tree) below(top string) []string {
	return m.where(func(id string) bool { return top == "" || slices.Contains(m.path(id), top) })
}

func (m *tree) newestBelow(top string) string {
	return append([]string{""}, m.below(top)...)[len(m.below(top))]
}

func (m *tree) remove(id string, subtree bool) {
	gone, parent := []string{id}, m.parent[id]
	if subtree {
		gone = m.below(id)
	}
	m.order = m.where(func(id string) bool { return !slices.Contains(gone, id) })
	for child, p := range m.parent {
		if p == id {
			m.parent[child] = parent
		}
	}
	if slices.Contains(gone, m.leaf) {
		m.leaf = m.newestBelow(parent)
	}
}

func (m *tree) change(r *rand.Rand, c apptest.Client, id string) {
	target := append([]string{""}, m.order...)[r.IntN(len(m.order)+1)]
	body := object{"id": id, "role": "user", "content": id}
	switch action := r.IntN(20); {
	case action < 9:
		c.Post(create, body).Want(201)
		m.order, m.parent[id], m.leaf = append(m.order, id), m.leaf, id
	case action < 14 || target == "":
		body["parent_id"], body["activate"] = target, m.leaf == "" || r.IntN(3) > 0
		if target == "" {
			body["parent_id"] = nil
		}
		c.Post(create, body).Want(201)
		if m.order, m.parent[id] = append(m.order, id), target; body["activate"] == true {
			m.leaf = id
		}
	case action < 16:
		c.Patch(conversation, object{"leaf_id": target}).Want(200)
		m.leaf = m.newestBelow(target)
	default:
		c.Delete(fmt.Sprint(messages, "/", target, "?subtree=", action == 19)).Want(204)
		m.remove(target, action == 19)
	}
}

func TestBranchesAgreeWithAPlainTree(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			_, ana := start(t, apptest.NoWorkers)
			r, model := rand.New(rand.NewPCG(seed, 2)), &tree{parent: map[string]string{}}
			for step := 0; step < 150 && !t.Failed(); step++ {
				model.change(r, ana, fmt.Sprint("m", step))
				equal(t, "leaf, count and preview", ana.Get(conversation).Texts("[leaf_id,message_count,preview]"), []string{model.leaf, fmt.Sprint(len(model.order)), model.leaf})
				ana.Get(messages+"?limit=1000").Lists("id", model.path(model.leaf)...)
				equal(t, "the branch in pages", ana.Walk(messages+"?from=start&limit=4", "id"), model.path(model.leaf))
				all := ana.Get(messages+"?branch=all&limit=1000&view=lite").Lists("id", model.order...)
				for i, id := range model.order {
					equal(t, "the parent of "+id, all.Text(fmt.Sprint("data.", i, ".parent_id")), model.parent[id])
					siblings := model.where(func(other string) bool { return model.parent[other] == model.parent[id] })
					equal(t, "the siblings of "+id, all.Texts(fmt.Sprint("data.", i, ".sibling_ids")), siblings)
				}
			}
		})
	}
}
