import assert from "node:assert/strict";
import { test } from "node:test";
import { refuse, startProxy } from "./support/proxy.js";
import { all, fails, gate, newUser, next, tenant } from "./support/server.js";

test("a message is followed across a cut, each chunk once", async (t) => {
  const proxy = await startProxy(t);
  const { streams } = tenant().as("streamer");
  await streams.start("c", { id: "a:ü" }, { create: true });
  await streams.write("c", "a:ü", { index: 0, text: "Hel", data: { n: 1 } });
  const heard = tenant({ url: proxy.url }).as("streamer").streams.follow("c");
  assert.deepEqual(await next(heard), { type: "chunk", message_id: "a:ü", index: 0, text: "Hel", data: { n: 1 } });

  proxy.cut();
  const long = "🙂\u2028\n".repeat(50_000);
  await streams.write("c", "a:ü", { index: 1, text: long });
  const second = await next(heard);
  assert.ok(second.type === "chunk" && second.text === long);
  const message = await streams.finish("c", "a:ü");
  assert.deepEqual(await all(heard), [{ type: "end", message }]);
});

test("a message that ends during a cut still gives its end", async (t) => {
  const proxy = await startProxy(t);
  const { streams } = tenant().as("ender");
  const { id } = await streams.start("c", { content: "Opening" }, { create: true });
  const heard = tenant({ url: proxy.url }).as("ender").streams.follow("c");
  assert.deepEqual(await next(heard), { type: "text", message_id: id, text: "Opening" });
  proxy.cut();
  const message = await streams.cancel("c", id);
  assert.deepEqual((await all(heard)).at(-1), { type: "end", message });
});

test("a deleted message ends its followers with an error", async () => {
  const { streams, messages } = newUser();
  const { id } = await streams.start("c", { content: "Opening" }, { create: true });
  const heard = streams.follow("c");
  await next(heard);
  await messages.delete("c", id);
  await fails(next(heard), "not_found");
});

test("a feed that has had no event misses none during an outage that outlasts the retries", async (t) => {
  const proxy = await startProxy(t);
  const { conversations } = tenant().as("listener");
  await conversations.create({ id: "before" });
  const [placed, place] = gate();
  // Cuts the first connection once the client has been given the feed's place.
  const cutting = async (url: string, init: RequestInit) => {
    const response = await fetch(url, init);
    if (proxy.seen.length > 1) return response;
    const first = await response.body?.getReader().read();
    proxy.faults.push(refuse(503, "unavailable"));
    proxy.cut();
    await conversations.create({ id: "during" });
    return new Response(first?.value, response);
  };
  const feed = tenant({ url: proxy.url, retries: 0, fetch: cutting }).as("listener").events.follow({ from: "now", onConnect: place });
  const [event] = await Promise.all([next(feed), placed]);
  assert.deepEqual([event.conversation_id, proxy.seen.length], ["during", 3]);
  await feed.return();
});

test("leaving the loop hangs up, and aborting throws", async (t) => {
  const [closed, close] = gate();
  const proxy = await startProxy(t, (reply) => reply.on("close", close).writeHead(200, { "Content-Type": "text/event-stream" }).write(': hi\r\n\r\ndata: {"seq":\r\ndata: 7}\r\n\r\n'));
  const { events } = newUser({ url: proxy.url });
  const scripted = events.follow();
  assert.equal((await next(scripted)).seq, 7);
  await scripted.return();
  await closed;

  const controller = new AbortController();
  await assert.rejects(all(events.follow({ signal: controller.signal, onConnect: () => setImmediate(() => controller.abort()) })), { name: "AbortError" });
});

test("a feed ends when its key is revoked", async () => {
  const { keys } = tenant();
  const { id, key } = await keys.create({ user: "revoked" });
  const [connected, onConnect] = gate();
  const ended = fails(all(tenant({ credential: key }).events.follow({ onConnect })), "unauthenticated");
  await connected;
  await keys.revoke(id);
  await tenant().as("revoked").conversations.create();
  await ended;
});
