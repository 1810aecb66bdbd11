import { Markdown } from "../content/Markdown";
import { useAccount } from "../lib/account";
import { anyMemory } from "../lib/changes";
import { useLoad } from "../lib/load";
import { setQuery, useRoute } from "../lib/route";
import type { TabProps } from "../memory/tabs";
import { Budget, useBudget } from "../ui/Budget";
import { Copy } from "../ui/Copy";
import { Filter } from "../ui/Filter";
import { Card } from "../ui/layout";
import { Loaded } from "../ui/states";

export function Briefing({ name }: TabProps) {
  const { api } = useAccount();
  const actor = useRoute().query.get("actor") ?? "";
  const budget = useBudget(2000);
  const load = useLoad(
    (signal) => api.briefings.create(name, { max_tokens: budget.tokens, actor: actor || undefined }, { signal }),
    [api, name, budget.tokens, actor],
    { debounce: 120, on: anyMemory },
  );
  return (
    <>
      <Card>
        <Budget budget={budget} used={load.data?.tokens} />
        <Filter label="The agent to brief" value={actor} onChange={(actor) => setQuery({ actor })} />
      </Card>
      <Loaded load={load}>
        {({ text }) => (
          <Card title="What the agent gets" actions={<Copy text={text} />}>
            {text ? <Markdown text={text} /> : <p class="muted">Nothing fits in this budget, or there is nothing to say.</p>}
          </Card>
        )}
      </Loaded>
    </>
  );
}
