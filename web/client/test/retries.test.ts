import assert from "node:assert/strict";
import { test } from "node:test";
import { refuse, startProxy } from "./support/proxy.js";
import { each, fails, newUser, tenant } from "./support/server.js";

test("a POST whose replies are lost has one effect", async (t) => {
  const proxy = await startProxy(t, "lose", "truncate");
  const { messages } = newUser({ url: proxy.url });
  const { id } = await messages.append("c", { role: "user", content: "Once" }, { create: true });
  assert.equal(proxy.seen.length, 3);
  assert.deepEqual(await each(messages.list("c"), "id"), [id]);
});

test("so has an upload, a chunk and a finish", async (t) => {
  const proxy = await startProxy(t, "lose", "pass", "pass", "lose", "pass", "lose");
  const { attachments, streams } = newUser({ url: proxy.url });
  const file = await attachments.upload("bytes", { onProgress: () => undefined });
  const { id } = await streams.start("c", {}, { create: true });
  await streams.write("c", id, { index: 0, text: "a" });
  assert.equal((await streams.finish("c", id)).content, "a");
  assert.equal(proxy.seen.length, 7);
  assert.deepEqual(await each(attachments.list(), "id"), [file.id]);
});

test("the caller's key makes two calls one", async () => {
  const { conversations } = newUser();
  const create = () => conversations.create({}, { idempotencyKey: "once" });
  assert.equal((await create()).id, (await create()).id);
});

test("a stream is not sent twice", async (t) => {
  const proxy = await startProxy(t, "lose");
  await fails(newUser({ url: proxy.url }).attachments.upload(new Blob(["bytes"]).stream()), "network");
  assert.equal(proxy.seen.length, 1);
});

test("a DELETE whose reply is lost succeeds", async (t) => {
  const proxy = await startProxy(t, "pass", "lose");
  const { conversations } = newUser({ url: proxy.url });
  await conversations.create({ id: "c" });
  await conversations.delete("c");
  await fails(conversations.delete("c"), "not_found");
});

test("a PATCH whose reply is lost makes one version, and no false mismatch", async (t) => {
  const proxy = await startProxy(t, "pass", "lose", "pass", "lose");
  const { entries } = newUser({ url: proxy.url });
  await entries.put("n", "k", { content: "one" });
  assert.equal((await entries.update("n", "k", { content: "two" })).version, 2);
  await fails(entries.update("n", "k", { content: "three" }, { ifMatch: 2 }), "network");
  assert.equal((await entries.get("n", "k")).version, 3);
});

test("a lost erasure is not reported as a bad credential", async (t) => {
  const proxy = await startProxy(t, "lose");
  const { token } = await tenant().tokens.create({ user: "leaver" });
  await fails(tenant({ url: proxy.url, credential: token }).erasure.self(), "network");
});

test("429, 503 and a gateway's errors are retried", async (t) => {
  const proxy = await startProxy(t, refuse(429, "rate_limited"), refuse(503, "unavailable"), (reply) => reply.writeHead(502).end("Bad Gateway"));
  assert.equal((await newUser({ url: proxy.url }).conversations.create({ id: "c" })).id, "c");
  assert.equal(proxy.seen.length, 4);
});

test("retries end at their limit, at a long Retry-After, and at other errors", async (t) => {
  const proxy = await startProxy(t, refuse(503, "unavailable"), refuse(503, "unavailable"), refuse(429, "rate_limited", "3600"), refuse(500, "internal"));
  const { conversations } = newUser({ url: proxy.url, retries: 1 });
  await fails(conversations.list(), "unavailable");
  await assert.rejects(conversations.list(), { code: "rate_limited", retryAfter: 3600 });
  await fails(conversations.list(), "internal");
  assert.equal(proxy.seen.length, 4);
});

test("Retry-After is waited for, unless the call is aborted", async (t) => {
  const proxy = await startProxy(t, refuse(429, "rate_limited", "50"));
  const [controller, reason, realTimeout] = [new AbortController(), new Error("enough"), setTimeout];
  t.mock.method(globalThis, "setTimeout", (work: () => void, delay: number) => {
    if (delay > 50_000 && delay < 51_000) queueMicrotask(() => controller.abort(reason));
    return realTimeout(work, delay);
  });
  await assert.rejects(newUser({ url: proxy.url }).conversations.list({ signal: controller.signal }), reason);
  assert.equal(proxy.seen.length, 1);
});
