import { Search, SearchX } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { anyLoss } from "../lib/changes";
import { count } from "../lib/format";
import { usePages } from "../lib/pages";
import { route, setQuery, useRoute } from "../lib/route";
import { Filter } from "../ui/Filter";
import { Select } from "../ui/form";
import { Body, Header } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { HitRow } from "./HitRow";

const kinds = { "": "Everything", messages: "Messages", conversations: "Titles", entries: "Memory", attachments: "Files" };
type Kind = Exclude<keyof typeof kinds, "">;

/** A hit that Enter chose, by its place, before the hits of `q` were known to be shown. */
interface Choice {
  q: string;
  place: number;
}

const stops = () => [...document.querySelectorAll<HTMLElement>("#search, .hits a.record")];

export function SearchView() {
  const { query } = useRoute();
  const q = query.get("q") ?? "";
  const kind = query.get("in") ?? "";
  useEffect(() => document.getElementById("search")?.focus(), []);
  const [choice, choose] = useState<Choice>();
  // The arrow keys go from the box through the hits, and Enter in the box opens the first.
  const onKeyDown = (event: KeyboardEvent) => {
    const place = stops().findIndex((stop) => stop === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (place < 0 || event.isComposing) return;
    if (step) stops()[place + step]?.focus();
    else if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.shiftKey) return;
    else choose({ q: route.value.query.get("q") ?? "", place: Math.max(place, 1) });
    event.preventDefault();
  };
  return (
    <div class="view" onKeyDown={onKeyDown}>
      <Header title="Search" />
      <Body>
        <div class="row search-bar">
          <Filter id="search" label="Search everything" value={q} onChange={(q) => setQuery({ q })} />
          <Select label="Search in" value={kind} options={kinds} onChange={(kind) => setQuery({ in: kind })} />
        </div>
        {q.trim() ? (
          <Hits q={q} kind={kind} choice={choice} choose={choose} />
        ) : (
          <Empty icon={Search} title="Find what was said">
            <p>Messages on every branch, titles, memory and files. Every word must occur; put a phrase in "quotes".</p>
          </Empty>
        )}
      </Body>
    </div>
  );
}

function Hits({ q, kind, choice, choose }: { q: string; kind: string; choice: Choice | undefined; choose: (none: undefined) => void }) {
  const { api } = useAccount();
  const list = usePages((page) => api.search(q, { ...page, limit: 25, in: kind ? [kind as Kind] : undefined }), [api, q, kind], {
    debounce: 100,
    on: anyLoss,
  });
  useEffect(() => {
    if (!choice || list.pending) return;
    choose(undefined);
    if (choice.q === q) stops()[choice.place]?.click();
  }, [choice, choose, list.pending, q]);
  const empty = (
    <Empty icon={SearchX} title="Nothing matches">
      <p>Try fewer words.</p>
    </Empty>
  );
  return (
    <>
      <small role="status">
        {list.data && `${list.more ? "The best " : ""}${count(list.data.items.length, "result")}`}
        {list.data?.pages[0]?.complete === false && ". Indexing is catching up, so the newest text may be missing."}
      </small>
      <Paged list={list} empty={empty}>
        {(hits) => (
          <div class="records hits" aria-busy={list.pending}>
            {hits.map((hit, index) => (
              <HitRow key={index} hit={hit} />
            ))}
          </div>
        )}
      </Paged>
    </>
  );
}
