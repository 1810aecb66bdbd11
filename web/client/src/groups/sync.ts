import type { Listing, Page } from "../http/listing.js";
import type { Body, Options } from "../http/operation.js";
import { readJSON } from "../http/reply.js";
import { Group } from "../http/transport.js";
import type { SyncRecord } from "../types.js";

/** The steps of which `hansard sync` is made. */
export class Sync extends Group {
  /** Names the entries, of any status, and the tasks in a namespace and below it. */
  records(namespace: string, options?: Omit<Options<"listSyncRecords">, "namespace">) {
    const query = { ...options, namespace };
    return this.http.list("listSyncRecords", [], query) as Listing<Page<Pick<SyncRecord, "type" | "namespace" | "key">>>;
  }

  /**
   * Merges the copies that the records hold, and returns this server's, in the same order. Send bare names to one server,
   * and then each reply to the other, until a record comes back with the digest that it was sent with.
   */
  async exchange(records: SyncRecord[], options?: Options<"exchangeSyncRecords">) {
    const payload = { text: `{"records":[${records.map(encode).join(",")}]}`, read: (response: Response) => readJSON(response, quoteStates) };
    return ((await this.http.send("exchangeSyncRecords", [], options, payload)) as { records: SyncRecord[] }).records;
  }

  /** All of the user's links, with the `replica` that names the user on this server. */
  links(options?: Options<"listSyncLinks">) {
    return this.http.call("listSyncLinks", [], options);
  }

  /** Takes or renews a link, or without a `lease` lets go. While another holder's lease lasts, it gives `conflict`. */
  holdLink(name: string, hold: Body<"holdSyncLink">, options?: Options<"holdSyncLink">) {
    return this.http.call("holdSyncLink", [name], options, hold);
  }

  /** What was synced stays. */
  deleteLink(name: string, options?: Options<"deleteSyncLink">) {
    return this.http.call("deleteSyncLink", [name], options);
  }
}

function encode({ type, namespace, key, digest, state }: SyncRecord): string {
  return `${JSON.stringify({ type, namespace, key, digest }).slice(0, -1)},"state":${state ?? "null"}}`;
}

/** Turns each record's state into a string. Parsing it would round the user's numbers and reorder their keys. */
function quoteStates(reply: string): string {
  const recordDepth = 3;
  let [quoted, copied, depth, name, start] = ["", 0, 0, "", 0];
  for (const { 0: token, index } of reply.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]/g)) {
    if (token === "{" || token === "[") {
      if (depth++ === recordDepth) start = index;
    } else if (token !== "}" && token !== "]") {
      if (depth === recordDepth) name = token;
    } else if (--depth === recordDepth && name === '"state"') {
      quoted += reply.slice(copied, start) + JSON.stringify(reply.slice(start, index + 1));
      copied = index + 1;
    }
  }
  return quoted + reply.slice(copied);
}
