import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent, OpenAIConversationsSession, Usage, run, setTracingDisabled, tool } from "@openai/agents";
import { z } from "zod";
import { key, native, url } from "./served.js";

setTracingDisabled(true);

const sessionOf = (conversationId) => new OpenAIConversationsSession({ baseURL: `${url}/openai/v1`, apiKey: key, conversationId });
const answer = (text) => ({ type: "message", role: "assistant", status: "completed", content: [{ type: "output_text", text }] });
const call = (callId, city) => ({ type: "function_call", callId, name: "weather", status: "completed", arguments: JSON.stringify({ city }) });

/** An agent whose model gives these outputs in turn, and notes what it was given. */
function scripted(...outputs) {
  const inputs = [];
  const model = { getResponse: async ({ input }) => (inputs.push(input), { usage: new Usage(), output: outputs.shift() }) };
  const weather = tool({ name: "weather", description: "The weather", parameters: z.object({ city: z.string() }), execute: ({ city }) => `sun in ${city}` });
  return { inputs, agent: new Agent({ name: "guide", model, tools: [weather] }) };
}

test("an agent's turns, with reasoning and parallel calls, reach its next run", async () => {
  const thought = { type: "reasoning", id: "rs_1", content: [{ type: "input_text", text: "Ask twice." }] };
  const { agent, inputs } = scripted([thought, call("a", "Lyon"), call("b", "Porto")], [answer("Sun in both.")], [answer("Yes.")]);
  const session = sessionOf();
  assert.equal((await run(agent, "Weather in Lyon and Porto?", { session })).finalOutput, "Sun in both.");
  await run(agent, "Sure?", { session: sessionOf(session.sessionId) });

  const history = inputs.at(-1);
  assert.deepEqual(history.map((item) => item.callId ?? item.role ?? item.type), ["user", "reasoning", "a", "b", "a", "b", "assistant", "user"]);
  assert.equal(history[1].content[0].text, "Ask twice.");
  assert.equal(history[5].output, "sun in Porto");
  const stored = await native(`/v1/conversations/${session.sessionId}/messages?role=tool`);
  assert.deepEqual(stored.data.map((message) => message.tool_name), ["weather", "weather"]);
});

test("a session takes many items at once, and pops and clears", async () => {
  const session = sessionOf();
  await session.addItems(Array.from({ length: 130 }, (_, i) => ({ role: "user", content: `line ${i}` })));
  assert.equal((await session.getItems()).length, 130);
  assert.equal((await session.getItems(110))[0].content[0].text, "line 20");
  assert.equal((await session.popItem()).content[0].text, "line 129");
  assert.equal((await session.getItems(1))[0].content[0].text, "line 128");
  const id = session.sessionId;
  await session.clearSession();
  await assert.rejects(sessionOf(id).getItems(), { status: 404 });
});

test("a session reads what was written in other shapes", async () => {
  const gif = "R0lGODlhAQABAAAAACw=";
  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Look", attachments: [{ name: "a.gif", data: gif }, { name: "a.txt", data: "aGk=" }] },
    { role: "assistant", content: [{ type: "thinking", thinking: "Hm." }, { type: "text", text: "One moment." }, { type: "tool_use", id: "t", name: "weather", input: { city: "Lyon" } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "sun" }] },
    { role: "assistant", parts: [{ type: "step-start" }, { type: "data-x", data: 1 }, { type: "file", mediaType: "image/gif", url: `data:image/gif;base64,${gif}` }, { type: "text", text: "Sun." }] },
  ];
  await native("/v1/conversations/mixed/messages?create=true", { messages });
  const { agent, inputs } = scripted([answer("Fine.")]);
  await run(agent, "Thanks", { session: sessionOf("mixed") });
  assert.deepEqual(inputs[0].map((item) => item.role ?? item.type), ["system", "user", "reasoning", "assistant", "function_call", "function_call_result", "assistant", "user"]);
  assert.deepEqual(inputs[0][1].content.map((part) => part.image ?? part.filename ?? part.text), ["Look", `data:image/gif;base64,${gif}`, "a.txt"]);
});
