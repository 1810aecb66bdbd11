import type { CallOptions } from "./operation.js";
import { unexpected } from "./reply.js";
import { backOff, isTransient } from "./retry.js";
import { frames } from "./sse.js";

export interface FollowOptions extends CallOptions {
  /** Called each time the connection is made. Load what you show from here, and no change falls in between. */
  onConnect?: () => void;
}

type Open = (headers: Record<string, string>) => Promise<Response>;

/**
 * Yields server-sent events, each once. After its first connection it reconnects for as long as the failures are
 * transient. It ends on a 204.
 */
export async function* follow(open: Open, { signal, onConnect }: FollowOptions): AsyncGenerator<{ event?: string; data: unknown }> {
  const headers: Record<string, string> = { Accept: "text/event-stream" };
  let response = await open(headers);
  for (let failures = 0; response.status !== 204; response = await reopen(() => open(headers), failures++, signal)) {
    if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) throw unexpected(response);
    onConnect?.();
    for await (const { id, event, data } of frames(response.body)) {
      signal?.throwIfAborted();
      failures = 0;
      if (id !== undefined) headers["Last-Event-ID"] = id;
      if (data !== undefined) yield { event, data: JSON.parse(data) };
    }
  }
}

async function reopen(open: () => Promise<Response>, failures: number, signal?: AbortSignal): Promise<Response> {
  for (let retryAfter: number | undefined; ; failures++) {
    await backOff(failures, retryAfter, signal);
    try {
      return await open();
    } catch (error) {
      if (!isTransient(error)) throw error;
      retryAfter = error.retryAfter;
    }
  }
}
