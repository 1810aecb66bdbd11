import assert from "node:assert/strict";
import { test } from "node:test";
import { each, fails, newTenant, operator, tenant } from "../support/server.js";

test("tenants and settings", async () => {
  const { tenants } = operator;
  const { settings } = tenant({ credential: (await tenants.create({ id: "acme" })).key });
  await tenants.update("acme", { model_tokens_per_day: 9 });
  await settings.update({ titles: false });
  assert.equal((await settings.get()).model_tokens_per_day, 9);
  assert.equal((await tenants.get("acme")).titles, false);
  assert.ok((await each(tenants.list({ limit: 1 }), "id")).includes("acme"));
  await tenants.delete("acme");
  await fails(settings.get(), "unauthenticated");
});

test("the caller and the reference", async () => {
  const client = await newTenant();
  assert.equal((await client.me()).kind, "tenant");
  assert.match(await client.reference(), /^openapi: 3/);
});

test("keys and tokens", async () => {
  const { keys, tokens } = await newTenant();
  const old = await keys.create({ user: "ana" });
  const { id, key } = await keys.rotate(old.id);
  await fails(tenant({ credential: old.key }).conversations.create(), "unauthenticated");
  assert.ok((await each(keys.list({ user: "ana" }), "id")).includes(id));
  await tenant({ credential: key }).conversations.create({ id: "c" });
  await keys.revoke(id);
  await fails(tenant({ credential: key }).conversations.get("c"), "unauthenticated");

  const reader = tenant({ credential: (await tokens.create({ user: "ana", read_only: true })).token });
  assert.deepEqual(await each(reader.conversations.list(), "id"), ["c"]);
  await fails(reader.conversations.delete("c"), "forbidden");
});

test("users, usage, status and erasure", async () => {
  const hansard = await newTenant();
  const [ana, bo] = [hansard.as("ana"), hansard.as("bo")];
  for (const user of [ana, bo]) await user.messages.append("c", { role: "user", author: "cy", content: "Hi" }, { create: true });
  assert.deepEqual(await each(hansard.users.list(), "id"), ["ana", "bo"]);
  assert.equal((await hansard.users.get("ana")).messages, 1);
  assert.equal((await hansard.usage()).stored.messages, 2);
  assert.ok((await hansard.status()).workers.length > 0);

  await ana.erasure.author("cy");
  assert.deepEqual([await each(ana.messages.list("c"), "content"), await each(bo.messages.list("c"), "content")], [[], ["Hi"]]);
  await ana.erasure.self();
  await hansard.erasure.user("bo");
  for (const user of [ana, bo]) await fails(user.conversations.get("c"), "not_found");
});
