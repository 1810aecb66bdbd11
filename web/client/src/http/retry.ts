import { HansardError } from "../error.js";

/** A server that asks for a longer wait, in seconds, is not waited for. */
const longestWait = 60;

/** Whether the request may have taken effect all the same. Hansard stores nothing of one that it refuses. */
export function leavesDoubt({ code, status }: HansardError): boolean {
  return code === "network" || (code === "unexpected" && [502, 503, 504].includes(status));
}

export function isTransient(error: unknown): error is HansardError {
  return error instanceof HansardError && (leavesDoubt(error) || [429, 503].includes(error.status)) && (error.retryAfter ?? 0) <= longestWait;
}

/** Waits a time that doubles with each failure, and at least as long as the server asked. */
export function backOff(failures: number, retryAfter = 0, signal?: AbortSignal): Promise<void> {
  const delay = retryAfter * 1000 + Math.min(250 * 2 ** failures, 10_000) * (0.5 + Math.random() / 2);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason as Error);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, delay);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Avoids `crypto.randomUUID`, which pages served over plain HTTP lack. */
export function randomKey(): string {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
