import assert from "node:assert/strict";
import { test } from "node:test";
import { each, fails, newUser } from "../support/server.js";

test("namespaces", async () => {
  const { namespaces } = newUser();
  await namespaces.put("work.a", { max_entries: 5 });
  await namespaces.put("home");
  await namespaces.update("work.a", { default_ttl: "1h" });
  const { max_entries, default_ttl } = await namespaces.get("work.a");
  assert.deepEqual([max_entries, default_ttl], [5, 3600]);
  assert.deepEqual(await each(namespaces.list({ prefix: "work" }), "id"), ["work.a"]);
  await namespaces.delete("home");
  await fails(namespaces.get("home"), "not_found");
});

test("entries", async () => {
  const { entries, messages } = newUser();
  await messages.append("c", { id: "m", role: "assistant", content: "Noted" }, { create: true });
  const added = await entries.add("n", { content: "Has a dog", tags: ["a"], sources: [{ conversation_id: "c", message_id: "m" }] });
  assert.deepEqual(await each(entries.learnedFrom("c", { message_id: "m" }), "key"), [added.key]);

  await entries.put("n", "drink", { content: "tea", tags: ["a", "b"], confidence: 0.5 }, { ifAbsent: true });
  assert.deepEqual(await each(entries.list("n", { tag: ["a", "b"] }), "key"), ["drink"]);
  await entries.update("n", "drink", { content: "coffee" }, { ifMatch: 1 });
  assert.equal((await entries.get("n", "drink", { version: 1 })).content, "tea");
  await entries.delete("n", "drink", { reason: "asked" });
  assert.equal((await entries.revert("n", "drink", { version: 1 })).content, "tea");
  assert.deepEqual(await each(entries.versions("n", "drink"), "op"), ["revert", "delete", "update", "create"]);
  assert.equal((await entries.reinforce("n", "drink")).reinforcement_count, 1);
  assert.equal((await entries.timeline("n", "drink", { before: 1 })).before[0]?.key, added.key);
});

test("curation", async () => {
  const { curation, preferences } = newUser();
  const decision = await curation.propose("n", { content: "I live in Lisbon near the river" });
  assert.deepEqual(await each(curation.decisions("n", { op: "add" }), "id"), [decision.id]);
  assert.ok((await curation.revertDecision("n", decision.id)).reverted_at);
  assert.equal((await curation.capture("n", { content: "## Key Learnings\n\n1. The cache must be flushed before every deploy of the server" })).saved, 1);
  assert.match((await curation.suggestKey("n", { title: "Auth model" })).key, /\/auth-model$/);

  await curation.addNote("n", { content: "Shipped the importer", date: "2025-03-01" });
  assert.deepEqual((await curation.days("n")).data, [{ date: "2025-03-01", count: 1 }]);
  assert.deepEqual(await each(curation.notes("n", "2025-03-01"), "content"), ["Shipped the importer"]);
  const run = await curation.consolidate("n");
  assert.deepEqual(await each(curation.consolidations("n"), "id"), [run.id]);

  await preferences.update({ extract: false });
  assert.deepEqual(await preferences.get(), { extract: false });
});
