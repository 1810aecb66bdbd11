import { follow, type FollowOptions } from "../http/follow.js";
import type { Options } from "../http/operation.js";
import { Group } from "../http/transport.js";
import type { FeedEvent } from "../types.js";

/** The user's feed of changes, which names things and holds no content. */
export class Events extends Group {
  /** Oldest first. */
  list(options?: Options<"listEvents">) {
    return this.http.list("listEvents", [], options);
  }

  /** Yields past events, unless `from` is `now`, and then live ones until the loop is left or the signal aborts. */
  async *follow(options: FollowOptions & Pick<Options<"listEvents">, "after" | "from"> = {}): AsyncGenerator<FeedEvent, void> {
    const query = { after: options.after, from: options.from, signal: options.signal };
    for await (const { data } of follow((headers) => this.http.open("listEvents", [], query, headers), options)) {
      yield data as FeedEvent;
    }
  }
}
