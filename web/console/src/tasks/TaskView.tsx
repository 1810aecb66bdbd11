import type { Task } from "@hansard-db/client";
import { Braces, Check, MessageSquarePlus, Pencil, RotateCcw, Trash2 } from "lucide-preact";
import { Fold } from "../content/Blocks";
import { Value } from "../content/Code";
import { Markdown } from "../content/Markdown";
import { useAccount } from "../lib/account";
import { anyTask } from "../lib/changes";
import { taskLink } from "../lib/links";
import { useLoad } from "../lib/load";
import { Button } from "../ui/Button";
import { Facts, Time } from "../ui/data";
import { Card } from "../ui/layout";
import { Loaded } from "../ui/states";
import { closeTask, commentOnTask, deleteTask, editTask, reopenTask } from "./actions";
import { TaskLabels } from "./labels";

/** So many of the tasks on either side are read for their titles. The rest are shown by their ids. */
const titled = 30;

export function TaskView({ namespace, id }: { namespace: string; id: string }) {
  const { api } = useAccount();
  const load = useLoad((signal) => api.tasks.get(namespace, id, { signal }), [api, namespace, id], { on: anyTask });
  return (
    <Loaded load={load}>
      {(task) => (
        <>
          <Present task={task} />
          <Related title="Depends on" namespace={namespace} ids={task.depends_on} />
          <Related title="Blocks" namespace={namespace} ids={task.blocks} />
          <Comments task={task} />
        </>
      )}
    </Loaded>
  );
}

function Present({ task }: { task: Task }) {
  return (
    <Card title={task.title} actions={<Actions task={task} />}>
      <div class="meta">
        <TaskLabels task={task} />
      </div>
      {task.description && <Markdown text={task.description} />}
      <hr />
      <Facts
        of={{
          ID: <code>{task.id}</code>,
          Assignee: task.assignee ?? "No one",
          Labels: task.labels.join(", "),
          "Created by": task.created_by,
          Created: <Time at={task.created_at} />,
          Closed: task.closed_at && <Time at={task.closed_at} />,
        }}
      />
      <Fold icon={Braces} title="JSON">
        <Value of={task} />
      </Fold>
    </Card>
  );
}

function Actions({ task }: { task: Task }) {
  const { api, canWrite } = useAccount();
  if (!canWrite) return null;
  return (
    <>
      {task.status === "closed" ? (
        <Button icon={RotateCcw} label="Reopen" onClick={() => reopenTask(api, task)} />
      ) : (
        <Button icon={Check} label="Close the task" onClick={() => closeTask(api, task)} />
      )}
      <Button icon={Pencil} label="Edit" onClick={() => editTask(api, task)} />
      <Button icon={Trash2} label="Delete" onClick={() => deleteTask(api, task)} />
    </>
  );
}

function Related({ title, namespace, ids }: { title: string; namespace: string; ids: string[] }) {
  if (ids.length === 0) return null;
  return (
    <Card title={title}>
      {ids.map((id, index) => (
        <div key={id} class="meta">
          {index < titled ? <Titled namespace={namespace} id={id} /> : <a href={taskLink({ namespace, id })}>{id}</a>}
        </div>
      ))}
    </Card>
  );
}

function Titled({ namespace, id }: { namespace: string; id: string }) {
  const { api } = useAccount();
  const { data } = useLoad((signal) => api.tasks.get(namespace, id, { signal }), [api, namespace, id], { on: anyTask });
  return (
    <>
      {data && <TaskLabels task={data} />}
      <a class="clip" dir="auto" href={taskLink({ namespace, id })}>
        {data?.title ?? id}
      </a>
    </>
  );
}

function Comments({ task }: { task: Task }) {
  const { api, canWrite } = useAccount();
  const add = canWrite && <Button icon={MessageSquarePlus} label="Add a comment" onClick={() => commentOnTask(api, task)} />;
  return (
    <Card title="Comments" actions={add}>
      {task.comments.length === 0 && <p class="muted">There are none yet.</p>}
      {task.comments.map((comment) => (
        <div key={comment.id} class="quote">
          <Markdown text={comment.text} />
          <div class="meta">
            <span>{comment.actor}</span>
            <Time at={comment.created_at} />
          </div>
        </div>
      ))}
    </Card>
  );
}
