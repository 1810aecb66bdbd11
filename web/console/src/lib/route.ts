import { Store, useStore } from "./store";

/** A view's address. It is kept in the fragment, so that the server needs one route and a proxy no rules. */
export interface Route {
  path: string[];
  query: URLSearchParams;
}

type Query = Record<string, string | undefined>;

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function read(): Route {
  const [path = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(query.join("?")) };
}

export const route = new Store(read());
addEventListener("hashchange", () => route.set(read()));

export function useRoute(): Route {
  return useStore(route);
}

/** The address of a view, for the user who is being looked at unless `query` names another. */
export function href(path: string[], query: Query = {}): string {
  const wanted: Query = { ...query, user: query.user ?? route.value.query.get("user") ?? undefined };
  const search = new URLSearchParams(Object.entries(wanted).flatMap(([name, value]) => (value ? [[name, value]] : []))).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export function go(address: string, { replace = false } = {}) {
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  route.set(read());
}

/** Changes the present view's parameters, without a step in the history. */
export function setQuery(query: Query) {
  go(href(route.value.path, { ...Object.fromEntries(route.value.query), ...query }), { replace: true });
}
