import { CalendarDays } from "lucide-preact";
import { Markdown } from "../content/Markdown";
import { useAccount } from "../lib/account";
import { anyEntry } from "../lib/changes";
import { count, utcDay } from "../lib/format";
import { entryLink } from "../lib/links";
import { usePages } from "../lib/pages";
import { href } from "../lib/route";
import { Curl } from "../ui/Curl";
import { Badge, Time } from "../ui/data";
import { Card } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import type { TabProps } from "./tabs";

export function DailyLog({ name, path: [date] }: TabProps) {
  return date ? <Day name={name} date={date} /> : <Days name={name} />;
}

function Days({ name }: { name: string }) {
  const { api } = useAccount();
  const list = usePages((page) => api.curation.days(name, { ...page, limit: 7 }), [api, name], { on: anyEntry });
  const empty = (
    <Empty icon={CalendarDays} title="The log is empty">
      <p>An agent notes here what happened each day.</p>
      <Curl path={`/v1/namespaces/${encodeURIComponent(name)}/daily`} body={{ content: "Shipped the importer" }} />
    </Empty>
  );
  return (
    <Paged list={list} empty={empty}>
      {(days) => days.map((day) => <Day key={day.date} name={name} date={day.date} total={day.count} />)}
    </Paged>
  );
}

function Day({ name, date, total }: { name: string; date: string; total?: number }) {
  const { api } = useAccount();
  const list = usePages((page) => api.curation.notes(name, date, page), [api, name, date], {
    on: ({ key }) => key?.startsWith(`daily/${date}`) === true,
  });
  return (
    <Card title={utcDay(date)} actions={total !== undefined && <a href={href(["memory", name, "daily", date])}>{count(total, "note")}</a>}>
      <Paged list={list} empty={<p class="muted">This day has no notes.</p>}>
        {(notes) =>
          notes.map((note) => (
            <div key={note.key} class="quote">
              <Markdown text={note.content} />
              <div class="meta">
                <a href={entryLink(note)}>
                  <Time at={note.created_at} />
                </a>
                {note.tags.map((tag) => (
                  <Badge key={tag}>{tag}</Badge>
                ))}
                {note.status !== "active" && <Badge tone="warn">{note.status}</Badge>}
              </div>
            </div>
          ))
        }
      </Paged>
    </Card>
  );
}
