import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { Hansard, type ErrorCode, type HansardOptions } from "../../src/index.js";

export function variable(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set; run these tests with "go test ./tests/clients"`);
}

export const url = variable("HANSARD_URL");

/** A client with the tenant's key. */
export function tenant(options: Partial<HansardOptions> = {}): Hansard {
  return new Hansard({ url, credential: variable("HANSARD_TENANT_KEY"), ...options });
}

/** A client for a user that no other test has. */
export function newUser(options: Partial<HansardOptions> = {}): Hansard {
  return tenant({ user: randomUUID(), ...options });
}

export async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const seen = [];
  for await (const item of items) seen.push(item);
  return seen;
}

export async function each<T, Field extends keyof T>(items: AsyncIterable<T>, field: Field): Promise<T[Field][]> {
  return (await all(items)).map((item) => item[field]);
}

export async function next<T>(items: AsyncIterator<T, void>): Promise<T> {
  const result = await items.next();
  return result.done ? assert.fail("the iterator ended") : result.value;
}

export function fails(work: Promise<unknown>, code: ErrorCode): Promise<void> {
  return assert.rejects(work, { name: "HansardError", code });
}

/** A promise, and the function that fulfils it. */
export function gate(): [Promise<void>, () => void] {
  let open!: () => void;
  return [new Promise((resolve) => (open = resolve)), open];
}

export const operator = tenant({ credential: variable("HANSARD_OPERATOR_KEY") });

/** A client with the key of a tenant that no other test has. */
export async function newTenant(): Promise<Hansard> {
  return tenant({ credential: (await operator.tenants.create({ id: randomUUID() })).key });
}
