import type { Decision } from "@hansard-db/client";
import { Scale, Undo2 } from "lucide-preact";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { sentence } from "../lib/format";
import { entryLink } from "../lib/links";
import { useLoad } from "../lib/load";
import { usePages } from "../lib/pages";
import { Button } from "../ui/Button";
import { Curl } from "../ui/Curl";
import { Badge, Table, Time } from "../ui/data";
import { Empty, Paged } from "../ui/states";
import { act } from "../ui/toasts";
import type { TabProps } from "./tabs";

const tones = { add: "good", update: "info", delete: "bad", reject: "warn", noop: undefined } as const;

export function Decisions({ name }: TabProps) {
  const { api, canWrite } = useAccount();
  const list = usePages((page) => api.curation.decisions(name, { ...page, limit: 20 }), [api, name], { on: anyEntry });
  const undo = ({ id, op, key, reverted_at }: Decision) => {
    if (reverted_at) return <small>Reverted</small>;
    return (
      canWrite &&
      key &&
      op !== "noop" &&
      op !== "reject" && (
        <Button icon={Undo2} onClick={() => act(() => api.curation.revertDecision(name, id), "Reverted")}>
          Revert
        </Button>
      )
    );
  };
  const empty = (
    <Empty icon={Scale} title="No decisions yet">
      <p>Every proposal and automatic change is recorded here, with its reason.</p>
      <Curl path={`/v1/namespaces/${encodeURIComponent(name)}/propose`} body={{ content: "I live in Paris" }} />
    </Empty>
  );
  return (
    <Paged list={list} empty={empty}>
      {(decisions) => (
        <Table
          label="Decisions"
          rows={decisions}
          columns={{
            Decision: ({ op }) => <Badge tone={tones[op]}>{op}</Badge>,
            Entry: ({ key, version, reason, actor }) => (
              <div class="stack">
                {key && <Remembered namespace={name} entryKey={key} version={version} />}
                <small>
                  {sentence(reason)} {actor && `By ${actor}`}
                </small>
              </div>
            ),
            When: ({ created_at }) => <Time at={created_at} />,
            Actions: undo,
          }}
        />
      )}
    </Paged>
  );
}

/** What an entry said after a decision, or before one that deleted it. Only its versions can still be read then. */
function Remembered({ namespace, entryKey: key, version }: { namespace: string; entryKey: string; version: number | null }) {
  const { api } = useAccount();
  const { data } = useLoad(
    async (signal) => {
      for await (const entry of api.entries.versions(namespace, key, { limit: 10, signal })) {
        if (entry.version <= (version ?? Infinity) && entry.op !== "delete") return entry.content.slice(0, 400);
      }
      return undefined;
    },
    [api, namespace, key, version],
    { on: (event) => event.key === key },
  );
  return (
    <a class="excerpt" dir="auto" href={entryLink({ namespace, key })} title={key}>
      {data || key}
    </a>
  );
}
