import { HansardError } from "../error.js";
import { routes } from "../generated/routes.js";
import { address, encodeId } from "./address.js";
import { listing, type Listing, type Page } from "./listing.js";
import type { AnyOptions, Ids, Operation, Reply } from "./operation.js";
import { overNetwork, readError, readJSON } from "./reply.js";
import { backOff, isTransient, leavesDoubt, randomKey } from "./retry.js";
import { sendUpload, type Fetch, type Upload } from "./upload.js";

export interface HansardOptions {
  /** Where the server is, such as `http://127.0.0.1:8420`. On a page it may be relative. */
  url: string;
  /**
   * A key, token or JWT, or a function that is asked for one before every request. After a 401 the function is asked
   * once more, with `refresh` set.
   */
  credential: string | ((request: { refresh: boolean }) => string | Promise<string>);
  /** The user that a tenant key acts for. */
  user?: string;
  /** How often a call is repeated after a transient failure: 3 by default. */
  retries?: number;
  /** Takes the place of the global `fetch`. */
  fetch?: Fetch;
}

interface Payload {
  json?: unknown;
  /** JSON that is encoded already. */
  text?: string;
  read?: (response: Response) => Promise<unknown>;
  upload?: Upload;
  headers?: Record<string, string>;
}

interface Call {
  method: string;
  url: string;
  headers: Headers;
  body: string | undefined;
  upload: Upload | undefined;
  signal: AbortSignal | undefined;
}

/** The server is spared a record of these. A chunk has its index, and the others only read. */
const harmlessToRepeat: Operation[] = ["addChunks", "buildContext", "signAttachmentURL"];

/** Sends the reference's operations. What `options` holds besides `AnyOptions` becomes the query. */
export class Transport {
  readonly #options: HansardOptions;

  constructor(options: HansardOptions) {
    this.#options = options;
  }

  call<O extends Operation>(operation: O, ids: Ids<O>, options?: AnyOptions, json?: unknown): Promise<Reply<O>> {
    return this.send(operation, ids, options, { json });
  }

  async send<O extends Operation>(operation: O, ids: Ids<O>, options: AnyOptions | undefined, payload: Payload): Promise<Reply<O>> {
    return (await this.#repeat(this.#prepare(operation, ids, options, payload), payload.read ?? readJSON)) as Reply<O>;
  }

  list<O extends Operation>(operation: O, ids: Ids<O>, options?: AnyOptions): Listing<Extract<Reply<O>, Page>> {
    return listing((cursor) => this.call(operation, ids, { ...options, ...(cursor && { cursor }) }) as Promise<Extract<Reply<O>, Page>>);
  }

  /** Returns a successful reply with its body unread. */
  async open<O extends Operation>(operation: O, ids: Ids<O>, options?: AnyOptions, headers?: Record<string, string>): Promise<Response> {
    return this.#repeat(this.#prepare(operation, ids, options, { headers }), (response) => response);
  }

  #prepare(operation: Operation, ids: readonly string[], options: AnyOptions = {}, payload: Payload): Call {
    const [method, path] = routes[operation];
    const { url, user } = this.#options;
    const { signal, idempotencyKey, ifMatch, ifAbsent, ...query } = options;
    const headers = new Headers(payload.headers);
    const body = payload.json === undefined ? payload.text : JSON.stringify(payload.json);
    if (body) headers.set("Content-Type", "application/json");
    if (user !== undefined) headers.set("Hansard-User", encodeId("user", user));
    if (ifMatch !== undefined) headers.set("If-Match", `"${ifMatch}"`);
    if (ifAbsent) headers.set("If-None-Match", "*");
    const key = idempotencyKey ?? (method === "POST" && !harmlessToRepeat.includes(operation) ? randomKey() : undefined);
    if (key) headers.set("Idempotency-Key", key);
    return { method, url: url.replace(/\/+$/, "") + address(path, ids, query), headers, body, upload: payload.upload, signal };
  }

  async #repeat<T>(call: Call, read: (response: Response) => T | Promise<T>): Promise<T> {
    const repeatable = !(call.upload?.data instanceof ReadableStream);
    let doubt: HansardError | undefined;
    for (let failures = 0; ; failures++) {
      try {
        return await read(await this.#attempt(call, repeatable));
      } catch (error) {
        call.signal?.throwIfAborted();
        if (doubt && call.method !== "GET" && error instanceof HansardError) {
          if (call.method === "DELETE" && error.code === "not_found") return read(new Response(null, { status: 204 }));
          // The lost attempt may itself have raised the version, or revoked the credential.
          if (error.status === 401 || (error.status === 412 && call.method !== "POST")) throw doubt;
        }
        if (!isTransient(error)) throw error;
        if (leavesDoubt(error)) doubt = error;
        if (!repeatable || failures >= (this.#options.retries ?? 3)) throw doubt ?? error;
        await backOff(failures, error.retryAfter, call.signal);
      }
    }
  }

  async #attempt(call: Call, repeatable: boolean): Promise<Response> {
    let response = await this.#fetch(call, false);
    if (response.status === 401 && repeatable && typeof this.#options.credential === "function") {
      await response.body?.cancel().catch(() => undefined);
      response = await this.#fetch(call, true);
    }
    if (!response.ok) throw await readError(response);
    return response;
  }

  async #fetch({ url, upload, ...init }: Call, refresh: boolean): Promise<Response> {
    const { credential, fetch = globalThis.fetch } = this.#options;
    init.signal?.throwIfAborted();
    init.headers = new Headers(init.headers);
    init.headers.set("Authorization", `Bearer ${typeof credential === "function" ? await credential({ refresh }) : credential}`);
    return overNetwork(upload ? sendUpload(fetch, url, init, upload) : fetch(url, init));
  }
}

/** The methods for one kind of thing. */
export abstract class Group {
  constructor(protected readonly http: Transport) {}
}
