import type { routes } from "../generated/routes.js";
import type { operations } from "../generated/schema.js";

/** An `operationId` of the reference. */
export type Operation = keyof typeof routes;

type JSONOf<T> = T extends { content: { "application/json": infer Value } } ? Value : undefined;
type Slots<Path> = Path extends `${string}{${string}}${infer Rest}` ? [string, ...Slots<Rest>] : [];
type Responses<O extends Operation> = operations[O]["responses"];
type Declared<O extends Operation> = NonNullable<operations[O]["parameters"]["query"]>;

/** The ids in an operation's path, in order. */
export type Ids<O extends Operation> = Slots<(typeof routes)[O][1]>;
export type Body<O extends Operation> = JSONOf<NonNullable<operations[O]["requestBody"]>>;
export type Reply<O extends Operation> = JSONOf<Responses<O>[keyof Responses<O> & (200 | 201 | 202 | 204)]>;
export type Query<O extends Operation> = [Declared<O>] extends [never] ? unknown : Omit<Declared<O>, "access_token">;

/** A merge patch, in which null removes a value. */
export type Patch<O extends Operation> = { [Field in keyof Body<O>]?: Body<O>[Field] | null };

export interface CallOptions {
  signal?: AbortSignal;
}

interface PostOptions {
  /** Generated unless given. Give your own to repeat a call safely from another process. */
  idempotencyKey?: string;
}

interface IfMatch {
  /** The `revision` or `version` that the write expects. Any other gives `version_mismatch`. */
  ifMatch?: number;
}

interface IfAbsent {
  /** Only create. What exists gives `version_mismatch`. */
  ifAbsent?: boolean;
}

type WithHeader<O extends Operation, Name, Option> = [NonNullable<operations[O]["parameters"]["header"]>] extends [never]
  ? unknown
  : Name extends keyof NonNullable<operations[O]["parameters"]["header"]>
    ? Option
    : unknown;

/** A method's last argument: the operation's query parameters, a signal, and the headers that it honours. */
export type Options<O extends Operation> = Query<O> &
  CallOptions &
  WithHeader<O, "Idempotency-Key", PostOptions> &
  WithHeader<O, "If-Match", IfMatch> &
  WithHeader<O, "If-None-Match", IfAbsent>;

export type AnyOptions = object & CallOptions & PostOptions & IfMatch & IfAbsent;
