import type { ComponentChildren } from "preact";
import { hasStatus } from "../lib/errors";
import { ask } from "./dialog";
import type { Values } from "./form";

interface Edit {
  title: string;
  body: ComponentChildren;
  /** The revision that the fields show. */
  revision: number;
  save: (values: Values, ifMatch: number) => Promise<unknown>;
  readLatest: () => Promise<{ revision: number; text: string }>;
}

/** Asks for an edit. If someone else's came first, it shows theirs, and a second Save goes over it. */
export function askToEdit({ title, body, revision, save, readLatest }: Edit) {
  let expected = revision;
  const run = async (values: Values) => {
    try {
      await save(values, expected);
    } catch (thrown) {
      if (!hasStatus(thrown, 412)) throw thrown;
      const { revision, text } = await readLatest();
      expected = revision;
      const shown = text.length > 600 ? `${text.slice(0, 600)}…` : text;
      throw new Error(`It was changed meanwhile, and now says:\n\n${shown}\n\nSave again to put your edits over that, or cancel to keep it.`);
    }
  };
  ask({ title, action: "Save", body, run });
}
