import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** A user's conversations. */
export class Conversations extends Group {
  /** An id that exists is returned as it is. */
  create(draft: Body<"createConversation"> = {}, options?: Options<"createConversation">) {
    return this.http.call("createConversation", [], options, draft);
  }

  /** Pinned first, then by latest activity. */
  list(options?: Options<"listConversations"> & { metadata?: Record<string, string | number | boolean> }) {
    return this.http.list("listConversations", [], options);
  }

  get(id: string, options?: Options<"getConversation">) {
    return this.http.call("getConversation", [id], options);
  }

  /** Setting `leaf_id` chooses the active branch. */
  update(id: string, patch: Patch<"patchConversation">, options?: Options<"patchConversation">) {
    return this.http.call("patchConversation", [id], options, patch);
  }

  /** Takes along what was learned only from it, unless `keep_entries` is set. */
  delete(id: string, options?: Options<"deleteConversation">) {
    return this.http.call("deleteConversation", [id], options);
  }

  /** Applies only while the title is not final. */
  autoTitle(id: string, title: Body<"autoTitle">, options?: Options<"autoTitle">) {
    return this.http.call("autoTitle", [id], options, title);
  }

  /** Copies a branch into a new conversation. */
  fork(id: string, fork: Body<"forkConversation"> = {}, options?: Options<"forkConversation">) {
    return this.http.call("forkConversation", [id], options, fork);
  }

  /** Closes a sitting, whose summary becomes an episode. */
  end(id: string, ending: Body<"endConversation"> = {}, options?: Options<"endConversation">) {
    return this.http.call("endConversation", [id], options, ending);
  }

  /** The messages for the next prompt, with what is remembered, within a budget of tokens. */
  context(id: string, request: Body<"buildContext">, options?: Options<"buildContext">) {
    return this.http.call("buildContext", [id], options, request);
  }
}
