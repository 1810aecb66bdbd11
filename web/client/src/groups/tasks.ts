import type { Body, Options, Patch } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** The work that agents share in a namespace. */
export class Tasks extends Group {
  /** An `id` that exists returns that task unchanged. */
  create(namespace: string, draft: Body<"createTask">, options?: Options<"createTask">) {
    return this.http.call("createTask", [namespace], options, draft);
  }

  /** By priority, and then the latest changed first. `ready` keeps those that `actor` could claim. */
  list(namespace: string, options?: Options<"listTasks">) {
    return this.http.list("listTasks", [namespace], options);
  }

  get(namespace: string, id: string, options?: Options<"getTask">) {
    return this.http.call("getTask", [namespace, id], options);
  }

  update(namespace: string, id: string, patch: Patch<"patchTask">, options?: Options<"patchTask">) {
    return this.http.call("patchTask", [namespace, id], options, patch);
  }

  /** Tasks that depended on it no longer do. */
  delete(namespace: string, id: string, options?: Options<"deleteTask">) {
    return this.http.call("deleteTask", [namespace, id], options);
  }

  /** Takes a task and starts it. One that is another's, or is not ready, gives `conflict`. */
  claim(namespace: string, id: string, claim: Body<"claimTask">, options?: Options<"claimTask">) {
    return this.http.call("claimTask", [namespace, id], options, claim);
  }

  /** A `reason` becomes a comment. */
  close(namespace: string, id: string, closing: Body<"closeTask"> = {}, options?: Options<"closeTask">) {
    return this.http.call("closeTask", [namespace, id], options, closing);
  }

  comment(namespace: string, id: string, comment: Body<"commentOnTask">, options?: Options<"commentOnTask">) {
    return this.http.call("commentOnTask", [namespace, id], options, comment);
  }

  /** Makes a task wait for `other`. One that would close a cycle gives `conflict`. */
  addDependency(namespace: string, id: string, other: string, options?: Options<"addDependency">) {
    return this.http.call("addDependency", [namespace, id, other], options);
  }

  removeDependency(namespace: string, id: string, other: string, options?: Options<"removeDependency">) {
    return this.http.call("removeDependency", [namespace, id, other], options);
  }
}
