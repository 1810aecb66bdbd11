import type { Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** The user's own settings. */
export class Preferences extends Group {
  get(options?: Options<"getPreferences">) {
    return this.http.call("getPreferences", [], options);
  }

  update(patch: Patch<"patchPreferences">, options?: Options<"patchPreferences">) {
    return this.http.call("patchPreferences", [], options, patch);
  }
}
