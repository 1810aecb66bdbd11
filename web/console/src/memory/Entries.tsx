import { Brain } from "lucide-preact";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { usePages } from "../lib/pages";
import { href, setQuery, useRoute } from "../lib/route";
import { Curl } from "../ui/Curl";
import { Filter } from "../ui/Filter";
import { Select } from "../ui/form";
import { Empty, Paged } from "../ui/states";
import { EntryList } from "./EntryList";
import { EntryView } from "./EntryView";
import type { TabProps } from "./tabs";

const statuses = { active: "Active", expired: "Expired", deleted: "Deleted", archived: "Archived", hidden: "Hidden", all: "All" };

export function Entries({ name, path: [key] }: TabProps) {
  return key === undefined ? <Listed name={name} /> : <EntryView namespace={name} entryKey={key} />;
}

function Listed({ name }: { name: string }) {
  const { api } = useAccount();
  const { query } = useRoute();
  const status = (query.get("status") ?? "active") as keyof typeof statuses;
  const prefix = query.get("prefix") || undefined;
  const list = usePages((page) => api.entries.list(name, { ...page, descendants: true, status, key_prefix: prefix }), [api, name, status, prefix], {
    on: anyEntry,
    debounce: prefix ? 120 : 0,
  });
  const empty =
    prefix || status !== "active" ? (
      <Empty icon={Brain} title="No entry matches">
        <a href={href(["search"], { q: prefix, in: "entries" })}>Search their text instead</a>
      </Empty>
    ) : (
      <Empty icon={Brain} title="No entries here">
        <Curl path={`/v1/namespaces/${encodeURIComponent(name)}/entries`} body={{ content: "Takes tea without milk" }} />
      </Empty>
    );
  return (
    <>
      <div class="row">
        <Filter label="Keys that start with" value={prefix ?? ""} onChange={(prefix) => setQuery({ prefix })} />
        <Select label="Status" value={status} options={statuses} onChange={(status) => setQuery({ status })} />
      </div>
      <Paged list={list} empty={empty}>
        {(entries) => <EntryList entries={entries} within={name} />}
      </Paged>
    </>
  );
}
