import type { Hansard, Message } from "@hansard-db/client";
import { unlessMissing } from "../lib/errors";

/**
 * Whether the active branch holds a message, without reading the branch. Around a message that is off it, the server
 * ignores `leaf` and goes on by the same cursor. Around one that is on it, only `leaf` ties the cursor to an end.
 */
export async function isActive(api: Hansard, id: string, message: string, signal: AbortSignal): Promise<boolean> {
  const { leaf_id } = await api.conversations.get(id, { signal });
  if (!leaf_id || leaf_id === message) return true;
  const onward = async (leaf?: string) => (await api.messages.list(id, { around: message, leaf, limit: 1, view: "lite", signal })).newer_cursor;
  const [free, tied] = await Promise.all([onward(), onward(leaf_id)]);
  return free !== tied;
}

/** The id of the last message on the branch through a message. */
export async function endOfBranch(api: Hansard, id: string, message: string): Promise<string | undefined> {
  let page = await api.messages.list(id, { around: message, view: "lite", limit: 200 });
  for (let cursor = page.newer_cursor; cursor; cursor = page.next_cursor) page = await api.messages.list(id, { cursor, view: "lite", limit: 1000 });
  return page.data.at(-1)?.id;
}

/** A message if it is still there, or else one near it among those `known`. The next comes first, since it keeps to the branch. */
export async function survivor(api: Hansard, message: Message, known: Message[], signal: AbortSignal): Promise<Message | undefined> {
  // It may have left `known` already, so its place is found by seq.
  const [after, before] = [known.filter(({ seq }) => seq > message.seq), known.filter(({ seq }) => seq < message.seq)];
  const near = [1, 2, 4, 8, 16, 32, 64, 128].flatMap((step) => [after[step - 1], before.at(-step)]);
  for (const candidate of [message, ...near, known[0]]) {
    if (candidate && (await api.messages.get(candidate.conversation_id, candidate.id, { signal }).catch(unlessMissing))) return candidate;
  }
  return undefined;
}
