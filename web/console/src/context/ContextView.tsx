import { HansardError, type Conversation } from "@hansard-db/client";
import { useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { number } from "../lib/format";
import { useLoad } from "../lib/load";
import { setQuery, useRoute } from "../lib/route";
import { Filter } from "../ui/Filter";
import { Body, Card } from "../ui/layout";
import { explain, Loaded } from "../ui/states";
import { Prompt } from "./Prompt";
import { Reasons } from "./Reasons";

const budgets = [50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12_000, 16_000, 32_000, 64_000, 128_000, 200_000];

export function ContextView({ conversation: { id } }: { conversation: Conversation }) {
  const { api } = useAccount();
  const { query: parameters } = useRoute();
  const query = parameters.get("query") ?? "";
  const budget = Number(parameters.get("tokens")) || 4000;
  const [dragged, setDragged] = useState<number>();
  const tokens = dragged ?? budget;
  const load = useLoad(
    (signal) => api.conversations.context(id, { max_tokens: tokens, query: query || undefined }, { signal }),
    [api, id, tokens, query],
    { debounce: 120, on: (event) => event.conversation_id === id || anyEntry(event) },
  );
  const release = (step: number) => {
    setQuery({ tokens: String(budgets[step]) });
    setDragged(undefined);
  };
  const tooSmall = load.error instanceof HansardError && load.error.status === 422 ? load.error : undefined;
  return (
    <Body>
      <Card>
        <div class="row">
          <label class="grow" for="budget">
            <b>Token budget</b>
          </label>
          <output for="budget">
            {load.data && <span class="muted">{number(load.data.tokens)} used of </span>}
            <b>{number(tokens)}</b>
          </output>
        </div>
        <input
          id="budget"
          type="range"
          max={budgets.length - 1}
          value={budgets.findLastIndex((step) => step <= tokens)}
          aria-valuetext={`${tokens} tokens`}
          onInput={(event) => setDragged(budgets[event.currentTarget.valueAsNumber])}
          onChange={(event) => release(event.currentTarget.valueAsNumber)}
        />
        <Filter label="Recall for something other than the newest user message" value={query} onChange={(query) => setQuery({ query })} />
      </Card>
      {tooSmall ? (
        <p class="notice" role="status">
          {explain(tooSmall)}
        </p>
      ) : (
        <Loaded load={load}>
          {(context) => (
            <div class="context" aria-busy={load.pending}>
              <Prompt messages={context.messages} />
              <Reasons context={context} />
            </div>
          )}
        </Loaded>
      )}
    </Body>
  );
}
