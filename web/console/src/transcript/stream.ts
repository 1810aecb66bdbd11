import type { Hansard, Message } from "@hansard-db/client";
import { useEffect, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { announce } from "../lib/changes";
import { disconnected, useVisible } from "../lib/feed";
import { useStore } from "../lib/store";

/** A browser opens six connections to a host, for all its windows. So one message is followed live, and any others are polled. */
let following = false;

type Show = (heard: Partial<Message>) => void;

async function follow(api: Hansard, conversation: string, id: string, show: Show, signal: AbortSignal) {
  while (following) {
    await new Promise((resume) => setTimeout(resume, 1000));
    show(await api.messages.get(conversation, id, { signal }));
  }
  following = true;
  try {
    let content = "";
    for await (const event of api.streams.follow(conversation, { message_id: id, signal })) {
      if (event.type !== "end") content = event.type === "text" ? event.text : content + (event.text ?? "");
      show(event.type === "end" ? event.message : { content, parts: null });
    }
  } finally {
    following = false;
  }
}

/** A message as it now is: while it streams, with the text so far. */
export function useStreamed(message: Message): Message {
  const { api } = useAccount();
  const { conversation_id, id, status } = message;
  const visible = useVisible();
  const offline = useStore(disconnected);
  const [heard, setHeard] = useState<Partial<Message>>();
  useEffect(() => {
    if (status !== "streaming" || !visible || offline) return;
    const stop = new AbortController();
    follow(api, conversation_id, id, setHeard, stop.signal).catch(() => stop.signal.aborted || announce("anything"));
    return () => stop.abort();
  }, [api, conversation_id, id, status, visible, offline]);
  return status === "streaming" ? { ...message, ...heard } : message;
}
