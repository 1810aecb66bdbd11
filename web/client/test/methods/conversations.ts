import assert from "node:assert/strict";
import { test } from "node:test";
import { all, each, fails, newUser } from "../support/server.js";

test("conversations", async () => {
  const { conversations, messages } = newUser();
  const { id, revision } = await conversations.create({ metadata: { app: "web" } });
  await conversations.create();
  assert.deepEqual(await conversations.autoTitle(id, { title: "Trip" }), { applied: true });
  await fails(conversations.update(id, { pinned: true }, { ifMatch: revision }), "version_mismatch");
  await conversations.update(id, { pinned: true }, { ifMatch: revision + 1 });
  await fails(conversations.create({ id }, { ifAbsent: true }), "version_mismatch");
  assert.deepEqual(await each(conversations.list({ metadata: { app: "web" } }), "pinned"), [true]);

  await messages.append(id, { role: "user", content: "Hello" });
  assert.deepEqual((await conversations.context(id, { max_tokens: 500 })).messages, [{ role: "user", content: "Hello" }]);
  assert.equal((await conversations.fork(id)).message_count, 1);
  assert.ok((await conversations.end(id)).ended_at);
  assert.equal((await conversations.get(id)).preview, "Hello");
  await conversations.delete(id, { keep_entries: true });
  await fails(conversations.get(id), "not_found");
});

test("messages", async () => {
  const { messages } = newUser();
  await messages.appendMany("c", ["a", "b", "c"].map((id) => ({ id, role: "user", content: id })), { create: true });
  assert.equal((await messages.put("c", "d", { role: "assistant", content: "one", model: "m" })).parent_id, "c");
  assert.equal((await messages.update("c", "d", { content: "two", model: null }, { ifMatch: 1 })).model, null);
  assert.deepEqual(await each(messages.revisions("c", "d"), "content"), ["two", "one"]);
  await messages.deleteMany("c", ["a", "b"]);
  await messages.delete("c", "c");
  assert.equal((await messages.get("c", "d")).parent_id, null);
  assert.deepEqual((await messages.list("c", { format: "openai" })).data, [{ role: "assistant", content: "two" }]);
});

test("streams", async () => {
  const { streams } = newUser();
  const { id } = await streams.start("c", {}, { create: true });
  await streams.write("c", id, { index: 0, text: "a" });
  assert.equal((await streams.write("c", id, [{ index: 1, text: "b" }, { index: 2, text: "c" }])).next_index, 3);
  const raw = await streams.open("c");
  assert.equal((await streams.finish("c", id, { stats: { output_tokens: 3 } })).content, "abc");
  assert.match(await raw.text(), /event: chunk[^]*event: end/);

  const second = await streams.start("c");
  assert.equal((await streams.cancel("c", second.id)).status, "cancelled");
  await fails(streams.write("c", second.id, { index: 0 }), "conflict");
  assert.deepEqual(await all(streams.follow("c")), []);
});

test("state", async () => {
  const { state, conversations } = newUser();
  await conversations.create({ id: "c" });
  await state.updateUser({ model: "small", tone: "dry" });
  await state.update("c", { model: "large" }, { ttl: "1h" });
  assert.deepEqual((await state.get("c")).effective, { model: "large", tone: "dry" });
  await state.clearUser();
  assert.deepEqual((await state.getUser()).user, {});
  await state.clear("c");
  assert.deepEqual((await state.get("c")).effective, {});
});

test("search, recall and events", async () => {
  const hansard = newUser();
  await hansard.messages.append("c", { role: "assistant", content: "Try oolong tea", metadata: { n: 1 } }, { create: true });
  await hansard.entries.put("food", "k", { content: "Drinks tea daily" });
  assert.deepEqual((await each(hansard.search("tea", { in: ["messages", "entries"], limit: 1 }), "type")).sort(), ["entry", "message"]);
  assert.deepEqual(await each(hansard.search("tea", { metadata: { n: 1 } }), "type"), ["message"]);
  assert.equal((await hansard.recall({ query: "Which tea?", in: ["entries"] })).data[0]?.entry?.key, "k");
  assert.deepEqual((await each(hansard.events.list({ after: 1, limit: 2 }), "seq")).slice(0, 3), [2, 3, 4]);
});
