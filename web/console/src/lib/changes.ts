import type { FeedEvent } from "@hansard-db/client";

/** An event of the user's feed, or "anything" when what changed is not known. */
export type Change = FeedEvent | "anything";
export type Concern = (event: FeedEvent) => boolean;

const listeners = new Set<(changes: Change[]) => void>();
let waiting: Change[] = [];
let timer: number | undefined;
let writes = 0;
let deliveredAt = -Infinity;

/** The least time between deliveries in milliseconds, which spares the server during an import. */
const pace = 400;

function schedule() {
  timer ??= window.setTimeout(deliver, Math.max(30, deliveredAt + pace - performance.now()));
}

function deliver() {
  timer = undefined;
  if (writes > 0) return;
  const changes = waiting;
  waiting = [];
  deliveredAt = performance.now();
  listeners.forEach((listener) => listener(changes));
}

export function announce(change: Change) {
  waiting.push(change);
  schedule();
}

/** Runs a write, and then has every view read again. Until then none does, so none asks for what is being deleted. */
export async function write<T>(work: () => Promise<T>): Promise<T> {
  writes++;
  try {
    return await work();
  } finally {
    writes--;
    announce("anything");
  }
}

/** Makes `work` run at once, and then at most every three seconds. */
export function spaced(work: () => void): () => void {
  let calls = 0;
  const run = () => {
    calls = 1;
    work();
    setTimeout(() => (calls > 1 ? run() : (calls = 0)), 3000);
  };
  return () => {
    if (calls++ === 0) run();
  };
}

export function onChanges(listener: (changes: Change[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function concerns(changes: Change[], concern?: Concern): boolean {
  return changes.some((change) => change === "anything" || change.type === "user.erased" || concern?.(change));
}

export const anyEntry: Concern = ({ type }) => type.startsWith("entry.");
export const anyTask: Concern = ({ type }) => type.startsWith("task.");
export const anyMemory: Concern = (event) => anyEntry(event) || anyTask(event);
export const anyConversation: Concern = ({ type }) => /^(conversation|message)\./.test(type);
export const newMessage: Concern = ({ type }) => type === "message.created" || type === "message.completed";
/** The events after which text that was read may no longer be there. */
export const anyLoss: Concern = ({ type }) => /\.(updated|deleted|expired|purged|hidden|pruned)$/.test(type) && type !== "state.updated";
