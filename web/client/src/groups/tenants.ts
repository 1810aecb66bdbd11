import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** They take the operator key. */
export class Tenants extends Group {
  /** The tenant's first key is returned only here. */
  create(draft: Body<"createTenant">, options?: Options<"createTenant">) {
    return this.http.call("createTenant", [], options, draft);
  }

  list(options?: Options<"listTenants">) {
    return this.http.list("listTenants", [], options);
  }

  get(id: string, options?: Options<"getTenant">) {
    return this.http.call("getTenant", [id], options);
  }

  update(id: string, patch: Patch<"patchTenant">, options?: Options<"patchTenant">) {
    return this.http.call("patchTenant", [id], options, patch);
  }

  /** Destroys all that its users own. */
  delete(id: string, options?: Options<"deleteTenant">) {
    return this.http.call("deleteTenant", [id], options);
  }
}
