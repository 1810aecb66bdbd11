import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** A bot's chats, by the bot's own names for them. They take a tenant key. */
export class Channels extends Group {
  list(options?: Options<"listChannels">) {
    return this.http.list("listChannels", [], options);
  }

  get(key: string, options?: Options<"getChannel">) {
    return this.http.call("getChannel", [key], options);
  }

  /** Forgets the channel. Its conversations stay. */
  delete(key: string, options?: Options<"deleteChannel">) {
    return this.http.call("deleteChannel", [key], options);
  }

  /** Appends to the channel's conversation, once for each `external_id`. */
  deliver(key: string, draft: Body<"deliverMessage">, options?: Options<"deliverMessage">) {
    return this.http.call("deliverMessage", [key], options, draft);
  }

  /** The newest `edited_at` wins. */
  editMessage(key: string, externalId: string, edit: Body<"editChannelMessage">, options?: Options<"editChannelMessage">) {
    return this.http.call("editChannelMessage", [key, externalId], options, edit);
  }

  deleteMessage(key: string, externalId: string, options?: Options<"deleteChannelMessage">) {
    return this.http.call("deleteChannelMessage", [key, externalId], options);
  }

  /** Ends the channel's conversation, and starts another. */
  reset(key: string, reset: Body<"resetChannel"> = {}, options?: Options<"resetChannel">) {
    return this.http.call("resetChannel", [key], options, reset);
  }

  /** Succeeds for the one replica that may answer a message. The others get `conflict`. */
  takeTurn(key: string, turn: Body<"takeTurn">, options?: Options<"takeTurn">) {
    return this.http.call("takeTurn", [key], options, turn);
  }
}
