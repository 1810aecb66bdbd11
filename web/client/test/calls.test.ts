import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { HansardError } from "../src/index.js";
import { startProxy, type Fault } from "./support/proxy.js";
import { all, each, fails, newUser, tenant } from "./support/server.js";

test("a listing gives a page, pages or items", async () => {
  const { messages } = newUser();
  await messages.appendMany("c", ["1", "2", "3", "4", "5"].map((id) => ({ id, role: "user", content: id })), { create: true });
  const ids = (page: { data: { id: string }[] }) => page.data.map(({ id }) => id).join("");
  const first = await messages.list("c", { limit: 2 });
  assert.equal(ids(first), "45");
  assert.deepEqual((await all(messages.list("c", { limit: 2, cursor: first.next_cursor ?? "" }).pages())).map(ids), ["23", "1"]);
  assert.equal((await each(messages.list("c", { limit: 2 }), "id")).join(""), "54321");
  assert.equal((await each(messages.list("c", { limit: 2, from: "start" }), "id")).join(""), "12345");
  assert.equal((await each(messages.list("c", { limit: 1, around: "3" }), "id")).join(""), "321");
  const cursor = (await messages.list("c", { limit: 1, around: "3" })).newer_cursor ?? "";
  assert.equal((await each(messages.list("c", { cursor, from: "start" }), "id")).join(""), "45");
});

test("a listing fetches no page that is not needed", async (t) => {
  const proxy = await startProxy(t);
  const { conversations } = newUser({ url: proxy.url });
  await Promise.all([conversations.create(), conversations.create()]);
  await conversations.list({ limit: 1 })[Symbol.asyncIterator]().next();
  assert.equal(proxy.seen.length, 3);
});

test("ids and users may hold anything that the server allows", async () => {
  for (const id of ["a/b", "50% ?#&+", "ü 日本 🙂", "../x", "{id}$&", "delete"]) {
    const { messages } = tenant().as(id);
    await messages.put(id, id, { role: "user", content: "Hi" }, { create: true });
    const message = await messages.get(id, id);
    assert.deepEqual([message.conversation_id, message.id], [id, id]);
    assert.equal((await tenant().users.get(id)).id, id);
  }
});

test("an id that would reach another route is refused", async () => {
  const { conversations, messages } = newUser();
  await conversations.create({ id: "c" });
  for (const id of ["..", ".", "", "\ud800"]) await assert.rejects(messages.delete("c", id), { code: "invalid", field: "message_id" });
  await assert.rejects(tenant().as("").channels.deliver("k", { external_id: 1, content: "Hi" }), { code: "invalid", field: "user" });
  assert.equal((await conversations.get("c")).id, "c");
});

test("an error says what the server said", async () => {
  const error: unknown = await newUser().entries.put("n", "k", { content: "x", ttl: "soon" }).catch((thrown: unknown) => thrown);
  assert.ok(error instanceof HansardError);
  assert.deepEqual([error.status, error.code, error.field], [400, "invalid", "ttl"]);
  assert.match(error.message, /not a duration/);
  assert.ok(error.requestId);
});

test("a reply that is not Hansard's is unexpected", async (t) => {
  const proxy = await startProxy(t, ...[200, 404, 200].map((status): Fault => (reply) => reply.writeHead(status).end("<html>")));
  const hansard = newUser({ url: proxy.url });
  await fails(hansard.conversations.list(), "unexpected");
  await fails(hansard.conversations.get("c"), "unexpected");
  await fails(all(hansard.events.follow()), "unexpected");
});

test("an aborted call throws its signal's reason", async (t) => {
  const [controller, reason] = [new AbortController(), new Error("enough")];
  const proxy = await startProxy(t, () => controller.abort(reason));
  await assert.rejects(newUser({ url: proxy.url }).conversations.list({ signal: controller.signal }), reason);
  assert.equal(proxy.seen.length, 1);
});

test("a credential's function is asked to refresh, once", async () => {
  const { token } = await tenant().tokens.create({ user: "refresher" });
  const asked: boolean[] = [];
  const giving = (fresh: string) => tenant({ credential: ({ refresh }) => (asked.push(refresh), Promise.resolve(refresh ? fresh : "stale")) });
  assert.equal((await giving(token).conversations.create({ id: "c" })).id, "c");
  await fails(giving("stale too").conversations.list(), "unauthenticated");
  assert.deepEqual(asked, [false, true, false, true]);
});

test("logging a client shows no credential", () => {
  assert.doesNotMatch(inspect(tenant(), { depth: null }), /hsd_/);
});
