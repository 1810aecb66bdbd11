import type { Conversation } from "@hansard-db/client";
import { Brain } from "lucide-preact";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { usePages } from "../lib/pages";
import { EntryList } from "../memory/EntryList";
import { Curl, firstMessage } from "../ui/Curl";
import { Body } from "../ui/layout";
import { Empty, Paged } from "../ui/states";

export function Learned({ conversation: { id } }: { conversation: Conversation }) {
  const { api } = useAccount();
  const list = usePages((page) => api.entries.learnedFrom(id, page), [api, id], { on: anyEntry });
  const empty = (
    <Empty icon={Brain} title="Nothing was learned here">
      <p>Facts and preferences are taken from what the user says. Imports are left alone unless you ask.</p>
      <Curl path={`/v1/conversations/${encodeURIComponent(id)}/messages`} body={firstMessage.body} />
    </Empty>
  );
  return (
    <Body>
      <Paged list={list} empty={empty}>
        {(entries) => <EntryList entries={entries} />}
      </Paged>
    </Body>
  );
}
