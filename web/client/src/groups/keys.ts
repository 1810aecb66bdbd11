import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Lasting credentials. Managing them takes a tenant key. */
export class Keys extends Group {
  /** A user's key if `user` is given, else a tenant key. The secret is returned only here. */
  create(draft: Body<"createKey"> = {}, options?: Options<"createKey">) {
    return this.http.call("createKey", [], options, draft);
  }

  list(options?: Options<"listKeys">) {
    return this.http.list("listKeys", [], options);
  }

  /** The old key works for `grace` longer. */
  rotate(id: string, rotation: Body<"rotateKey"> = {}, options?: Options<"rotateKey">) {
    return this.http.call("rotateKey", [id], options, rotation);
  }

  /** Also ends the tokens that it issued. */
  revoke(id: string, options?: Options<"revokeKey">) {
    return this.http.call("revokeKey", [id], options);
  }
}
