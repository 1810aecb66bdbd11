import type { Entry, Task } from "@hansard-db/client";
import { href } from "./route";

export const conversationLink = (id: string, message?: string) => href(["conversations", id], { message });
export const entryLink = ({ namespace, key }: Pick<Entry, "namespace" | "key">) => href(["memory", namespace, "entries", key]);
export const taskLink = ({ namespace, id }: Pick<Task, "namespace" | "id">) => href(["memory", namespace, "tasks", id]);
export const titleOf = (title: string | undefined) => title || "Untitled";
