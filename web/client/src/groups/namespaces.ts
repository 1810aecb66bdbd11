import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Where entries are kept. A namespace is made on first use. */
export class Namespaces extends Group {
  list(options?: Options<"listNamespaces">) {
    return this.http.list("listNamespaces", [], options);
  }

  get(namespace: string, options?: Options<"getNamespace">) {
    return this.http.call("getNamespace", [namespace], options);
  }

  /** Creates it, or replaces its settings. */
  put(namespace: string, settings: Body<"putNamespace"> = {}, options?: Options<"putNamespace">) {
    return this.http.call("putNamespace", [namespace], options, settings);
  }

  update(namespace: string, patch: Patch<"patchNamespace">, options?: Options<"patchNamespace">) {
    return this.http.call("patchNamespace", [namespace], options, patch);
  }

  /** Destroys its entries and their history. The namespaces below it stay. */
  delete(namespace: string, options?: Options<"deleteNamespace">) {
    return this.http.call("deleteNamespace", [namespace], options);
  }
}
