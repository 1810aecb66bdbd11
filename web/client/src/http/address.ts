import { invalid } from "../error.js";

/** Refuses the ids that a URL parser would resolve, sending the request to another route. */
export function encodeId(field: string, id: string | undefined): string {
  if (id == null || ["", ".", ".."].includes(id) || /\p{Surrogate}/u.test(id)) {
    throw invalid(field, `${JSON.stringify(id)} is not an id; use well-formed text other than "", "." and ".."`);
  }
  return encodeURIComponent(id);
}

export function address(template: string, ids: readonly string[], query: object): string {
  let next = 0;
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => encodeId(name, ids[next++]));
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => parameters(name, value))).toString();
  return search ? `${path}?${search}` : path;
}

/** An array repeats its parameter, and an object gives `name.KEY`. */
function parameters(name: string, value: unknown): string[][] {
  if (value == null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => parameters(name, item));
  if (value instanceof Date) return [[name, value.toISOString()]];
  if (typeof value === "object") return Object.entries(value).flatMap(([key, item]) => parameters(`${name}.${key}`, item));
  return [[name, typeof value === "string" ? value : JSON.stringify(value)]];
}
