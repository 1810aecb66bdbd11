import { X } from "lucide-preact";
import { write } from "../lib/changes";
import { explain } from "../lib/errors";
import { asError } from "../lib/load";
import { Store, useStore } from "../lib/store";
import { Button } from "./Button";

const latest = new Store<{ text: string; failed: boolean } | undefined>(undefined);

/** Says something briefly. A failure stays until it is dismissed. */
export function toast(text: string, failed = false) {
  const shown = { text, failed };
  latest.set(shown);
  if (!failed) setTimeout(() => latest.value === shown && latest.set(undefined), 3500);
}

export function toastFailure(thrown: unknown) {
  toast(explain(asError(thrown)), true);
}

/** Runs a write that needs no dialog, and says how it went. */
export function act(work: () => Promise<unknown>, done?: string) {
  write(work).then(() => done && toast(done), toastFailure);
}

export function Toasts() {
  const shown = useStore(latest);
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={shown.failed ? "toast failed" : "toast"}>
          {shown.text}
          {shown.failed && <Button icon={X} label="Dismiss" onClick={() => latest.set(undefined)} />}
        </div>
      )}
    </div>
  );
}
