import type { Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** The tenant's own settings. They take a tenant key. */
export class Settings extends Group {
  get(options?: Options<"getSettings">) {
    return this.http.call("getSettings", [], options);
  }

  update(patch: Patch<"patchSettings">, options?: Options<"patchSettings">) {
    return this.http.call("patchSettings", [], options, patch);
  }
}
