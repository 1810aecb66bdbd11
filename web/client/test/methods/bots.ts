import assert from "node:assert/strict";
import { test } from "node:test";
import { each, fails, newTenant } from "../support/server.js";

test("channels", async () => {
  const { channels } = await newTenant();
  const key = "telegram:-100/7";
  const { user, conversation_id } = await channels.deliver(key, { external_id: 1, content: "Hi" });
  assert.equal(user, `channel:${key}`);
  assert.equal((await channels.editMessage(key, "1", { content: "Hello" })).message?.content, "Hello");
  await channels.takeTurn(key, { external_id: 1 });
  await fails(channels.takeTurn(key, { external_id: 1 }), "conflict");
  await channels.deleteMessage(key, "1");
  assert.equal((await channels.deliver(key, { external_id: 1, content: "Hi" })).deleted, true);
  await channels.reset(key);
  assert.notEqual((await channels.get(key)).conversation_id, conversation_id);
  assert.deepEqual(await each(channels.list(), "key"), [key]);
  await channels.delete(key);
  await fails(channels.get(key), "not_found");
});

test("consumers", async () => {
  const hansard = await newTenant();
  const { consumers } = hansard;
  const pull = async () => (await consumers.pull("w", { wait: "20s" })).data.map((event) => event.delivery_id ?? "");
  await consumers.put("w", { types: ["conversation.created"], max_attempts: 1 });
  await hansard.as("ana").conversations.create();
  assert.deepEqual(await consumers.nack("w", await pull()), { count: 1 });
  assert.deepEqual(await each(consumers.deadLetters("w"), "user"), ["ana"]);
  assert.deepEqual(await consumers.redrive("w"), { count: 1 });
  assert.deepEqual(await consumers.ack("w", await pull()), { count: 1 });
  assert.equal((await consumers.get("w")).lag, 0);
  await consumers.delete("w");
  assert.deepEqual(await each(consumers.list(), "name"), []);
});
