import type { Hansard, Task } from "@hansard-db/client";
import { Plus } from "lucide-preact";
import { useAccount } from "../lib/account";
import { taskLink } from "../lib/links";
import { go, href } from "../lib/route";
import { actor } from "../memory/actions";
import { Button } from "../ui/Button";
import { ask } from "../ui/dialog";
import { askToEdit } from "../ui/edit";
import { Field, type Values } from "../ui/form";
import { act } from "../ui/toasts";
import { statuses } from "./labels";

const types: Record<Task["type"], string> = { task: "Task", bug: "Bug", feature: "Feature", chore: "Chore", epic: "Epic" };
const priorities = { 0: "P0, the highest", 1: "P1", 2: "P2", 3: "P3", 4: "P4, the lowest" };

function TaskFields({ task }: { task?: Task }) {
  return (
    <>
      <Field label="Title" name="title" value={task?.title} required />
      <Field label="Description" name="description" value={task?.description} rows={3} />
      <div class="pair">
        <Field label="Type" name="type" value={task?.type} options={types} />
        <Field label="Priority" name="priority" value={task?.priority ?? 2} options={priorities} />
      </div>
      <div class="pair">
        <Field label="Status" name="status" value={task?.status} options={statuses} />
        <Field label="Assignee" name="assignee" value={task?.assignee} placeholder="No one" />
      </div>
      <div class="pair">
        <Field label="Depends on" name="depends_on" value={task?.depends_on.join("\n")} rows={2} hint="A task's id on each line" />
        <Field label="Labels" name="labels" value={task?.labels.join("\n")} rows={2} hint="One on each line" />
      </div>
    </>
  );
}

const draftOf = (values: Values) => ({
  title: values.raw("title"),
  description: values.raw("description"),
  type: values.raw("type") as Task["type"],
  priority: values.number("priority"),
  status: values.raw("status") as Task["status"],
  assignee: values.text("assignee") ?? null,
  depends_on: values.lines("depends_on"),
  labels: values.lines("labels"),
  actor,
});

export function NewTask({ namespace }: { namespace: string }) {
  const { api, canWrite } = useAccount();
  const run = async (values: Values) => go(taskLink(await api.tasks.create(namespace, draftOf(values))));
  return canWrite ? (
    <Button icon={Plus} tone="primary" onClick={() => ask({ title: "New task", action: "Create", body: <TaskFields />, run })}>
      New task
    </Button>
  ) : null;
}

export function editTask(api: Hansard, task: Task) {
  askToEdit({
    title: "Edit the task",
    revision: task.revision,
    body: <TaskFields task={task} />,
    save: (values, ifMatch) => api.tasks.update(task.namespace, task.id, { ...values.edited(draftOf(values)), actor }, { ifMatch }),
    readLatest: async () => {
      const { revision, title, status, assignee, description } = await api.tasks.get(task.namespace, task.id);
      return { revision, text: `${title} (${statuses[status]}, assigned to ${assignee ?? "no one"})\n${description}`.trim() };
    },
  });
}

export function closeTask(api: Hansard, { namespace, id }: Task) {
  ask({
    title: "Close the task?",
    action: "Close the task",
    body: <Field label="Reason" name="reason" rows={3} hint="It is kept as a comment." />,
    run: (values) => api.tasks.close(namespace, id, { reason: values.text("reason"), actor }),
  });
}

/** It is unassigned too, so that it is ready for anyone. */
export function reopenTask(api: Hansard, { namespace, id }: Task) {
  act(() => api.tasks.update(namespace, id, { status: "open", assignee: null, actor }), "Reopened");
}

export function commentOnTask(api: Hansard, { namespace, id }: Task) {
  ask({
    title: "Add a comment",
    action: "Add",
    body: <Field label="Comment" name="text" rows={4} required />,
    run: (values) => api.tasks.comment(namespace, id, { text: values.raw("text"), actor }),
  });
}

export function deleteTask(api: Hansard, { namespace, id }: Task) {
  ask({
    title: "Delete the task?",
    action: "Delete",
    danger: true,
    body: <p>It is destroyed with its comments, and tasks that depend on it no longer do.</p>,
    run: async () => {
      await api.tasks.delete(namespace, id, { actor });
      go(href(["memory", namespace, "tasks"]), { replace: true });
    },
  });
}
