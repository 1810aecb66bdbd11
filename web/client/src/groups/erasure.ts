import type { Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Destroys people's data for good. */
export class Erasure extends Group {
  /** Takes a tenant key. */
  user(id: string, options?: Options<"eraseUser">) {
    return this.http.call("eraseUser", [id], options);
  }

  /** Erases the calling user, and revokes their keys and tokens. */
  self(options?: Options<"eraseSelf">) {
    return this.http.call("eraseSelf", [], options);
  }

  /** Erases one speaker from the user's data, or with a tenant key and `all_users` from everyone's. */
  author(author: string, options?: Options<"eraseAuthor">) {
    return this.http.call("eraseAuthor", [author], options);
  }
}
