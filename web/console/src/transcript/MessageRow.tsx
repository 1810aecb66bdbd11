import type { Message } from "@hansard-db/client";
import { Info, Pencil, Square, Trash2, Type } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { blocksOf } from "../content/blocks";
import { Blocks } from "../content/Blocks";
import { Plain } from "../content/Markdown";
import { deleteMessage, editMessage } from "../conversations/actions";
import { useAccount } from "../lib/account";
import { moment } from "../lib/format";
import { conversationLink } from "../lib/links";
import { Button } from "../ui/Button";
import { Copy } from "../ui/Copy";
import { Badge } from "../ui/data";
import { showDialog } from "../ui/dialog";
import { act } from "../ui/toasts";
import { Avatar, speakerOf } from "./Avatar";
import { BranchSwitcher } from "./BranchSwitcher";
import { useFound } from "./find";
import { MessageDetails } from "./MessageDetails";
import { useStreamed } from "./stream";

interface Props {
  message: Message;
  /** The jump that led to this message, if one did. */
  jump?: object;
  /** The words that a search found in it. */
  find?: string | null;
  onDeleted: (message: Message) => void;
}

/** The jumps that have moved the keyboard's focus. A message that scrolls back in must not take it again. */
const arrived = new WeakSet<object>();

/** Draws nothing anew while the list scrolls. */
export function MessageRow({ message, jump, find, onDeleted }: Props) {
  return useMemo(() => <Article message={message} jump={jump} find={find} onDeleted={onDeleted} />, [message, jump, find, onDeleted]);
}

function Article({ message: stored, jump, find, onDeleted }: Props) {
  const message = useStreamed(stored);
  const { conversation_id, id, role, author, model, status, revision, created_at } = message;
  const blocks = useMemo(() => blocksOf(message), [message]);
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!jump || arrived.has(jump)) return;
    arrived.add(jump);
    article.current?.focus({ preventScroll: true });
  }, [jump]);
  const [exact, setExact] = useState(false);
  const showExact = useCallback(() => setExact(true), []);
  useFound(article, jump, find, showExact);
  return (
    <article
      ref={article}
      class={`message ${role}`}
      aria-label={speakerOf(message)}
      aria-current={jump && "true"}
      aria-busy={status === "streaming"}
      tabIndex={-1}
    >
      <Avatar role={role} author={author} />
      <div class="byline">
        <b class="clip">{speakerOf(message)}</b>
        {author && role !== "user" && <Badge>{role}</Badge>}
        {model && <span class="clip">{model}</span>}
        <a href={conversationLink(conversation_id, id)}>
          <time dateTime={created_at}>{moment(created_at)}</time>
        </a>
        {revision > 1 && <span>edited</span>}
        {status !== "complete" && <Badge tone={status === "streaming" ? "info" : "warn"}>{status}</Badge>}
        <BranchSwitcher message={message} />
        <Actions message={message} onDeleted={onDeleted}>
          {message.content && <Button icon={Type} label="Show the exact text" pressed={exact} onClick={() => setExact(!exact)} />}
        </Actions>
      </div>
      {blocks.length === 0 && <p class="muted">{status === "streaming" ? "…" : "No text"}</p>}
      {blocks.length > 0 && (
        <Blocks of={exact ? blocks.filter(({ kind }) => kind !== "text") : blocks}>{exact && <Plain text={message.content} />}</Blocks>
      )}
    </article>
  );
}

function Actions({ message, onDeleted, children }: Props & { children: ComponentChildren }) {
  const { api, canWrite } = useAccount();
  const streaming = message.status === "streaming";
  return (
    <span class="actions">
      {children}
      <Copy text={message.content} label="Copy the text" />
      <Button icon={Info} label="Details" onClick={() => showDialog("Message details", <MessageDetails message={message} />)} />
      {canWrite && streaming && (
        <Button icon={Square} label="Stop" onClick={() => act(() => api.streams.cancel(message.conversation_id, message.id))} />
      )}
      {canWrite && !streaming && <Button icon={Pencil} label="Edit" onClick={() => editMessage(api, message)} />}
      {canWrite && <Button icon={Trash2} label="Delete" onClick={() => deleteMessage(api, message, onDeleted)} />}
    </span>
  );
}
