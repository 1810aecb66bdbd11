package tests

import (
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// forked makes a question with three answers, and a follow-up to the first:
//
//	q ─┬─ a1 ── f
//	   ├─ a2
//	   └─ a3 (active)
func forked(c apptest.Client) {
	say(c, "c", "q", "q")
	answer(c, "q", "a1")
	answer(c, "a1", "f")
	answer(c, "q", "a2")
	answer(c, "q", "a3")
}

func TestAParentStartsABranch(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Get(messages).Lists("id", "q", "a3").Has(`{"data":[{"sibling_ids":["q"]},{"sibling_ids":["a1","a2","a3"]}]}`)
	ana.Get(messages+"?leaf=f").Lists("id", "q", "a1", "f")
	ana.Get(messages+"?branch=all").Lists("id", "q", "a1", "f", "a2", "a3")
	ana.Get(messages+"?around=a1").Lists("id", "q", "a1", "f")

	answer(ana, nil, "root").Has(`{"parent_id":null,"sibling_ids":["q","root"]}`)
	ana.Get(messages).Lists("id", "root")
	ana.Post(messages, `{"role":"user","content":"x","parent_id":"nope"}`).Refused(422, "parent_id")
	ana.Put(messages+"/f", `{"role":"user","content":"x","parent_id":"a2"}`).Want(409)
}

func TestChoosingAnInnerMessageSelectsItsNewestDescendant(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Patch(conversation, `{"leaf_id":"a1"}`).Want(200).Has(`{"leaf_id":"f","preview":"f"}`)
	say(ana, "c", "next", "x").Has(`{"parent_id":"f"}`)
	ana.Patch(conversation, `{"leaf_id":"nope"}`).Refused(422, "leaf_id")
}

func TestAnInactiveMessageLeavesTheLeafAlone(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Post(messages, `{"id":"a4","parent_id":"q","role":"assistant","content":"x","activate":false}`).Want(201)
	ana.Get(conversation).Has(`{"leaf_id":"a3","preview":"a3","message_count":6}`)
}

func TestOnlyOneWriterFindsTheLeafItExpects(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, `{"id":"q","role":"user","content":"q","expect_leaf":null}`).Want(201)
	statuses := race(6, func(int) apptest.Reply {
		return ana.Post(messages, `{"role":"assistant","content":"a","expect_leaf":"q"}`)
	})
	equal(t, "statuses", statuses, map[int]int{201: 1, 412: 5})
	ana.Post(messages, `{"expect_leaf":"q","messages":[{"role":"user","content":"x"}]}`).Want(412)
	ana.Post(messages, `{"parent_id":"q","messages":[{"id":"x","role":"user","content":"x"},{"id":"y","role":"user","content":"y"}]}`).Want(201)
	ana.Get(messages).Lists("id", "q", "x", "y")
}

func TestDeletingTheActiveAnswerShowsTheNewestLeft(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Delete(messages + "/a3").Want(204)
	ana.Get(messages).Lists("id", "q", "a2").Has(`{"data":[{"id":"q"},{"sibling_ids":["a1","a2"]}]}`)
	ana.Get(conversation).Has(`{"leaf_id":"a2","preview":"a2","message_count":4}`)
	ana.Get(messages + "/a3").Want(404)
}

func TestDeletingHandsChildrenToTheParent(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Delete(messages + "/a1").Want(204)
	ana.Get(messages + "/f").Want(200).Has(`{"parent_id":"q","sibling_ids":["f","a2","a3"]}`)
	ana.Delete(messages + "/q?subtree=true").Want(204)
	ana.Get(conversation).Has(`{"leaf_id":null,"preview":"","message_count":0}`)
}

func TestDeletingSeveralMessages(t *testing.T) {
	_, ana := start(t)
	forked(ana)
	ana.Post(messages+"/delete", `{"ids":["a2","a3","a3"]}`).Want(204)
	ana.Get(messages+"?branch=all").Lists("id", "q", "a1", "f")
	ana.Post(messages+"/delete", `{"ids":["q","a1"]}`).Want(204)
	ana.Get(messages).Has(`{"data":[{"id":"f","parent_id":null}]}`)
}

func TestAVeryLargeFamilyListsTheNearestSiblings(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	batch := numbered(500, func(int) string { return "x" })
	for _, message := range batch["messages"].([]object) {
		message["parent_id"] = nil
	}
	ana.Post(create, batch).Want(201)
	for id, want := range map[string][]string{"m0": {"200", "m0", "m199"}, "m250": {"200", "m150", "m349"}, "m499": {"200", "m300", "m499"}} {
		equal(t, id, ana.Get(messages+"/"+id).Texts("[sibling_ids.#,sibling_ids.0,sibling_ids.199]"), want)
	}
}
