import { convertToModelMessages, simulateReadableStream, streamText, type ChatInit, type ToolSet, type UIMessage, type UIMessageChunk } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { ChatStore, type Answer } from "../../src/ai-sdk/index.js";
import type { HansardOptions } from "../../src/index.js";
import { Tab } from "./chat.js";
import { gate, newUser } from "./server.js";

type Part = Awaited<ReturnType<MockLanguageModelV3["doStream"]>>["stream"] extends ReadableStream<infer P> ? P : never;

/** An application with one user and the chat "c". Its route gives `answers` in turn. */
export function startApp(answers: Answer[], options?: Partial<HansardOptions>) {
  const hansard = newUser(options);
  const [work, errors]: [Promise<void>[], unknown[]] = [[], []];
  const store = new ChatStore(hansard, { waitUntil: (done) => work.push(done), onError: (error) => errors.push(error) });
  const route: typeof fetch = async (_, init) => {
    if (init?.method === "GET") return store.resume("c");
    return store.respond(JSON.parse(init?.body as string), answers.shift() ?? says("No answer is scripted"));
  };
  const open = async (init?: ChatInit<UIMessage>) => new Tab("/api/chat", { id: "c", messages: (await store.load("c")).messages, fetch: route, ...init });
  return { hansard, store, open, errors, work };
}

export function text(words: string): Part[] {
  return [{ type: "text-start", id: "t" }, { type: "text-delta", id: "t", delta: words }, { type: "text-end", id: "t" }];
}

export function call(toolName: string): Part[] {
  return [{ type: "tool-call", toolCallId: "call-1", toolName, input: '{"city":"Lisbon"}' }];
}

/** Runs `streamText` on the turn's history, with a model that gives one of `steps` for each call. */
export function model(steps: Part[][], tools?: ToolSet, prompts: unknown[] = []): Answer {
  const usage = { inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 }, outputTokens: { total: 1, text: 1, reasoning: 0 } };
  const scripted = new MockLanguageModelV3({
    doStream({ prompt }) {
      prompts.push(prompt);
      const chunks: Part[] = [...(steps.shift() ?? []), { type: "finish", finishReason: { unified: "stop", raw: "stop" }, usage }];
      return Promise.resolve({ stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) });
    },
  });
  return async ({ history, signal }) => {
    const messages = await convertToModelMessages(await history());
    return streamText({ model: scripted, messages, tools, abortSignal: signal, stopWhen: () => steps.length === 0 }).toUIMessageStream();
  };
}

export function says(words: string, prompts?: unknown[]): Answer {
  return model([text(words)], undefined, prompts);
}

/** An answer that thinks, says "Hel", and waits to be released before "lo". */
export function halting() {
  const [released, release] = gate();
  const [aborted, abort] = gate();
  const answer: Answer = ({ signal }) => {
    signal.addEventListener("abort", abort);
    return new ReadableStream<UIMessageChunk>({
      async start(controller) {
        controller.enqueue({ type: "reasoning-start", id: "r" });
        controller.enqueue({ type: "reasoning-delta", id: "r", delta: "Hm" });
        controller.enqueue({ type: "reasoning-end", id: "r" });
        controller.enqueue({ type: "text-start", id: "t" });
        controller.enqueue({ type: "text-delta", id: "t", delta: "Hel" });
        await released;
        controller.enqueue({ type: "text-delta", id: "t", delta: "lo" });
        controller.enqueue({ type: "text-end", id: "t" });
        controller.close();
      },
    });
  };
  return { answer, release, aborted };
}
