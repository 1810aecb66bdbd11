import type { Import } from "@hansard-db/client";
import { CircleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Fold } from "../content/Blocks";
import { useAccount } from "../lib/account";
import { count, sentence } from "../lib/format";
import { usePages } from "../lib/pages";
import { Badge, Time } from "../ui/data";
import { Paged } from "../ui/states";

const tones = { running: "info", done: "good", failed: "bad" } as const;

export function Imports() {
  const { api } = useAccount();
  const list = usePages((page) => api.imports.list({ ...page, limit: 5 }), [api], { on: ({ origin }) => origin === "import" });
  const { data, reload } = list;
  useEffect(() => {
    const timer = data?.items.some(({ status }) => status === "running") ? setTimeout(reload, 400) : undefined;
    return () => clearTimeout(timer);
  }, [data, reload]);
  return (
    <Paged list={list} empty={null}>
      {(imports) => (
        <section class="records" aria-label="Imports" aria-live="polite">
          {imports.map((job) => (
            <Job key={job.id} job={job} />
          ))}
        </section>
      )}
    </Paged>
  );
}

function Job({ job }: { job: Import }) {
  const problems = job.errors.map(({ where, message }, index) => (
    <p key={index} class="plain">
      {where && <b>{where}: </b>}
      {message}
    </p>
  ));
  return (
    <div class="record">
      <div class="row">
        <b class="clip">{job.name || "Unnamed file"}</b>
        <Badge tone={tones[job.status]}>{job.status}</Badge>
        <small class="grow clip">{job.format}</small>
        <Time at={job.created_at} />
      </div>
      {job.status === "running" && <progress aria-label="Importing" />}
      <div class="meta">
        <span>{count(job.conversations, "conversation")}</span>
        <span>{count(job.messages, "message")}</span>
        {job.entries > 0 && <span>{count(job.entries, "entry", "entries")}</span>}
        {job.attachments > 0 && <span>{count(job.attachments, "file")}</span>}
        {job.skipped > 0 && <span>{job.skipped} skipped</span>}
      </div>
      {job.notes.map((note) => (
        <small key={note}>{sentence(note)}</small>
      ))}
      {problems.length === 1 && <div class="notice bad">{problems}</div>}
      {problems.length > 1 && (
        <Fold icon={CircleAlert} title={count(problems.length, "problem")}>
          {problems}
        </Fold>
      )}
    </div>
  );
}
