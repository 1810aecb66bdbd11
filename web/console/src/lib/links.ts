import type { Entry } from "@hansard-db/client";
import { href } from "./route";

export const conversationLink = (id: string, message?: string) => href(["conversations", id], { message });
export const entryLink = ({ namespace, key }: Pick<Entry, "namespace" | "key">) => href(["memory", namespace, "entries", key]);
export const titleOf = (title: string | undefined) => title || "Untitled";
