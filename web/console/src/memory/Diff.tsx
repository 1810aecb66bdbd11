import { diffWordsWithSpace } from "diff";
import { useMemo } from "preact/hooks";

/** Word by word. Texts that differ too much for that are shown one after the other. */
export function Diff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(() => diffWordsWithSpace(before, after, { maxEditLength: 500 }), [before, after]);
  const whole = [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <p class="diff plain" dir="auto">
      {(changes ?? whole).map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        return removed ? <del key={index}>{value}</del> : abridge(value);
      })}
    </p>
  );
}

function abridge(unchanged: string): string {
  return unchanged.length > 1000 ? `${unchanged.slice(0, 300)} […] ${unchanged.slice(-300)}` : unchanged;
}
