import type { Entry, Hansard } from "@hansard-db/client";
import type { ComponentChildren } from "preact";
import { count } from "../lib/format";
import { conversationLink, entryLink } from "../lib/links";
import { Card } from "../ui/layout";

type Context = Awaited<ReturnType<Hansard["conversations"]["context"]>>;

const isStanding = ({ pinned, kind }: Entry) => pinned || kind === "insight";

/** The parts of a prompt, in the order in which they claim the budget. */
export function Reasons({ context: { messages, summary, entries, recalled } }: { context: Context }) {
  const turns = messages.filter(({ role }) => role !== "system" && role !== "developer").length;
  const links = (entries: Entry[]) => entries.map((entry) => ({ href: entryLink(entry), text: entry.title || entry.content }));
  const quotes = recalled.map(({ conversation_id, id, content }) => ({ href: conversationLink(conversation_id, id), text: content }));
  return (
    <Card title="Why">
      <Reason title="Standing memory" links={links(entries.filter(isStanding))}>
        Pinned entries and insights go in first, whatever is asked.
      </Reason>
      <Reason title="Recent turns" amount={count(turns, "message")}>
        The newest always goes in, and earlier ones while they fit.
      </Reason>
      <Reason title="Summary" amount={summary ? "used" : "none"}>
        {summary ? "It stands for the older turns, which did not fit." : "Every turn fits, or there is no room for a summary."}
      </Reason>
      <Reason title="Relevant entries" links={links(entries.filter((entry) => !isStanding(entry)))}>
        Recalled for the question, from the conversation's namespace.
      </Reason>
      <Reason title="From other conversations" links={quotes}>
        Messages that bear on the question, in the room that is left.
      </Reason>
    </Card>
  );
}

interface ReasonProps {
  title: string;
  amount?: string;
  links?: { href: string; text: string }[];
  children: ComponentChildren;
}

function Reason({ title, links = [], amount = String(links.length || "none"), children }: ReasonProps) {
  return (
    <div class="reason" role="group" aria-label={title}>
      <div class="row">
        <b class="grow">{title}</b>
        <span class="badge">{amount}</span>
      </div>
      <small>{children}</small>
      {links.map(({ href, text }) => (
        <a key={href} class="clip" href={href}>
          {text.slice(0, 200)}
        </a>
      ))}
    </div>
  );
}
