import type { Conversation, Message } from "@hansard-db/client";
import { ArrowDownToLine, ArrowUpToLine, MessageSquare } from "lucide-preact";
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { onChanges } from "../lib/changes";
import { conversationLink, onlyListDiffers } from "../lib/links";
import { go, useRoute, type Route } from "../lib/route";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Curl, firstMessage } from "../ui/Curl";
import { Body } from "../ui/layout";
import { Empty, Failure, Loading } from "../ui/states";
import { toastFailure } from "../ui/toasts";
import { Composer } from "./Composer";
import { MessageRow } from "./MessageRow";
import { Notices } from "./Notices";
import { Reader } from "./reader";
import { VirtualList } from "./VirtualList";

export function Transcript({ conversation: { id } }: { conversation: Conversation }) {
  const { api, canWrite } = useAccount();
  const route = useRoute();
  const reader = useMemo(() => new Reader(api, id), [api, id]);
  const reading = useStore(reader);
  const [away, setAway] = useState({ start: false, end: false });
  const last = useRef<Route>(undefined);
  useEffect(() => {
    if (!last.current || !onlyListDiffers(last.current, route)) reader.jump(route.query.get("message") ?? undefined);
    last.current = route;
  }, [reader, route]);
  useEffect(() => () => reader.stop(), [reader]);
  useEffect(() => onChanges((changes) => reader.hear(changes)), [reader]);
  const onDeleted = useCallback((message: Message) => reader.forget(message), [reader]);

  const { stretch, jump, error } = reading;
  if (!stretch) return error ? <Failure error={error} retry={() => reader.refresh()} /> : <Loading />;

  const onView = (first: number, last: number, atEnd: boolean) => {
    reader.see(first, last, atEnd);
    const [start, end] = [first > 10 || stretch.hasOlder, last < stretch.messages.length - 3 || stretch.hasNewer];
    if (start !== away.start || end !== away.end) setAway({ start, end });
  };
  const toStart = async () => go(conversationLink(id, (await api.messages.list(id, { from: "start", limit: 1 })).data[0]?.id));
  return (
    <>
      <Notices id={id} reading={reading} retry={() => reader.refresh()} />
      <div class="transcript">
        {stretch.messages.length === 0 ? (
          <NoMessages id={id} />
        ) : (
          <VirtualList key={jump} label="Messages" items={stretch.messages} start={jump?.id} follow={!away.end} onView={onView}>
            {(message, settled) => {
              const arrival = message.id === jump?.id && { jump, find: settled ? route.query.get("find") : null };
              return <MessageRow message={message} onDeleted={onDeleted} {...arrival} />;
            }}
          </VirtualList>
        )}
        <div class="leaps">
          {away.start && <Button icon={ArrowUpToLine} label="Go to the start" onClick={() => void toStart().catch(toastFailure)} />}
          {away.end && <Button icon={ArrowDownToLine} label="Go to the latest" onClick={() => go(conversationLink(id))} />}
        </div>
      </div>
      {canWrite && <Composer id={id} aside={stretch.aside} />}
    </>
  );
}

function NoMessages({ id }: { id: string }) {
  return (
    <Body>
      <Empty icon={MessageSquare} title="No messages yet">
        <Curl path={`/v1/conversations/${encodeURIComponent(id)}/messages`} body={firstMessage.body} />
      </Empty>
    </Body>
  );
}
