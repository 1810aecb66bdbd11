import type { Message } from "@hansard-db/client";
import { useEffect, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { announce } from "../lib/changes";
import { useVisible } from "../lib/feed";

/** A message as it now is: while it streams, with the text so far. */
export function useStreamed(message: Message): Message {
  const { api } = useAccount();
  const { conversation_id, id, status } = message;
  const visible = useVisible();
  const [heard, setHeard] = useState<Partial<Message>>();
  useEffect(() => {
    if (status !== "streaming" || !visible) return;
    const stop = new AbortController();
    const listen = async () => {
      let content = "";
      for await (const event of api.streams.follow(conversation_id, { message_id: id, signal: stop.signal })) {
        if (event.type !== "end") content = event.type === "text" ? event.text : content + (event.text ?? "");
        setHeard(event.type === "end" ? event.message : { content, parts: null });
      }
    };
    listen().catch(() => stop.signal.aborted || announce("anything"));
    return () => stop.abort();
  }, [api, conversation_id, id, status, visible]);
  return status === "streaming" ? { ...message, ...heard } : message;
}
