import assert from "node:assert/strict";
import { test } from "node:test";
import OpenAI, { toFile } from "openai";
import { key, native, tenantKey, url } from "./served.js";

const baseURL = `${url}/openai/v1`;
const openai = new OpenAI({ baseURL, apiKey: key });

async function all(pages) {
  const items = [];
  for await (const item of pages) items.push(item);
  return items;
}

test("a conversation's items page in both orders", async () => {
  const texts = Array.from({ length: 45 }, (_, i) => `line ${i}`);
  const { id } = await openai.conversations.create({ metadata: { topic: "a" }, items: texts.map((content) => ({ role: "user", content })) });
  const said = async (query) => (await all(openai.conversations.items.list(id, query))).map((item) => item.content[0].text);
  assert.deepEqual(await said({ order: "asc", limit: 7, include: ["message.input_image.image_url"] }), texts);
  assert.deepEqual(await said(), texts.toReversed());

  assert.deepEqual((await openai.conversations.update(id, { metadata: { topic: "b" } })).metadata, { topic: "b" });
  const [newest] = (await openai.conversations.items.list(id)).data;
  assert.deepEqual(await openai.conversations.items.retrieve(newest.id, { conversation_id: id }), newest);
  assert.equal((await openai.conversations.items.delete(newest.id, { conversation_id: id })).id, id);
  assert.equal((await native(`/v1/conversations/${id}`)).message_count, 44);
  assert.deepEqual(await openai.conversations.delete(id), { id, object: "conversation.deleted", deleted: true });
  await assert.rejects(openai.conversations.retrieve(id), OpenAI.NotFoundError);
});

test("files are uploaded, listed, read and deleted", async () => {
  const ids = [];
  for (const name of ["a.txt", "ü b.txt", "c.txt"]) {
    const expires_after = { anchor: "created_at", seconds: 3600 };
    const file = await openai.files.create({ file: await toFile(Buffer.from(`in ${name}`), name), purpose: "user_data", expires_after });
    assert.deepEqual([file.filename, file.expires_at - file.created_at], [name, 3600]);
    ids.push(file.id);
  }
  assert.deepEqual((await all(openai.files.list({ limit: 2, order: "asc" }))).map((file) => file.id), ids);
  assert.equal((await openai.files.waitForProcessing(ids[1])).status, "processed");
  assert.equal(await (await openai.files.content(ids[1])).text(), "in ü b.txt");
  assert.equal((await openai.files.delete(ids[1])).deleted, true);
  await assert.rejects(openai.files.content(ids[1]), OpenAI.NotFoundError);
});

test("errors are the SDK's own, and a conflict is not retried", async () => {
  let requests = 0;
  const counted = new OpenAI({ baseURL, apiKey: key, fetch: (...request) => (requests++, fetch(...request)) });
  const { id } = await openai.conversations.create({ items: [{ id: "msg_1", role: "user", content: "a" }] });
  await assert.rejects(counted.conversations.items.create(id, { items: [{ id: "msg_1", role: "user", content: "b" }] }), OpenAI.ConflictError);
  assert.equal(requests, 1);
  await assert.rejects(openai.conversations.items.create(id, { items: [{ role: "wizard", content: "" }] }), { status: 400, param: "items[0].role", code: "invalid" });
  await assert.rejects(new OpenAI({ baseURL, apiKey: "wrong" }).conversations.retrieve(id), OpenAI.AuthenticationError);
  await assert.rejects(new OpenAI({ baseURL, apiKey: tenantKey }).conversations.retrieve(id), /POST \/v1\/keys/);
  const forMe = new OpenAI({ baseURL, apiKey: tenantKey, defaultHeaders: { "Hansard-User": "me" } });
  assert.equal((await forMe.conversations.retrieve(id)).id, id);
});
