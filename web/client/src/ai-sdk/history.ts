import type { UIMessage } from "ai";
import { hasCode } from "../error.js";
import type { Hansard } from "../hansard.js";
import type { Message } from "../types.js";

/** A conversation's active branch. */
export interface History<UI extends UIMessage = UIMessage> {
  messages: UI[];
  /** By a message's id: its versions, oldest first and itself among them, and whether it was stopped or interrupted. */
  details: Record<string, Pick<Message, "sibling_ids" | "status">>;
  /** Whether an answer is under way, and so there is something to resume. */
  streaming: boolean;
}

const whole = { from: "start", limit: 1000 } as const;

export async function orMissing<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (hasCode(error, "not_found")) return undefined;
    throw error;
  }
}

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function branch<UI extends UIMessage>(hansard: Hansard, id: string, leaf: string, signal?: AbortSignal): Promise<UI[]> {
  return (await collect(hansard.messages.list(id, { ...whole, leaf, format: "ai-sdk", signal }))) as unknown as UI[];
}

export async function load<UI extends UIMessage>(hansard: Hansard, id: string, signal?: AbortSignal): Promise<History<UI>> {
  // Statuses are read first, so that text which is still partial is never reported as finished.
  const stored = (await orMissing(collect(hansard.messages.list(id, { ...whole, view: "lite", signal })))) ?? [];
  const leaf = stored.at(-1);
  return {
    messages: leaf ? await branch<UI>(hansard, id, leaf.id, signal) : [],
    details: Object.fromEntries(stored.map(({ id, sibling_ids, status }) => [id, { sibling_ids, status }])),
    streaming: stored.some(({ status }) => status === "streaming"),
  };
}

/** One stored message as a UIMessage. */
export async function find(hansard: Hansard, id: string, messageId: string): Promise<UIMessage | undefined> {
  const page = await orMissing(hansard.messages.list(id, { leaf: messageId, format: "ai-sdk", limit: 1 }));
  return page?.data.find((message) => message.id === messageId) as UIMessage | undefined;
}

/** The fields of a UIMessage that are stored. Hansard's metadata is an object, where the SDK's may be anything. */
export function fieldsOf({ parts, metadata }: UIMessage) {
  const isObject = typeof metadata === "object" && metadata !== null && !Array.isArray(metadata);
  return { parts, metadata: isObject ? (metadata as Record<string, unknown>) : undefined };
}
