import type { Entry } from "@hansard-db/client";
import { useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { anyLoss } from "../lib/changes";
import { explain } from "../lib/errors";
import { conversationLink, titleOf } from "../lib/links";
import { useLoad } from "../lib/load";
import { speakerOf } from "../transcript/Avatar";
import { Button } from "../ui/Button";
import { Time } from "../ui/data";
import { Card } from "../ui/layout";

/** A source belongs to the version that cites it, so those of earlier versions are gathered too. */
export function Sources({ versions }: { versions: Entry[] }) {
  const cited = versions.flatMap(({ version, sources }) => sources.map((source) => ({ ...source, version, id: JSON.stringify(source) })));
  const sources = cited.filter(({ id }, index) => cited.findIndex((other) => other.id === id) === index);
  const [shown, setShown] = useState(5);
  return (
    <Card title="Where it came from">
      {sources.length === 0 && <p class="muted">It names no message.</p>}
      {sources.slice(0, shown).map((source) => (
        <Source key={source.id} {...source} />
      ))}
      {sources.length > shown && <Button onClick={() => setShown(shown + 20)}>Show more</Button>}
    </Card>
  );
}

function Source({ conversation_id, message_id, version }: Entry["sources"][number] & { version: number }) {
  const { api } = useAccount();
  const { data, error } = useLoad(
    (signal) => Promise.all([api.conversations.get(conversation_id, { signal }), api.messages.get(conversation_id, message_id, { signal })]),
    [api, conversation_id, message_id],
    { on: (event) => event.conversation_id === conversation_id && anyLoss(event) },
  );
  if (!data) return <p class="muted">{error ? explain(error) : "Loading…"}</p>;
  const [{ title }, message] = data;
  return (
    <a class="record quote" href={conversationLink(conversation_id, message_id)}>
      <span class="excerpt" dir="auto">
        {message.content.slice(0, 400)}
      </span>
      <small>
        Version {version} · {speakerOf(message)} in {titleOf(title)} · <Time at={message.created_at} />
      </small>
    </a>
  );
}
