import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** The gate that decides what is remembered, the daily log, and consolidation. */
export class Curation extends Group {
  /** A rejection is a decision, not an error. */
  propose(namespace: string, draft: Body<"propose">, options?: Options<"propose">) {
    return this.http.call("propose", [namespace], options, draft);
  }

  /** Newest first. */
  decisions(namespace: string, options?: Options<"listDecisions">) {
    return this.http.list("listDecisions", [namespace], options);
  }

  revertDecision(namespace: string, id: string, options?: Options<"revertDecision">) {
    return this.http.call("revertDecision", [namespace, id], options);
  }

  /** Proposes the learnings in an agent's output. */
  capture(namespace: string, output: Body<"capture">, options?: Options<"capture">) {
    return this.http.call("capture", [namespace], options, output);
  }

  suggestKey(namespace: string, topic: Body<"suggestKey">, options?: Options<"suggestKey">) {
    return this.http.call("suggestKey", [namespace], options, topic);
  }

  addNote(namespace: string, note: Body<"addNote">, options?: Options<"addNote">) {
    return this.http.call("addNote", [namespace], options, note);
  }

  /** The days that have notes, newest first. */
  days(namespace: string, options?: Options<"listDays">) {
    return this.http.list("listDays", [namespace], options);
  }

  /** A day's notes, oldest first. `date` is `YYYY-MM-DD`. */
  notes(namespace: string, date: string, options?: Options<"listNotes">) {
    return this.http.list("listNotes", [namespace, date], options);
  }

  consolidate(namespace: string, run: Body<"consolidate"> = {}, options?: Options<"consolidate">) {
    return this.http.call("consolidate", [namespace], options, run);
  }

  /** Past runs, newest first. A page has the state of the `gates`. */
  consolidations(namespace: string, options?: Options<"listConsolidations">) {
    return this.http.list("listConsolidations", [namespace], options);
  }
}
