import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@langchain/langgraph-sdk";
import { key, native, tenantKey, url } from "./served.js";

const storeOf = (apiKey, defaultHeaders) => new Client({ apiUrl: `${url}/langgraph`, apiKey, defaultHeaders }).store;
const store = storeOf(key);
const keysOf = ({ items }) => items.map((item) => item.key);

test("an item is put, read, found and deleted", async () => {
  const namespace = ["memories", "a b/ü"];
  const value = { text: "Likes strong tea", hidden: "walrus" };
  await store.putItem(namespace, "drink/1", value, { index: ["text"], ttl: 1.5 });
  const item = await store.getItem(namespace, "drink/1", { refreshTtl: true });
  assert.deepEqual([item.namespace, item.value], [namespace, value]);
  assert.ok(Date.parse(item.createdAt) > 0);
  assert.equal((await native(`/v1/namespaces/${encodeURIComponent(namespace.join("."))}/entries/drink%2F1`)).ttl, 90);

  const found = await store.searchItems(["memories"], { query: "what tea?" });
  assert.deepEqual(keysOf(found), ["drink/1"]);
  assert.ok(found.items[0].score > 0);
  assert.deepEqual(keysOf(await store.searchItems(["memories"], { query: "walrus" })), []);
  await store.deleteItem(namespace, "drink/1");
  assert.equal(await store.getItem(namespace, "drink/1"), null);
});

test("items and namespaces page", async () => {
  for (let n = 0; n < 25; n++) await store.putItem(["counts", `g${n % 3}`, "all"], `k${n}`, { n });
  const pages = await Promise.all([0, 10, 20].map((offset) => store.searchItems(["counts"], { offset, filter: { n: { $gte: 2 } } })));
  assert.deepEqual(pages.map(({ items }) => items.length), [10, 10, 3]);
  assert.equal(new Set(pages.flatMap(keysOf)).size, 23);
  const { namespaces } = await store.listNamespaces({ prefix: ["counts", "*"], suffix: ["all"], maxDepth: 2, limit: 2, offset: 1 });
  assert.deepEqual(namespaces, [["counts", "g1"], ["counts", "g2"]]);
});

test("errors name their cause", async () => {
  await assert.rejects(store.searchItems([], { filter: { n: { $like: 1 } } }), /is not an operator/);
  await assert.rejects(storeOf("wrong").listNamespaces(), { status: 401 });
  await assert.rejects(storeOf(tenantKey).listNamespaces(), /POST \/v1\/keys/);
  assert.deepEqual(await storeOf(tenantKey, { "Hansard-User": "other" }).listNamespaces(), { namespaces: [] });
});
