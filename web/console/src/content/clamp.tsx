import { useState } from "preact/hooks";
import { count } from "../lib/format";
import { Button } from "../ui/Button";

const longest = 20_000;

/** Cuts a text that would stall the page. `rest` is the button that asks for the `whole`, which is then best shown plain. */
export function useClamp(text: string) {
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > longest;
  return {
    shown: cut ? text.slice(0, longest) : text,
    whole,
    rest: cut && <Button onClick={() => setWhole(true)}>Show all {count(text.length, "character")}</Button>,
  };
}
