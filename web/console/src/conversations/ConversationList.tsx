import type { Conversation } from "@hansard-db/client";
import { Archive, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useAccount } from "../lib/account";
import { anyConversation, newMessage } from "../lib/changes";
import { conversationLink, titleOf } from "../lib/links";
import { usePages } from "../lib/pages";
import { setQuery, useRoute } from "../lib/route";
import { Button } from "../ui/Button";
import { Time } from "../ui/data";
import { Filter } from "../ui/Filter";
import { Paged } from "../ui/states";
import { createConversation } from "./actions";

/** `whenNone` is for a phone, which shows nothing beside the list. */
export function ConversationList({ current, whenNone }: { current: string | undefined; whenNone: ComponentChildren }) {
  const { api, canWrite } = useAccount();
  const { query } = useRoute();
  const q = query.get("title") ?? "";
  const archived = query.get("archived") === "true";
  const list = usePages((page) => api.conversations.list({ ...page, q: q || undefined, archived: archived ? "true" : "false" }), [api, q, archived], {
    on: anyConversation,
    lazily: newMessage,
    debounce: q ? 120 : 0,
  });
  const empty = whenNone ? (
    <div class="on-phone">{whenNone}</div>
  ) : (
    <p class="none">{q ? "No title matches." : `Nothing is ${archived ? "archived" : "here"}.`}</p>
  );
  return (
    <>
      <div class="list-head">
        <Filter label="Filter by title" value={q} onChange={(title) => setQuery({ title })} />
        <Button icon={Archive} label="Show the archive" pressed={archived} onClick={() => setQuery({ archived: archived ? "" : "true" })} />
        {canWrite && <Button icon={Plus} label="New conversation" onClick={() => createConversation(api)} />}
      </div>
      <div class="list-body">
        <Paged list={list} empty={empty}>
          {(items) => (
            <>
              <Group label="Pinned" current={current} items={items.filter(({ pinned }) => pinned)} />
              <Group label={archived ? "Archived" : "Recent"} current={current} items={items.filter(({ pinned }) => !pinned)} />
            </>
          )}
        </Paged>
      </div>
    </>
  );
}

function Group({ label, items, current }: { label: string; items: Conversation[]; current: string | undefined }) {
  if (items.length === 0) return null;
  return (
    <div role="group" aria-label={label}>
      <p class="label">{label}</p>
      {items.map(({ id, title, preview, last_message_at, created_at }) => (
        <a key={id} class="item" href={conversationLink(id)} aria-current={id === current && "page"}>
          <span class="row">
            <b class="grow clip" dir="auto">
              {titleOf(title)}
            </b>
            <Time at={last_message_at ?? created_at} />
          </span>
          <span class="clip muted" dir="auto">
            {preview.replace(/\*\*|`/g, "") || "No text"}
          </span>
        </a>
      ))}
    </div>
  );
}
