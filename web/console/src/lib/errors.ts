import { HansardError } from "@hansard-db/client";
import { sentence } from "./format";

export const hasStatus = (thrown: unknown, status: number) => thrown instanceof HansardError && thrown.status === status;

/** A failure that says nothing about the data, so what was last read still stands. */
export function isTransient(error: Error): boolean {
  return error instanceof HansardError && (error.code === "network" || error.status === 429 || error.status >= 500);
}

export function explain(error: Error): string {
  const gone = error instanceof HansardError && (error.code === "network" || (error.code === "unexpected" && error.status >= 502));
  return gone ? "The server cannot be reached. Check that it is running." : sentence(error.message);
}

export function unlessMissing(thrown: unknown): undefined {
  if (thrown instanceof HansardError && thrown.code === "not_found") return undefined;
  throw thrown;
}
