import { useId, useState } from "preact/hooks";
import { number } from "../lib/format";
import { setQuery, useRoute } from "../lib/route";

const steps = [50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12_000, 16_000, 32_000, 64_000, 128_000, 200_000];

interface BudgetState {
  tokens: number;
  drag: (tokens: number | undefined) => void;
}

/** The token budget in the address, or the slider's while it is held. Browsers limit how often an address may change. */
export function useBudget(initial: number): BudgetState {
  const { query } = useRoute();
  const [dragged, drag] = useState<number>();
  return { tokens: dragged ?? (Number(query.get("tokens")) || initial), drag };
}

export function Budget({ budget: { tokens, drag }, used }: { budget: BudgetState; used: number | undefined }) {
  const id = useId();
  const release = (step: number) => {
    setQuery({ tokens: String(steps[step]) });
    drag(undefined);
  };
  return (
    <>
      <div class="row">
        <label class="grow" for={id}>
          <b>Token budget</b>
        </label>
        <output for={id}>
          {used !== undefined && <span class="muted">{number(used)} used of </span>}
          <b>{number(tokens)}</b>
        </output>
      </div>
      <input
        id={id}
        type="range"
        max={steps.length - 1}
        value={steps.findLastIndex((step) => step <= tokens)}
        aria-valuetext={`${tokens} tokens`}
        onInput={(event) => drag(steps[event.currentTarget.valueAsNumber])}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}
