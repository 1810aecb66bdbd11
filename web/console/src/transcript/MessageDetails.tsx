import type { Message } from "@hansard-db/client";
import { Braces, History } from "lucide-preact";
import { Fold } from "../content/Blocks";
import { Value } from "../content/Code";
import { useAccount } from "../lib/account";
import { anyEntry, anyLoss } from "../lib/changes";
import { moment, number } from "../lib/format";
import { useLoad } from "../lib/load";
import { usePages } from "../lib/pages";
import { Diff } from "../memory/Diff";
import { EntryList } from "../memory/EntryList";
import { Facts } from "../ui/data";
import { Loaded, Paged } from "../ui/states";

/** It reads the message anew, so that one that is changed or deleted does not stay on the screen. */
export function MessageDetails({ message: { conversation_id, id } }: { message: Message }) {
  const { api } = useAccount();
  const load = useLoad((signal) => api.messages.get(conversation_id, id, { signal }), [api, conversation_id, id], {
    on: (event) => event.conversation_id === conversation_id && anyLoss(event),
  });
  return <Loaded load={load}>{(message) => <Details key={message.revision} message={message} />}</Loaded>;
}

function Details({ message }: { message: Message }) {
  const { api } = useAccount();
  const { conversation_id, id, stats } = message;
  const learned = usePages((page) => api.entries.learnedFrom(conversation_id, { ...page, message_id: id }), [api, conversation_id, id], {
    on: anyEntry,
  });
  const figure = (value: number | null | undefined, unit = "") => typeof value === "number" && number(value) + unit;
  return (
    <>
      <Facts
        of={{
          Id: id,
          Written: moment(message.created_at),
          Provider: message.provider,
          Model: message.model,
          "Input tokens": figure(stats?.input_tokens),
          "Output tokens": figure(stats?.output_tokens),
          Latency: figure(stats?.latency_ms, " ms"),
          "First token": figure(stats?.ttft_ms, " ms"),
        }}
      />
      <Paged list={learned} empty={<p class="muted">Nothing was learned from it.</p>}>
        {(entries) => <EntryList entries={entries} />}
      </Paged>
      {message.revision > 1 && (
        <Fold icon={History} title="Revisions">
          <Revisions message={message} />
        </Fold>
      )}
      <Fold icon={Braces} title="JSON">
        <Value of={message} />
      </Fold>
    </>
  );
}

function Revisions({ message: { conversation_id, id } }: { message: Message }) {
  const { api } = useAccount();
  const list = usePages((page) => api.messages.revisions(conversation_id, id, page), [api, conversation_id, id]);
  return (
    <Paged list={list} empty={null}>
      {(revisions) =>
        revisions.map(({ revision, content, updated_at }, index) => (
          <div key={revision} class="stack">
            <small>
              Revision {revision} · {moment(updated_at)}
            </small>
            <Diff before={revisions[index + 1]?.content ?? content} after={content} />
          </div>
        ))
      }
    </Paged>
  );
}
