import assert from "node:assert/strict";
import { test } from "node:test";
import { all, each, fails, newUser } from "../support/server.js";

test("tasks", async () => {
  const { tasks, events } = newUser();
  await tasks.create("n", { id: "a/1", title: "Design", priority: 0, labels: ["x", "y"] }, { ifAbsent: true });
  await tasks.create("n", { id: "b", title: "Build" });
  assert.deepEqual((await tasks.addDependency("n", "b", "a/1", { actor: "lead" })).blocked_by, ["a/1"]);
  await fails(tasks.addDependency("n", "a/1", "b"), "conflict");
  assert.deepEqual(await each(tasks.list("n", { ready: true }), "id"), ["a/1"]);
  assert.deepEqual(await each(tasks.list("n", { priority: 0, label: ["x", "y"] }), "id"), ["a/1"]);

  assert.equal((await tasks.claim("n", "a/1", { actor: "one" })).status, "in_progress");
  await fails(tasks.claim("n", "a/1", { actor: "two" }), "conflict");
  assert.equal((await tasks.comment("n", "a/1", { text: "Halfway", actor: "one" })).actor, "one");
  assert.deepEqual((await tasks.close("n", "a/1", { reason: "Done" })).comments.map((comment) => comment.text), ["Halfway", "Done"]);
  assert.equal((await all(events.list())).find((event) => event.type === "task.claimed")?.task_id, "a/1");

  await tasks.removeDependency("n", "b", "a/1");
  const { revision, depends_on } = await tasks.get("n", "b");
  assert.deepEqual(depends_on, []);
  assert.equal((await tasks.update("n", "b", { type: "bug" }, { ifMatch: revision })).type, "bug");
  await fails(tasks.delete("n", "b", { ifMatch: revision }), "version_mismatch");
  await tasks.delete("n", "b");
  await fails(tasks.get("n", "b"), "not_found");
});

test("briefings", async () => {
  const { briefings, tasks } = newUser();
  await tasks.create("n", { id: "a", title: "Mend the gate" });
  const frozen = await briefings.create("n", { freeze: true, max_tokens: 500 });
  assert.match(frozen.text, /Mend the gate/);
  await tasks.update("n", "a", { title: "Paint the gate" });
  assert.match((await briefings.create("n")).text, /Paint the gate/);
  assert.deepEqual(await briefings.get("n", frozen.id ?? ""), frozen);
  await briefings.delete("n", frozen.id ?? "");
  await fails(briefings.get("n", frozen.id ?? ""), "not_found");
});

test("sync carries the user's JSON byte for byte", async () => {
  const metadata = String.raw`{"b":12345678901234567890,"1":1.0,"state":{"s":"}\"]\\"}}`;
  const here = newUser({ fetch: (url, init) => fetch(url, typeof init.body === "string" ? { ...init, body: init.body.replace('{"exact":0}', metadata) } : init) });
  const there = newUser();
  await here.entries.put("n.a", "state", { content: '{"a":"b"}', content_type: "json", index: ["a"], metadata: { exact: 0 } });
  await here.tasks.create("n", { id: "t", title: "Build" });
  const summaries = await here.sync.exchange(await all(here.sync.records("n", { limit: 1 })));
  const sent = await here.sync.exchange(await there.sync.exchange(summaries));
  const merged = await there.sync.exchange(sent);
  assert.deepEqual(merged.map(({ key, digest }) => [key, digest]), [["state", sent[0]?.digest], ["t", sent[1]?.digest]]);
  assert.ok((await (await there.export({ format: "jsonl" })).text()).includes(metadata));
  assert.deepEqual((await there.entries.get("n.a", "state")).index, ["a"]);
  assert.equal((await there.tasks.get("n", "t")).title, "Build");
  assert.equal((await there.sync.exchange([{ type: "task", namespace: "n", key: "t", state: "[]" }]))[0]?.error?.code, "invalid");
});

test("sync links", async () => {
  const { sync } = newUser();
  await sync.holdLink("l", { holder: "one", lease: "1m", state: { at: 3 } });
  await fails(sync.holdLink("l", { holder: "two", lease: "1m" }), "conflict");
  assert.deepEqual((await sync.links()).data.map(({ holder, state }) => [holder, state]), [["one", { at: 3 }]]);
  await sync.deleteLink("l");
  assert.deepEqual((await sync.links()).data, []);
});
