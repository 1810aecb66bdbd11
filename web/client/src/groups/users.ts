import type { Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** The users for whom something has been written. They take a tenant key. */
export class Users extends Group {
  list(options?: Options<"listUsers">) {
    return this.http.list("listUsers", [], options);
  }

  get(id: string, options?: Options<"getUser">) {
    return this.http.call("getUser", [id], options);
  }
}
