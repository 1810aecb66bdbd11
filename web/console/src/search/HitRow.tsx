import type { Hit } from "@hansard-db/client";
import { Brain, MessageSquare, MessagesSquare, Paperclip } from "lucide-preact";
import { AttachmentView } from "../content/AttachmentView";
import { conversationLink, entryLink, titleOf } from "../lib/links";
import { speakerOf } from "../transcript/Avatar";
import { Time } from "../ui/data";

const icons = { message: MessageSquare, conversation: MessagesSquare, entry: Brain, attachment: Paperclip };

function describe({ message, conversation, entry, attachment, conversation_title, shared, snippet, highlights }: Hit) {
  const words = new Set(highlights.map(([start, end]) => snippet.slice(start, end)));
  if (message)
    return {
      href: conversationLink(message.conversation_id, message.id, [...words].join(" ")),
      title: titleOf(conversation_title),
      note: speakerOf(message),
      at: message.created_at,
    };
  if (conversation)
    return { href: conversationLink(conversation.id), title: titleOf(conversation.title), note: "Title", at: conversation.last_message_at };
  // A shared entry is another user's, so it has no page here.
  if (entry)
    return {
      href: shared ? undefined : entryLink(entry),
      title: entry.title || entry.namespace,
      note: shared ? "Shared" : entry.kind,
      at: entry.updated_at,
    };
  return { title: attachment?.name, note: "File", at: attachment?.created_at };
}

export function HitRow({ hit }: { hit: Hit }) {
  const { href, title, note, at } = describe(hit);
  const [Icon, Row] = [icons[hit.type], href ? ("a" as const) : ("div" as const)];
  return (
    <Row class="record" {...(href && { href })}>
      <span class="row">
        <Icon size={15} class="muted" />
        <b class="clip">{title}</b>
        <small class="grow clip">{note}</small>
        {at && <Time at={at} />}
      </span>
      <span dir="auto">{marked(hit)}</span>
      {hit.attachment && <AttachmentView key={hit.attachment.id} file={hit.attachment} />}
    </Row>
  );
}

/** Highlights count UTF-16 units, as `slice` does. */
function marked({ snippet, highlights }: Hit) {
  const pieces = highlights.map(([start, end], index) => [
    snippet.slice(highlights[index - 1]?.[1] ?? 0, start),
    <mark key={start}>{snippet.slice(start, end)}</mark>,
  ]);
  return [...pieces, snippet.slice(highlights.at(-1)?.[1] ?? 0)];
}
