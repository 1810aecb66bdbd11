import assert from "node:assert/strict";
import { test } from "node:test";
import { routes } from "../src/generated/routes.js";
import "./methods/administration.js";
import "./methods/bots.js";
import "./methods/conversations.js";
import "./methods/files.js";
import "./methods/memory.js";

const succeeded: string[] = [];
const realFetch = globalThis.fetch;
globalThis.fetch = async (input, init) => {
  const response = await realFetch(input, init);
  if (response.ok) succeeded.push(`${init?.method ?? "GET"} ${new URL(response.url).pathname}`);
  return response;
};

test("the tests above have reached every /v1 operation", () => {
  const missed = Object.entries(routes).filter(([, [method, path]]) => {
    const pattern = new RegExp(`^${method} ${path.replace(/\{\w+\}/g, "[^/]+")}$`);
    return !succeeded.some((request) => pattern.test(request));
  });
  assert.deepEqual(missed.map(([operation]) => operation), [], "give each a method in src/groups, and a test in test/methods");
});
