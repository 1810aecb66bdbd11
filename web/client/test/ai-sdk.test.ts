import assert from "node:assert/strict";
import { test } from "node:test";
import { createUIMessageStream, isToolUIPart, tool, validateUIMessages, type UIMessage } from "ai";
import { z } from "zod";
import type { Answer } from "../src/ai-sdk/index.js";
import { call, halting, model, says, startApp, text } from "./support/app.js";
import { texts } from "./support/chat.js";
import { refuse, startProxy } from "./support/proxy.js";
import { each, fails } from "./support/server.js";

const inputSchema = z.object({ city: z.string() });
const file = { type: "file", mediaType: "text/plain", filename: "a.txt", url: "data:text/plain;base64,aGk=" } as const;
const shape = (messages: UIMessage[]): unknown => JSON.parse(JSON.stringify(messages.map(({ id, role, parts }) => ({ id, role, parts }))));
const outputs = (message?: UIMessage) => message?.parts.filter(isToolUIPart).map((part) => part.output);

test("a reload shows what was sent and answered", async () => {
  const prompts: unknown[] = [];
  const { store, open } = startApp([says("One"), says("Two", prompts)]);
  assert.deepEqual(await store.load("c"), { messages: [], details: {}, streaming: false });
  assert.equal((await store.resume("c")).status, 204);
  const tab = await open();
  await tab.sendMessage({ text: "First", files: [file], metadata: { at: 1 } });
  await tab.sendMessage({ text: "Second" });

  const { messages } = await open();
  assert.deepEqual(texts(messages), ["First", "One", "Second", "Two"]);
  assert.deepEqual(shape(await validateUIMessages({ messages })), shape(tab.messages));
  assert.deepEqual(messages[0]?.metadata, { at: 1 });
  assert.match(JSON.stringify(prompts), /First.*One.*Second/);
});

test("regenerating makes a sibling, and switching brings the other branch back", async () => {
  const prompts: unknown[] = [];
  const { store, open, hansard } = startApp([says("One"), says("Later"), says("Again", prompts), says("On")]);
  const tab = await open();
  await tab.sendMessage({ text: "Question", files: [file] });
  await tab.sendMessage({ text: "More" });
  const first = tab.messages[1]?.id ?? "";
  await tab.regenerate({ messageId: first });
  assert.doesNotMatch(JSON.stringify(prompts), /One/);

  const { messages, details } = await store.load("c");
  const second = tab.messages[1]?.id ?? "";
  assert.deepEqual([texts(messages), details[second]?.sibling_ids], [["Question", "Again"], [first, second]]);
  tab.messages = (await store.switchBranch("c", first)).messages;
  await tab.sendMessage({ text: "Go" });
  assert.deepEqual(texts((await open()).messages), ["Question", "One", "More", "Later", "Go", "On"]);
  assert.equal((await hansard.conversations.get("c")).message_count, 7);
});

test("an edit makes one sibling, however often it is answered", async () => {
  const { store, open } = startApp([says("One"), says("Two"), says("Three"), says("Four")]);
  const tab = await open();
  await tab.sendMessage({ text: "Old" });
  const messageId = tab.messages[0]?.id ?? "";
  await tab.sendMessage({ text: "New", messageId });
  await tab.regenerate();
  await tab.sendMessage({ text: "More" });

  const { messages, details } = await store.load("c");
  assert.deepEqual(texts(messages), ["New", "Three", "More", "Four"]);
  assert.deepEqual(messages.map(({ id }) => details[id]?.sibling_ids.length), [2, 2, 1, 1]);
  assert.deepEqual(texts((await store.switchBranch("c", messageId)).messages), ["Old", "One"]);
});

test("an answer goes on when its browser leaves, and a reload resumes it", async () => {
  const { answer, release } = halting();
  const { store, open, work } = startApp([answer]);
  const first = await open();
  const sent = first.sendMessage({ text: "Question" });
  await first.shows("Hel");
  await Promise.all([first.stop(), sent]);

  const witness = await open({ messages: [] });
  const witnessed = witness.resumeStream();
  await witness.shows("Hel");
  const second = await open();
  assert.deepEqual([texts(second.messages), (await store.load("c")).streaming], [["Question", "Hel"], true]);
  second.messages = second.messages.map((message) => (message.role === "user" ? message : { ...message, parts: [{ type: "text", text: "H" }] }));
  const resumed = second.resumeStream();
  await second.shows("Hel");
  release();
  assert.equal(work.length, 1);
  await Promise.all([resumed, witnessed, ...work]);
  assert.deepEqual(texts(second.messages), ["Question", "Hello"]);
  assert.deepEqual(shape(second.messages), shape((await store.load("c")).messages));
});

for (const silent of [true, false]) {
  test(`stop aborts a model that ${silent ? "is silent" : "goes on"}, and keeps what came before`, async () => {
    const { answer, release, aborted } = halting();
    const { store, open, errors } = startApp([answer]);
    const [tab, other] = [await open(), await open()];
    const sent = tab.sendMessage({ text: "Question" });
    await tab.shows("Hel");
    const resumed = other.resumeStream();
    await other.shows("Hel");
    await store.stop("c");
    if (!silent) release();
    await Promise.all([aborted, sent, resumed]);

    const { messages, details } = await store.load("c");
    assert.deepEqual(messages[1]?.parts.map((part) => "text" in part && [part.text, part.state]), [["Hm", "done"], ["Hel", "done"]]);
    assert.deepEqual([details[messages[1].id]?.status, tab.status, other.status, errors], ["cancelled", "ready", "ready", []]);
  });
}

test("a tool that runs on the server is stored with its result", async () => {
  const { open } = startApp([model([call("weather"), text("Sunny")], { weather: tool({ inputSchema, execute: () => ({ sky: "clear" }) }) })]);
  const tab = await open();
  await tab.sendMessage({ text: "Weather?" });
  assert.deepEqual(outputs(tab.lastMessage), [{ sky: "clear" }]);
  assert.deepEqual(shape((await open()).messages), shape(tab.messages));
});

test("a tool that runs in the browser continues its message", async () => {
  const prompts: unknown[] = [];
  const tools = { locate: tool({ inputSchema, outputSchema: z.string() }) };
  const { open } = startApp([model([call("locate")], tools), model([text("Found")], tools, prompts)]);
  const tab = await open();
  await tab.sendMessage({ text: "Where?" });
  await tab.addToolOutput({ tool: "locate", toolCallId: "call-1", output: "Alfama" });
  await tab.sendMessage();
  assert.match(JSON.stringify(prompts), /Alfama/);
  assert.deepEqual([texts(tab.messages), outputs(tab.lastMessage)], [["Where?", "Found"], ["Alfama"]]);
  assert.deepEqual(shape((await open()).messages), shape(tab.messages));
});

test("an approval survives a reload, and cannot change the call", async () => {
  const tools = { book: tool({ inputSchema, needsApproval: true, execute: ({ city }) => `Booked ${city}` }) };
  const { open } = startApp([model([call("book")], tools), model([text("Done")], tools)]);
  await (await open()).sendMessage({ text: "Book it" });
  const tab = await open();
  const pending = tab.lastMessage?.parts.find(isToolUIPart);
  assert.equal(pending?.state, "approval-requested");
  pending.input = { city: "Porto" };
  await tab.addToolApprovalResponse({ id: pending.approval.id, approved: true });
  await tab.sendMessage();
  const { messages } = await open();
  assert.deepEqual([texts(messages), outputs(messages[1])], [["Book it", "Done"], ["Booked Lisbon"]]);
});

test("an answer that fails is interrupted, tells the browser no details, and can be followed", async () => {
  const failure = new Error("secret");
  const { store, open, errors } = startApp([() => Promise.reject(failure), says("Better")]);
  const tab = await open();
  await tab.sendMessage({ text: "Question" });
  assert.deepEqual([tab.error?.message, errors], ["The answer failed.", [failure]]);
  await tab.sendMessage({ text: "Well?" });
  const { messages, details } = await store.load("c");
  assert.deepEqual(messages.map(({ id }) => details[id]?.status), ["complete", "interrupted", "complete", "complete"]);
});

test("a turn has context, and stores its annotations and metadata", async () => {
  let prompt = "";
  const answer: Answer = async ({ context, annotate }) => {
    prompt = texts(await context({ max_tokens: 1000 })).join("\n");
    annotate({ model: "small", stats: { output_tokens: 2 } });
    return createUIMessageStream({ execute: ({ writer }) => writer.write({ type: "start", messageId: "other", messageMetadata: { mood: "calm" } }) });
  };
  const { hansard, open } = startApp([answer]);
  await hansard.entries.put("default", "drink", { content: "Drinks oolong", pinned: true });
  const tab = await open();
  await tab.sendMessage({ text: "Question" });
  assert.match(prompt, /oolong[^]*Question/);
  const stored = await hansard.messages.get("c", tab.lastMessage?.id ?? "");
  assert.deepEqual([stored.model, stored.stats, stored.metadata], ["small", { output_tokens: 2 }, { mood: "calm" }]);
});

test("an answer whose chunks cannot be written is still shown and stored", async (t) => {
  const proxy = await startProxy(t);
  const scripted = (url: string, init: RequestInit) => {
    if (url.endsWith("/chunks")) proxy.faults.push(refuse(500, "internal"));
    return fetch(url.endsWith("/chunks") ? proxy.url : url, init);
  };
  const { open, errors } = startApp([says("Whole")], { fetch: scripted });
  const tab = await open();
  await tab.sendMessage({ text: "Question" });
  assert.deepEqual([tab.status, errors.length, texts((await open()).messages)], ["ready", 1, ["Question", "Whole"]]);
});

test("a browser adds only a user's messages", async () => {
  const { store, hansard } = startApp([]);
  const said = (id: string, role: string) => ({ id, role, parts: [{ type: "text", text: id }] });
  const respond = async (...messages: unknown[]) => (await store.respond({ id: "c", messages }, says("Answer"))).text();
  await respond(said("rules", "system"), said("greeting", "assistant"), said("unsent", "user"), said("question", "user"));
  await respond(said("alone", "user"));
  assert.deepEqual(await each(hansard.messages.list("c", { from: "start" }), "content"), ["unsent", "question", "Answer", "alone", "Answer"]);

  await fails(store.respond(null, says("")), "invalid");
  for (const bad of [[], [null], [said("new", "system")], [said("new", "assistant")], [{ id: "new", role: "user", parts: [{ type: "text" }] }]]) {
    await fails(respond(...bad), "invalid");
  }
});
