import type { Hansard } from "@hansard-db/client";
import { Store } from "../lib/store";

type Draft = Store<{ content: string; role: string }>;
const drafts = new WeakMap<Hansard, Map<string, Draft>>();

/** What is typed for a conversation and not yet stored. It outlasts the composer, but not the account. */
export function draftOf(api: Hansard, id: string): Draft {
  const known = drafts.get(api) ?? new Map<string, Draft>();
  const draft = known.get(id) ?? new Store({ content: "", role: "user" });
  drafts.set(api, known.set(id, draft));
  return draft;
}
