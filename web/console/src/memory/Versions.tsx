import type { Entry } from "@hansard-db/client";
import { Undo2 } from "lucide-preact";
import { useAccount } from "../lib/account";
import { Button } from "../ui/Button";
import { Badge, Time } from "../ui/data";
import { Card } from "../ui/layout";
import { act } from "../ui/toasts";
import { actor } from "./actions";
import { Diff } from "./Diff";

const fields = [
  "title",
  "kind",
  "compact",
  "content_type",
  "category",
  "tags",
  "related",
  "subject",
  "importance",
  "confidence",
  "pinned",
  "ttl",
  "metadata",
] as const;

/** `versions` is newest first. */
export function Versions({ versions }: { versions: Entry[] }) {
  const { api, canWrite } = useAccount();
  const revert = ({ namespace, key, version }: Entry) =>
    act(
      () => api.entries.revert(namespace, key, { version, actor }, { ifMatch: versions[0]?.status === "active" ? versions[0].version : undefined }),
      `Reverted to version ${version}`,
    );
  return (
    <Card title="Versions">
      {versions.map((entry, index) => (
        <div key={entry.version} class="version" role="group" aria-label={`Version ${entry.version}`}>
          <div class="meta">
            <b>Version {entry.version}</b>
            <Badge tone={entry.op === "delete" ? "bad" : undefined}>{entry.op}</Badge>
            {entry.actor && <span>by {entry.actor}</span>}
            <Time at={entry.updated_at} />
            <span class="grow">{entry.reason}</span>
            {canWrite && entry.op !== "delete" && entry.status !== "active" && (
              <Button icon={Undo2} onClick={() => revert(entry)}>
                Revert to this
              </Button>
            )}
          </div>
          {entry.op !== "delete" && <Changes before={versions[index + 1]} after={entry} />}
        </div>
      ))}
    </Card>
  );
}

function Changes({ before, after }: { before: Entry | undefined; after: Entry }) {
  const shown = (entry: Entry | undefined, field: (typeof fields)[number]) => JSON.stringify((entry ?? after)[field]);
  return (
    <>
      <Diff before={(before ?? after).content} after={after.content} />
      {fields
        .filter((field) => shown(before, field) !== shown(after, field))
        .map((field) => (
          <small key={field}>
            {field}: <del>{shown(before, field)}</del> <ins>{shown(after, field)}</ins>
          </small>
        ))}
    </>
  );
}
