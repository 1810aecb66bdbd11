import { useEffect, useMemo } from "preact/hooks";
import { json } from "../lib/format";
import { Store, useStore } from "../lib/store";
import { Copy } from "../ui/Copy";
import { useClamp } from "./clamp";

const highlighter = new Store<typeof import("./highlight") | undefined>(undefined);
let requested: Promise<void> | undefined;

/** Code stays plain until the highlighter has come, and for good if it does not. */
function loadHighlighter() {
  requested ??= import("./highlight").then(
    (module) => highlighter.set(module),
    () => undefined,
  );
}

export function Code({ text, language }: { text: string; language?: string }) {
  const module = useStore(highlighter);
  const { shown, whole, rest } = useClamp(text);
  useEffect(loadHighlighter, []);
  const code = useMemo(() => (module && language && !whole ? module.highlight(language, shown) : shown), [module, language, shown, whole]);
  return (
    <div class="code" dir="ltr">
      <pre tabIndex={0}>
        <code>{code}</code>
      </pre>
      <Copy text={text} />
      {rest}
    </div>
  );
}

/** A value as indented JSON, or text as it is. */
export function Value({ of }: { of: unknown }) {
  const text = useMemo(() => json(of), [of]);
  return <Code text={text} language={/^[[{]/.test(text) ? "json" : undefined} />;
}
