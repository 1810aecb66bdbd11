import { HansardError, type Problem } from "../error.js";
import { follow, type FollowOptions } from "../http/follow.js";
import type { Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";
import type { Chunk, Message, MessageDraft, StreamEvent } from "../types.js";

/** Messages that are written a chunk at a time. */
export class Streams extends Group {
  /** Appends a streaming message, which is an assistant's unless the draft says otherwise. */
  start(conversationId: string, draft: MessageDraft = {}, options?: Options<"appendMessages">) {
    return this.http.call("appendMessages", [conversationId], options, { role: "assistant", ...draft, status: "streaming" }) as Promise<Message>;
  }

  /** Indexes count from 0. A `conflict` says that the message no longer streams, or that an index is wrong. */
  write(conversationId: string, messageId: string, chunks: Chunk | Chunk[], options?: Options<"addChunks">) {
    return this.http.call("addChunks", [conversationId, messageId], options, { chunks: [chunks].flat() });
  }

  /** Completes the message, with a last patch such as `stats`. */
  finish(conversationId: string, messageId: string, patch: Patch<"finishMessage"> = {}, options?: Options<"finishMessage">) {
    return this.http.call("finishMessage", [conversationId, messageId], options, patch);
  }

  /** Keeps the text so far. A message that has ended is returned as it is. */
  cancel(conversationId: string, messageId: string, options?: Options<"cancelMessage">) {
    return this.http.call("cancelMessage", [conversationId, messageId], options);
  }

  /** Follows the newest streaming message, or `message_id`, from its first chunk to its end. Yields nothing if none streams. */
  async *follow(conversationId: string, options: FollowOptions & { message_id?: string } = {}): AsyncGenerator<StreamEvent, void> {
    const query = { message_id: options.message_id, signal: options.signal };
    for await (const { event, data } of follow((headers) => this.http.open("followStream", [conversationId], query, headers), options)) {
      if (event === "chunk" || event === "text") {
        const heard = { type: event, ...(data as object) } as Exclude<StreamEvent, { type: "end" }>;
        // A text event has no id, so a reconnection has to name the message.
        query.message_id = heard.message_id;
        yield heard;
      } else if (event === "end") {
        yield { type: "end", message: data as Message };
        return;
      } else if (event === "error") {
        const { error } = data as { error: Problem };
        throw new HansardError(error.message, { code: error.code, status: 404 });
      }
    }
  }

  /** The server-sent events unread, for passing on; 204 if nothing streams. It does not reconnect. */
  open(conversationId: string, options?: Options<"followStream">) {
    return this.http.open("followStream", [conversationId], options);
  }
}
