import { useState } from "preact/hooks";
import { blocksOf } from "../content/blocks";
import { Blocks } from "../content/Blocks";
import { count, json } from "../lib/format";
import { Button } from "../ui/Button";
import { Copy } from "../ui/Copy";
import { Badge } from "../ui/data";
import { Card } from "../ui/layout";

const head = 4;
const step = 30;

/** A long prompt shows its two ends, which is where remembered text goes. */
export function Prompt({ messages }: { messages: Record<string, unknown>[] }) {
  const [tail, setTail] = useState(step);
  const hidden = Math.max(0, messages.length - head - tail);
  return (
    <Card title="What the model gets" actions={<Copy text={json(messages)} label="Copy as JSON" />}>
      {messages.length === 0 && <p class="muted">Nothing, since nothing has been said or remembered.</p>}
      {messages.slice(0, head).map(turn)}
      {hidden > 0 && <Button onClick={() => setTail(tail + 3 * step)}>Show more of the {count(hidden, "message")} between</Button>}
      {messages.slice(head + hidden).map(turn)}
    </Card>
  );
}

function turn(message: Record<string, unknown>, index: number) {
  return (
    <div key={index} class="turn">
      <Badge tone={message.role === "system" ? "info" : undefined}>{String(message.role)}</Badge>
      <Blocks of={blocksOf(message)} verbatim />
    </div>
  );
}
