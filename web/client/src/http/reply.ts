import { HansardError, type Problem } from "../error.js";

/** Reports a failure of the connection as a `network` error. */
export async function overNetwork<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    throw new HansardError(`Hansard's reply did not arrive (${String(cause)}); check its URL, and in a browser its --cors-origins`, {
      code: "network",
      status: 0,
      cause,
    });
  }
}

export async function readJSON(response: Response): Promise<unknown> {
  if (response.status === 204) return undefined;
  const value = parse(await overNetwork(response.text()));
  if (value === undefined) throw unexpected(response);
  return value;
}

export async function readError(response: Response): Promise<HansardError> {
  const problem = (parse(await overNetwork(response.text())) as { error?: Partial<Problem> } | null | undefined)?.error;
  if (!problem?.code || !problem.message) return unexpected(response);
  return new HansardError(problem.message, { ...describe(response), code: problem.code, field: problem.field });
}

export function unexpected(response: Response): HansardError {
  const type = response.headers.get("Content-Type") ?? "no content type";
  return new HansardError(`the reply is not the one expected of Hansard: ${response.status}, ${type}`, { ...describe(response), code: "unexpected" });
}

function describe({ status, headers }: Response) {
  return { status, requestId: headers.get("X-Request-Id") ?? undefined, retryAfter: seconds(headers.get("Retry-After")) };
}

function seconds(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
