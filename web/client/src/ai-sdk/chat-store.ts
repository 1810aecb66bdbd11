import { createUIMessageStreamResponse, UI_MESSAGE_STREAM_HEADERS, type UIMessage, type UIMessageChunk } from "ai";
import type { Hansard } from "../hansard.js";
import type { Body, CallOptions } from "../http/operation.js";
import { branch, load, orMissing, type History } from "./history.js";
import { record, type Annotation } from "./recording.js";
import { relay } from "./relay.js";
import { storeRequest, type Place } from "./request.js";

/** What an answer is made from. */
export interface Turn<UI extends UIMessage = UIMessage> {
  conversationId: string;
  /** Aborts when the answer is stopped, and not when the browser leaves. Pass it to the model. */
  signal: AbortSignal;
  /** The whole branch that is to be answered. */
  history: () => Promise<UI[]>;
  /** As much of that branch as fits a budget, with what is remembered. It leaves out calls that have no result. */
  context: (request: Omit<Body<"buildContext">, "format" | "leaf_id">) => Promise<UI[]>;
  /** Sets fields that are stored with the answer when its stream ends. */
  annotate: (fields: Annotation) => void;
}

/** Makes an answer, as `streamText(…).toUIMessageStream()` or `createUIMessageStream(…)` does. */
export type Answer<UI extends UIMessage = UIMessage> = (turn: Turn<UI>) => ReadableStream<UIMessageChunk> | PromiseLike<ReadableStream<UIMessageChunk>>;

export interface ChatStoreOptions {
  /** Keeps a serverless function alive until an answer is stored, as Next.js's `after` does. */
  waitUntil?: (work: Promise<void>) => void;
  /** Hears what fails once a response has begun. It is `console.error` by default. */
  onError?: (error: unknown) => void;
}

/** Keeps one user's `useChat` chats in Hansard. A chat's id is its conversation's. */
export class ChatStore<UI extends UIMessage = UIMessage> {
  readonly #hansard: Hansard;
  readonly #options: ChatStoreOptions;

  constructor(hansard: Hansard, options: ChatStoreOptions = {}) {
    this.#hansard = hansard;
    this.#options = options;
  }

  /** A chat that does not exist yet is empty. */
  load(id: string, options?: CallOptions): Promise<History<UI>> {
    return load(this.#hansard, id, options?.signal);
  }

  /** Stores what is new in the JSON body that `useChat` posted, and streams an answer to the browser and into Hansard. */
  async respond(body: unknown, answer: Answer<UI>): Promise<Response> {
    const { waitUntil, onError = console.error } = this.#options;
    const place = await storeRequest(this.#hansard, body);
    const recording = await record(this.#hansard, place, onError);
    const annotation: Annotation = {};
    const { stream, done } = relay(() => answer(this.#turn(place, recording.stopped, annotation)), recording, annotation, onError);
    waitUntil?.(done);
    return createUIMessageStreamResponse({ stream });
  }

  /** The response for `resumeStream`: the answer that is under way, from its start, or 204. */
  async resume(id: string, options?: CallOptions): Promise<Response> {
    const reply = await orMissing(this.#hansard.streams.open(id, { format: "ai-sdk", signal: options?.signal }));
    return reply?.status === 200 ? new Response(reply.body, { headers: UI_MESSAGE_STREAM_HEADERS }) : new Response(null, { status: 204 });
  }

  /** Stops the answers that stream among a chat's newest 50, whichever process writes them. What they have so far stays. */
  async stop(id: string, options?: CallOptions): Promise<void> {
    const signal = options?.signal;
    const page = await orMissing(this.#hansard.messages.list(id, { branch: "all", role: "assistant", view: "lite", signal }));
    const streaming = page?.data.filter(({ status }) => status === "streaming") ?? [];
    await Promise.all(streaming.map((message) => this.#hansard.streams.cancel(id, message.id, { signal })));
  }

  /** Makes the newest branch through a message the active one. */
  async switchBranch(id: string, messageId: string, options?: CallOptions): Promise<History<UI>> {
    await this.#hansard.conversations.update(id, { leaf_id: messageId }, { signal: options?.signal });
    return this.load(id, options);
  }

  #turn({ conversationId, leafId }: Place, signal: AbortSignal, annotation: Annotation): Turn<UI> {
    return {
      conversationId,
      signal,
      history: () => branch(this.#hansard, conversationId, leafId, signal),
      context: async (request) => {
        const { messages } = await this.#hansard.conversations.context(conversationId, { ...request, leaf_id: leafId, format: "ai-sdk" }, { signal });
        return messages as unknown as UI[];
      },
      annotate: (fields) => Object.assign(annotation, fields),
    };
  }
}
