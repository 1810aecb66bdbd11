import type { Conversation } from "@hansard-db/client";
import { Archive, ArchiveRestore, Download, Pencil, Pin, PinOff, Trash2 } from "lucide-preact";
import type { ComponentType } from "preact";
import { ContextView } from "../context/ContextView";
import { useAccount } from "../lib/account";
import { anyConversation, newMessage } from "../lib/changes";
import { download } from "../lib/download";
import { count } from "../lib/format";
import { conversationsLink, titleOf } from "../lib/links";
import { useLoad } from "../lib/load";
import { Transcript } from "../transcript/Transcript";
import { Button } from "../ui/Button";
import { Badge, Time } from "../ui/data";
import { Header, Tabs } from "../ui/layout";
import { Loaded, NotFound } from "../ui/states";
import { act, toastFailure } from "../ui/toasts";
import { deleteConversation, renameConversation } from "./actions";
import { Learned } from "./Learned";

const tabs: { name?: string; label: string; View: ComponentType<{ conversation: Conversation }> }[] = [
  { label: "Transcript", View: Transcript },
  { name: "context", label: "Context", View: ContextView },
  { name: "learned", label: "Learned", View: Learned },
];

export function ConversationView({ id, tab }: { id: string; tab: string | undefined }) {
  const { api } = useAccount();
  const load = useLoad((signal) => api.conversations.get(id, { signal }), [api, id], {
    on: (event) => event.conversation_id === id && anyConversation(event),
    lazily: newMessage,
  });
  const View = tabs.find(({ name }) => name === tab)?.View;
  const links = tabs.map(({ name, label }) => ({ label, href: conversationsLink(name ? [id, name] : [id]), current: name === tab }));
  return (
    <Loaded load={load}>
      {(conversation) => (
        <>
          <Header title={titleOf(conversation.title)} detail={<Detail conversation={conversation} />} back={conversationsLink([])}>
            <Actions conversation={conversation} />
          </Header>
          <Tabs label="Conversation" tabs={links} />
          {View ? <View conversation={conversation} /> : <NotFound />}
        </>
      )}
    </Loaded>
  );
}

function Detail({ conversation: { message_count, namespace, archived, expires_at } }: { conversation: Conversation }) {
  return (
    <>
      <span>{count(message_count, "message")}</span>
      <span>Namespace {namespace}</span>
      {archived && <Badge>Archived</Badge>}
      {expires_at && (
        <span>
          Expires <Time at={expires_at} />
        </span>
      )}
    </>
  );
}

function Actions({ conversation }: { conversation: Conversation }) {
  const { api, canWrite } = useAccount();
  const { id, pinned, archived } = conversation;
  const save = (
    <Button
      icon={Download}
      label="Export as Markdown"
      onClick={() => void download(api.export({ conversation_id: id, format: "markdown" })).catch(toastFailure)}
    />
  );
  if (!canWrite) return save;
  return (
    <>
      <Button icon={Pencil} label="Rename" onClick={() => renameConversation(api, conversation)} />
      <Button
        icon={pinned ? PinOff : Pin}
        label={pinned ? "Unpin" : "Pin"}
        onClick={() => act(() => api.conversations.update(id, { pinned: !pinned }))}
      />
      <Button
        icon={archived ? ArchiveRestore : Archive}
        label={archived ? "Take out of the archive" : "Archive"}
        onClick={() => act(() => api.conversations.update(id, { archived: !archived }))}
      />
      {save}
      <Button icon={Trash2} label="Delete the conversation" onClick={() => deleteConversation(api, conversation)} />
    </>
  );
}
