import type { Hansard, Task } from "@hansard-db/client";
import { ListChecks } from "lucide-preact";
import { useAccount } from "../lib/account";
import { anyTask } from "../lib/changes";
import { count } from "../lib/format";
import { taskLink } from "../lib/links";
import { usePages } from "../lib/pages";
import { setQuery, useRoute } from "../lib/route";
import type { TabProps } from "../memory/tabs";
import { Curl } from "../ui/Curl";
import { Time } from "../ui/data";
import { Select } from "../ui/form";
import { Empty, Paged } from "../ui/states";
import { statuses, TaskLabels, waits } from "./labels";
import { TaskView } from "./TaskView";

const filters = { all: "All", ready: "Ready", ...statuses };

export function Tasks({ name, path: [id] }: TabProps) {
  return id === undefined ? <Listed name={name} /> : <TaskView namespace={name} id={id} />;
}

/** Blocked tasks are those marked so and those that wait for another, as in the briefing. The API has no filter for the second. */
async function read(api: Hansard, name: string, shown: keyof typeof filters, { cursor, signal }: { cursor?: string; signal: AbortSignal }) {
  const options = { cursor, signal, descendants: true };
  if (shown === "ready") return api.tasks.list(name, { ...options, ready: true });
  if (shown !== "blocked") return api.tasks.list(name, { ...options, status: shown === "all" ? undefined : shown });
  for (;;) {
    const page = await api.tasks.list(name, { ...options, limit: 200 });
    const data = page.data.filter((task) => task.status === "blocked" || waits(task));
    if (data.length > 0 || !page.next_cursor) return { ...page, data };
    options.cursor = page.next_cursor;
  }
}

function Listed({ name }: { name: string }) {
  const { api } = useAccount();
  const { query } = useRoute();
  const shown = (query.get("status") ?? "all") as keyof typeof filters;
  const list = usePages((page) => read(api, name, shown, page), [api, name, shown], { on: anyTask });
  const empty =
    shown === "all" ? (
      <Empty icon={ListChecks} title="No tasks here">
        <p>Agents claim and close tasks, and a task can wait for others.</p>
        <Curl path={`/v1/namespaces/${encodeURIComponent(name)}/tasks`} body={{ title: "Write the schema" }} />
      </Empty>
    ) : (
      <Empty icon={ListChecks} title={`No task is ${(filters[shown] as string | undefined)?.toLowerCase() ?? shown}`} />
    );
  return (
    <>
      <div class="row">
        <Select label="Status" value={shown} options={filters} onChange={(status) => setQuery({ status })} />
      </div>
      <Paged list={list} empty={empty}>
        {(tasks) => (
          <div class="records">
            {tasks.map((task) => (
              <TaskRow key={taskLink(task)} task={task} within={name} />
            ))}
          </div>
        )}
      </Paged>
    </>
  );
}

function TaskRow({ task, within }: { task: Task; within: string }) {
  const unfinished = task.status !== "closed";
  return (
    <a class="record" href={taskLink(task)}>
      <span class={unfinished ? "excerpt" : "excerpt muted"} dir="auto">
        {task.title}
      </span>
      <span class="meta">
        <TaskLabels task={task} />
        <code class="clip">{task.namespace === within ? task.id : `${task.namespace} / ${task.id}`}</code>
        {unfinished && <Related verb="Waits for" ids={task.blocked_by} />}
        {unfinished && <Related verb="Blocks" ids={task.blocks} />}
        <span class="grow" />
        {task.comments.length > 0 && <span>{count(task.comments.length, "comment")}</span>}
        {task.assignee && <span class="clip">{task.assignee}</span>}
        <Time at={task.updated_at} />
      </span>
    </a>
  );
}

function Related({ verb, ids }: { verb: string; ids: string[] }) {
  if (ids.length === 0) return null;
  return (
    <span class="clip">
      {verb} <code>{ids.slice(0, 3).join(", ")}</code>
      {ids.length > 3 && ` and ${ids.length - 3} more`}
    </span>
  );
}
