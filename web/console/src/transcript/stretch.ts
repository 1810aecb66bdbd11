import type { Hansard, Message } from "@hansard-db/client";
import { isActive } from "./branch";

/** The part of a branch that is held. It is never more than a few hundred messages, however long the branch. */
export interface Stretch {
  messages: Message[];
  hasOlder: boolean;
  hasNewer: boolean;
  /** If the branch is not the active one, the id of a message that only it has. */
  aside?: string;
}

const limit = 200;

export async function readEnd(api: Hansard, id: string, signal: AbortSignal): Promise<Stretch> {
  const page = await api.messages.list(id, { limit, signal });
  return { messages: page.data, hasOlder: page.next_cursor !== null, hasNewer: false };
}

/** Reads both sides of a message. Above a fork, `through` says which way the branch goes on. */
export async function readAround(api: Hansard, id: string, centre: string, through: Message | undefined, signal: AbortSignal): Promise<Stretch> {
  const page = await api.messages.list(id, { around: centre, leaf: through?.id, limit, signal });
  let [messages, hasNewer] = [page.data, Boolean(page.newer_cursor)];
  if (through && !hasNewer) {
    const rest = await api.messages.list(id, { around: through.id, limit, signal });
    messages = [...messages, ...rest.data.slice(rest.data.findIndex((message) => message.id === through.id) + 1)];
    hasNewer = Boolean(rest.newer_cursor);
  }
  const last = messages.at(-1);
  const furthest = last && through && through.seq > last.seq ? through : last;
  const aside = furthest && !(await isActive(api, id, furthest.id, signal)) ? furthest.id : undefined;
  return { messages, hasOlder: page.next_cursor !== null, hasNewer, aside };
}

const stampOf = (message: Message) =>
  JSON.stringify([message.revision, message.updated_at, message.status, message.sibling_ids, message.attachments.length]);

/** Keeps the objects of the messages that have not changed, so that they are not drawn again. */
export function reuse(fresh: Message[], known: Message[]): Message[] {
  const byID = new Map(known.map((message) => [message.id, message]));
  return fresh.map((message) => {
    const old = byID.get(message.id);
    return old && old.content === message.content && stampOf(old) === stampOf(message) ? old : message;
  });
}
