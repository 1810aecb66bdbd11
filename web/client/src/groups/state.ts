import type { Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Free-form JSON, kept for the user and for each conversation. */
export class State extends Group {
  getUser(options?: Options<"getUserState">) {
    return this.http.call("getUserState", [], options);
  }

  /** With `ttl`, the values that this patch sets expire. */
  updateUser(patch: Patch<"patchUserState">, options?: Options<"patchUserState">) {
    return this.http.call("patchUserState", [], options, patch);
  }

  clearUser(options?: Options<"deleteUserState">) {
    return this.http.call("deleteUserState", [], options);
  }

  /** `effective` is the conversation's state merged over the user's. */
  get(conversationId: string, options?: Options<"getConversationState">) {
    return this.http.call("getConversationState", [conversationId], options);
  }

  /** With `ttl`, the values that this patch sets expire. */
  update(conversationId: string, patch: Patch<"patchConversationState">, options?: Options<"patchConversationState">) {
    return this.http.call("patchConversationState", [conversationId], options, patch);
  }

  clear(conversationId: string, options?: Options<"deleteConversationState">) {
    return this.http.call("deleteConversationState", [conversationId], options);
  }
}
