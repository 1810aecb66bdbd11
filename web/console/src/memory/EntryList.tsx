import type { Entry } from "@hansard-db/client";
import { entryLink } from "../lib/links";
import { Badge, Meter, Time } from "../ui/data";

/** An entry's namespace is named unless it is the one that the list is `within`. */
export function EntryList({ entries, within }: { entries: Entry[]; within?: string }) {
  return (
    <div class="records">
      {entries.map((entry) => (
        <a key={entryLink(entry)} class="record" href={entryLink(entry)}>
          <span class="excerpt" dir="auto">
            {entry.title && <b>{entry.title} · </b>}
            {entry.content.slice(0, 400)}
          </span>
          <span class="meta">
            <Labels entry={entry} />
            <code class="clip">{entry.namespace === within ? entry.key : `${entry.namespace} / ${entry.key}`}</code>
            <span class="grow" />
            <Expiry entry={entry} />
            <span class="row">
              Strength <Meter label="Strength" value={entry.strength} />
            </span>
          </span>
        </a>
      ))}
    </div>
  );
}

export function Labels({ entry: { kind, pinned, status } }: { entry: Entry }) {
  return (
    <>
      <Badge>{kind}</Badge>
      {pinned && <Badge tone="good">pinned</Badge>}
      {status !== "active" && <Badge tone="warn">{status}</Badge>}
    </>
  );
}

function Expiry({ entry: { expires_at, status } }: { entry: Entry }) {
  if (!expires_at || status === "deleted") return null;
  return (
    <span>
      {status === "expired" ? "Expired" : "Expires"} <Time at={expires_at} />
    </span>
  );
}
