import type { Entry, Task } from "@hansard-db/client";
import { href, route, type Route } from "./route";

const listFilters = ({ path, query }: Route) =>
  path[0] === "conversations" ? { title: query.get("title") ?? undefined, archived: query.get("archived") ?? undefined } : {};

/** Whether a step only filtered the list beside a transcript. */
export function onlyListDiffers(before: Route, after: Route): boolean {
  return before.query.get("message") === after.query.get("message") && JSON.stringify(listFilters(before)) !== JSON.stringify(listFilters(after));
}

/** An address among the conversations, which keeps their list filtered as it is. */
export const conversationsLink = (path: string[], query = {}) => href(["conversations", ...path], { ...query, ...listFilters(route.value) });
/** `find` is the words to highlight in the message. */
export const conversationLink = (id: string, message?: string, find?: string) => conversationsLink([id], { message, find });
export const entryLink = ({ namespace, key }: Pick<Entry, "namespace" | "key">) => href(["memory", namespace, "entries", key]);
export const taskLink = ({ namespace, id }: Pick<Task, "namespace" | "id">) => href(["memory", namespace, "tasks", id]);
export const titleOf = (title: string | undefined) => title || "Untitled";
