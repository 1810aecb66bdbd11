import type { Task } from "@hansard-db/client";
import { Badge, type Tone } from "../ui/data";

export const statuses: Record<Task["status"], string> = {
  open: "Open",
  in_progress: "In progress",
  blocked: "Blocked",
  deferred: "Deferred",
  closed: "Closed",
};

const tones: Partial<Record<Task["status"], Tone>> = { open: "good", in_progress: "info", blocked: "bad" };

export const waits = ({ status, blocked_by }: Task) => status === "open" && blocked_by.length > 0;

export function TaskLabels({ task }: { task: Task }) {
  const { priority, status, type } = task;
  return (
    <>
      <Badge tone={priority < 2 && status !== "closed" ? "bad" : undefined}>P{priority}</Badge>
      <Badge tone={waits(task) ? "warn" : tones[status]}>{waits(task) ? "waiting" : statuses[status].toLowerCase()}</Badge>
      {type !== "task" && <Badge>{type}</Badge>}
    </>
  );
}
