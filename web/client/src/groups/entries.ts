import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** What is remembered. */
export class Entries extends Group {
  /** Generates the key. The same text as a live entry's returns that entry. */
  add(namespace: string, draft: Body<"addEntry">, options?: Options<"addEntry">) {
    return this.http.call("addEntry", [namespace], options, draft);
  }

  /** Newest first. */
  list(namespace: string, options?: Options<"listEntries">) {
    return this.http.list("listEntries", [namespace], options);
  }

  /** `version` or `as_of` reads the past. */
  get(namespace: string, key: string, options?: Options<"getEntry">) {
    return this.http.call("getEntry", [namespace, key], options);
  }

  /** Creates or replaces. A change makes the next version. */
  put(namespace: string, key: string, draft: Body<"putEntry">, options?: Options<"putEntry">) {
    return this.http.call("putEntry", [namespace, key], options, draft);
  }

  update(namespace: string, key: string, patch: Patch<"patchEntry">, options?: Options<"patchEntry">) {
    return this.http.call("patchEntry", [namespace, key], options, patch);
  }

  /** Keeps the history, unless `purge` is set. */
  delete(namespace: string, key: string, options?: Options<"deleteEntry">) {
    return this.http.call("deleteEntry", [namespace, key], options);
  }

  /** Newest first. */
  versions(namespace: string, key: string, options?: Options<"listVersions">) {
    return this.http.list("listVersions", [namespace, key], options);
  }

  /** Makes an earlier version the newest, which also undeletes. */
  revert(namespace: string, key: string, to: Body<"revertEntry">, options?: Options<"revertEntry">) {
    return this.http.call("revertEntry", [namespace, key], options, to);
  }

  /** Raises its confidence. */
  reinforce(namespace: string, key: string, options?: Options<"reinforceEntry">) {
    return this.http.call("reinforceEntry", [namespace, key], options);
  }

  /** The entry with those made just before and after it. */
  timeline(namespace: string, key: string, options?: Options<"getTimeline">) {
    return this.http.call("getTimeline", [namespace, key], options);
  }

  /** What was learned from a conversation, or from its message `message_id`. */
  learnedFrom(conversationId: string, options?: Omit<Options<"listLearnedEntries">, "conversation_id">) {
    const query = { ...options, conversation_id: conversationId };
    return this.http.list("listLearnedEntries", [], query);
  }
}
