import type { components } from "../generated/schema.js";
import { listing, type Listing, type Page } from "../http/listing.js";
import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";
import type { Message, MessageDraft } from "../types.js";

type Schemas = components["schemas"];
type ListOptions = Options<"listMessages">;

/** The messages of a conversation, which form a tree. */
export class Messages extends Group {
  /** Follows the active leaf, unless the draft has a `parent_id`. */
  append(conversationId: string, draft: MessageDraft, options?: Options<"appendMessages">) {
    return this.http.call("appendMessages", [conversationId], options, draft) as Promise<Message>;
  }

  /** Stores all or none. */
  async appendMany(conversationId: string, drafts: MessageDraft[], options?: Options<"appendMessages">) {
    const page = await this.http.call("appendMessages", [conversationId], options, { messages: drafts });
    return (page as Schemas["MessagePage"]).data;
  }

  /**
   * The active branch. A page is oldest first, and the first page is the newest. Iteration goes from the newest
   * message back, or with `from: "start"` from the oldest on.
   */
  list(conversationId: string, options?: ListOptions & { format?: undefined }): Listing<Schemas["MessagePage"]>;
  list(conversationId: string, options: ListOptions): Listing<Schemas["FormattedPage"]>;
  list(conversationId: string, options: ListOptions = {}): Listing<Page> {
    const read = (cursor?: string) => this.http.call("listMessages", [conversationId], { ...options, ...(cursor && { cursor, around: undefined }) });
    return listing<Page>(read, options.from !== "start");
  }

  get(conversationId: string, id: string, options?: Options<"getMessage">) {
    return this.http.call("getMessage", [conversationId, id], options);
  }

  /** Inserts or replaces. */
  put(conversationId: string, id: string, draft: Body<"putMessage">, options?: Options<"putMessage">) {
    return this.http.call("putMessage", [conversationId, id], options, draft);
  }

  update(conversationId: string, id: string, patch: Patch<"patchMessage">, options?: Options<"patchMessage">) {
    return this.http.call("patchMessage", [conversationId, id], options, patch);
  }

  /** Hands its children to its parent, unless `subtree` is set. */
  delete(conversationId: string, id: string, options?: Options<"deleteMessage">) {
    return this.http.call("deleteMessage", [conversationId, id], options);
  }

  deleteMany(conversationId: string, ids: string[], options?: Options<"deleteMessages">) {
    return this.http.call("deleteMessages", [conversationId], options, { ids });
  }

  /** From the present one back. */
  revisions(conversationId: string, id: string, options?: Options<"listRevisions">) {
    return this.http.list("listRevisions", [conversationId, id], options);
  }
}
