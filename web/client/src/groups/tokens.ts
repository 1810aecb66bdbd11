import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Short-lived credentials for one user. Issuing them takes a tenant key. */
export class Tokens extends Group {
  create(draft: Body<"createToken">, options?: Options<"createToken">) {
    return this.http.call("createToken", [], options, draft);
  }
}
