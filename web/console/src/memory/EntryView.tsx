import type { Entry } from "@hansard-db/client";
import { Braces, Pencil, Pin, PinOff, Trash2 } from "lucide-preact";
import { Fold } from "../content/Blocks";
import { Value } from "../content/Code";
import { Markdown } from "../content/Markdown";
import { useAccount } from "../lib/account";
import { count, duration, percent } from "../lib/format";
import { usePages } from "../lib/pages";
import { Button } from "../ui/Button";
import { Facts, Meter, Time } from "../ui/data";
import { Card } from "../ui/layout";
import { NotFound, Paged } from "../ui/states";
import { act } from "../ui/toasts";
import { actor, deleteEntry, editEntry } from "./actions";
import { Labels } from "./EntryList";
import { Sources } from "./Sources";
import { Versions } from "./Versions";

/** It reads the versions, since the newest of those is there even when the entry has expired or is deleted. */
export function EntryView({ namespace, entryKey }: { namespace: string; entryKey: string }) {
  const { api } = useAccount();
  const list = usePages((page) => api.entries.versions(namespace, entryKey, { ...page, limit: 20 }), [api, namespace, entryKey], {
    on: (event) => event.namespace === namespace && event.key === entryKey,
  });
  return (
    <Paged list={list} empty={<NotFound reason="There is no such entry." />}>
      {(versions) =>
        versions[0] && (
          <>
            <Present entry={versions[0]} />
            <Sources versions={versions} />
            <Versions versions={versions} />
          </>
        )
      }
    </Paged>
  );
}

function Present({ entry }: { entry: Entry }) {
  const { content, content_type } = entry;
  return (
    <Card title={entry.title || entry.key} actions={<Actions entry={entry} />}>
      <div class="meta">
        <Labels entry={entry} />
      </div>
      {content_type === "markdown" && <Markdown text={content} />}
      {content_type === "json" && <Value of={content} />}
      {content_type === "text" && (
        <p class="plain lead" dir="auto">
          {content}
        </p>
      )}
      <hr />
      <Facts
        of={{
          Key: entry.title && <code>{entry.key}</code>,
          Strength: <Meter label="Strength" value={entry.strength} />,
          "Time to live": duration(entry.ttl) || "For ever",
          Expires: entry.expires_at && <Time at={entry.expires_at} />,
          Importance: percent(entry.importance),
          Confidence: percent(entry.confidence),
          Recalled: count(entry.access_count, "time"),
          About: entry.subject,
          Category: entry.category,
          Tags: entry.tags.join(", "),
          Related: entry.related.join(", "),
          Source: entry.source,
          Created: <Time at={entry.created_at} />,
        }}
      />
      <Fold icon={Braces} title="JSON">
        <Value of={entry} />
      </Fold>
    </Card>
  );
}

function Actions({ entry }: { entry: Entry }) {
  const { api, canWrite } = useAccount();
  const { namespace, key, pinned, status } = entry;
  if (!canWrite) return null;
  const pin = () => act(() => api.entries.update(namespace, key, { pinned: !pinned, actor }));
  return (
    <>
      {status === "active" && <Button icon={Pencil} label="Edit" onClick={() => editEntry(api, entry)} />}
      {status === "active" && <Button icon={pinned ? PinOff : Pin} label={pinned ? "Unpin" : "Pin"} onClick={pin} />}
      <Button icon={Trash2} label="Delete" onClick={() => deleteEntry(api, entry)} />
    </>
  );
}
