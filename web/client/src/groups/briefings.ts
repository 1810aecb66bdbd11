import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Where a namespace's work stands, as Markdown for a prompt. */
export class Briefings extends Group {
  /** It is stored, and has an `id`, only with `freeze`. */
  create(namespace: string, request: Body<"createBriefing"> = {}, options?: Options<"createBriefing">) {
    return this.http.call("createBriefing", [namespace], options, request);
  }

  /** It is `not_found` once a task or a version that it repeats has been destroyed. */
  get(namespace: string, id: string, options?: Options<"getBriefing">) {
    return this.http.call("getBriefing", [namespace, id], options);
  }

  delete(namespace: string, id: string, options?: Options<"deleteBriefing">) {
    return this.http.call("deleteBriefing", [namespace, id], options);
  }
}
