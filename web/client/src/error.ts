import type { components } from "./generated/schema.js";

export type Problem = components["schemas"]["Error"]["error"];

/** The server's codes, `network` for a reply that did not arrive, and `unexpected` for one that is not Hansard's. */
export type ErrorCode = Problem["code"] | "network" | "unexpected";

interface Details {
  code: ErrorCode;
  status: number;
  field?: string;
  requestId?: string;
  retryAfter?: number;
  cause?: unknown;
}

/** A call that failed. An aborted call throws its signal's reason instead. */
export class HansardError extends Error {
  override readonly name = "HansardError";
  readonly code: ErrorCode;
  /** The HTTP status, or 0 for `network`. */
  readonly status: number;
  /** The field, parameter or header at fault. */
  readonly field: string | undefined;
  /** Finds the request in the server's log. */
  readonly requestId: string | undefined;
  /** The seconds that the server asked to wait. */
  readonly retryAfter: number | undefined;

  constructor(message: string, details: Details) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = details.code;
    this.status = details.status;
    this.field = details.field;
    this.requestId = details.requestId;
    this.retryAfter = details.retryAfter;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is HansardError {
  return error instanceof HansardError && codes.includes(error.code);
}

export function invalid(field: string, message: string): HansardError {
  return new HansardError(`${field}: ${message}`, { code: "invalid", status: 400, field });
}
