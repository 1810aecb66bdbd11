import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { key, native, program, tenantKey, url } from "./served.js";

const overHTTP = (credential) =>
  new StreamableHTTPClientTransport(new URL(`${url}/mcp?namespace=http`), { requestInit: { headers: { authorization: `Bearer ${credential}` } } });
const overStdio = () =>
  new StdioClientTransport({ command: program, args: ["mcp", "--user", "me", "--namespace", "stdio"], env: { HANSARD_URL: url, HANSARD_KEY: tenantKey } });

async function connect(t, transport) {
  const client = new Client({ name: "test", version: "1" });
  t.after(() => client.close());
  await client.connect(transport);
  return client;
}

for (const [name, transport] of Object.entries({ http: () => overHTTP(key), stdio: overStdio })) {
  test(`the tools work over ${name}`, async (t) => {
    const client = await connect(t, transport());
    assert.match(client.getInstructions(), /recall/);
    // Listing them makes the client check each result against its schema.
    const { tools } = await client.listTools();
    assert.deepEqual(tools.find((tool) => tool.name === "remember").inputSchema.required, ["content"]);
    assert.equal(tools.find((tool) => tool.name === "recall").annotations.readOnlyHint, true);
    const call = async (tool, input) => {
      const result = await client.callTool({ name: tool, arguments: input });
      assert.ok(!result.isError, result.content[0].text);
      assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
      return result.structuredContent;
    };

    const saved = await call("remember", { content: "Releases are cut on Tuesdays." });
    assert.equal((await native(`/v1/namespaces/${name}/entries/${saved.key}`)).content, "Releases are cut on Tuesdays.");
    const { results } = await call("recall", { query: "when do we release?", namespace: name });
    assert.deepEqual(results.map((found) => found.key), [saved.key]);
    await call("forget", { key: results[0].key, namespace: results[0].namespace });
    const again = await client.callTool({ name: "forget", arguments: { key: saved.key } });
    assert.deepEqual([again.isError, /call recall/.test(again.content[0].text)], [true, true]);

    const { conversation_id } = await call("save_messages", { messages: ["a", "b", "c"].map((content) => ({ role: "user", content })) });
    const newest = await call("history", { conversation_id, limit: 2 });
    const oldest = await call("history", { conversation_id, cursor: newest.older_cursor });
    assert.deepEqual([...oldest.messages, ...newest.messages].map((message) => message.content), ["a", "b", "c"]);
    assert.equal((await call("history")).conversations[0].conversation_id, conversation_id);
    await assert.rejects(client.callTool({ name: "nothing" }), /unknown tool/);
  });
}

test("a credential that names no user is told what to do", async (t) => {
  await assert.rejects(connect(t, overHTTP(tenantKey)), /POST \/v1\/keys/);
  await assert.rejects(connect(t, overHTTP("wrong")), /unknown or has been revoked/);
});
