import { HansardError, type Conversation } from "@hansard-db/client";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { explain } from "../lib/errors";
import { useLoad } from "../lib/load";
import { setQuery, useRoute } from "../lib/route";
import { Budget, useBudget } from "../ui/Budget";
import { Filter } from "../ui/Filter";
import { Body, Card } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Prompt } from "./Prompt";
import { Reasons } from "./Reasons";

export function ContextView({ conversation: { id } }: { conversation: Conversation }) {
  const { api } = useAccount();
  const { query: parameters } = useRoute();
  const query = parameters.get("query") ?? "";
  const budget = useBudget(4000);
  const { tokens } = budget;
  const load = useLoad(
    (signal) => api.conversations.context(id, { max_tokens: tokens, query: query || undefined }, { signal }),
    [api, id, tokens, query],
    { debounce: 120, on: (event) => event.conversation_id === id || anyEntry(event) },
  );
  const tooSmall = load.error instanceof HansardError && load.error.status === 422 ? load.error : undefined;
  return (
    <Body>
      <Card>
        <Budget budget={budget} used={load.data?.tokens} />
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
