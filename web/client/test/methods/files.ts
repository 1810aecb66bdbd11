import assert from "node:assert/strict";
import { test } from "node:test";
import { each, fails, newUser } from "../support/server.js";

test("attachments", async () => {
  const { attachments } = newUser();
  const { id } = await attachments.upload(new File(["hello there"], "a b.txt", { type: "text/plain" }), { metadata: { from: "test" } });
  const { name, metadata } = await attachments.get(id);
  assert.deepEqual([name, metadata], ["a b.txt", { from: "test" }]);
  assert.equal(await (await attachments.content(id, { range: "bytes=0-4" })).text(), "hello");
  assert.equal((await attachments.headers(id)).get("Content-Length"), "11");
  assert.match((await attachments.text(id)).text_status, /pending|complete/);

  const { url } = await attachments.signUrl(id, { ttl: "1m" });
  assert.equal(await (await fetch(url)).text(), "hello there");
  assert.equal((await fetch(url, { method: "HEAD" })).status, 200);
  assert.deepEqual(await each(attachments.list(), "id"), [id]);
  await attachments.delete(id);
  await fails(attachments.content(id), "not_found");
});

test("an upload takes bytes, text or a stream, and reports its progress", async () => {
  const { attachments } = newUser();
  for (const [file, total] of [[new Uint8Array([1, 2, 3]), 3], ["abc", 3], [new Blob(["abc"]).stream(), undefined]] as const) {
    let last: unknown;
    assert.equal((await attachments.upload(file, { onProgress: (...progress) => (last = progress) })).size, 3);
    assert.deepEqual(last, [3, total]);
  }
});

test("what one user exports, another imports", async () => {
  const [from, to] = [newUser(), newUser()];
  await from.messages.append("c", { role: "user", content: "Hello" }, { create: true });
  const { id } = await to.imports.start(new File([await (await from.export()).blob()], "mine.zip"));
  const heard: string[] = [];
  const { status, messages } = await to.imports.wait(id, { onPoll: (reading) => heard.push(reading.status) });
  assert.deepEqual([status, messages, heard.at(-1)], ["done", 1, "done"]);
  assert.deepEqual(await each(to.imports.list(), "name"), ["mine.zip"]);
  assert.match(await (await to.export({ format: "markdown" })).text(), /Hello/);
});
