import type { Entry, Hansard } from "@hansard-db/client";
import { Plus } from "lucide-preact";
import { useAccount } from "../lib/account";
import { duration } from "../lib/format";
import { entryLink } from "../lib/links";
import { go, href } from "../lib/route";
import { Button } from "../ui/Button";
import { ask } from "../ui/dialog";
import { askToEdit } from "../ui/edit";
import { Check, Field, type Values } from "../ui/form";

export const actor = "console";

function EntryFields({ entry }: { entry?: Entry }) {
  return (
    <>
      <Field label="Content" name="content" value={entry?.content} rows={5} required />
      <Field label="Title" name="title" value={entry?.title} />
      <div class="pair">
        <Field label="Kind" name="kind" value={entry?.kind} placeholder="note" />
        <Field label="Time to live" name="ttl" value={duration(entry?.ttl ?? null)} placeholder="Such as 24h or 30d" />
      </div>
    </>
  );
}

const draftOf = (values: Values) => ({
  content: values.raw("content"),
  title: values.raw("title"),
  kind: values.text("kind"),
  ttl: values.text("ttl"),
  actor,
});

export function NewEntry({ namespace }: { namespace: string }) {
  const { api, canWrite } = useAccount();
  const run = async (values: Values) => {
    const [into, key] = [values.text("namespace") ?? namespace, values.text("key")];
    go(entryLink(await (key ? api.entries.put(into, key, draftOf(values), { ifAbsent: true }) : api.entries.add(into, draftOf(values)))));
  };
  const body = (
    <>
      <EntryFields />
      <div class="pair">
        <Field label="Namespace" name="namespace" value={namespace} required />
        <Field label="Key" name="key" placeholder="Generated" />
      </div>
    </>
  );
  return canWrite ? (
    <Button icon={Plus} tone="primary" onClick={() => ask({ title: "New entry", action: "Create", body, run })}>
      New entry
    </Button>
  ) : null;
}

export function editEntry(api: Hansard, entry: Entry) {
  const { namespace, key } = entry;
  askToEdit({
    title: "Edit the entry",
    revision: entry.version,
    body: <EntryFields entry={entry} />,
    save: (values, ifMatch) =>
      api.entries.update(namespace, key, { ...values.edited({ ...draftOf(values), ttl: values.text("ttl") ?? 0 }), actor }, { ifMatch }),
    readLatest: () => api.entries.get(namespace, key).then(({ version, content }) => ({ revision: version, text: content })),
  });
}

export function deleteEntry(api: Hansard, { namespace, key, status }: Entry) {
  const live = status === "active";
  ask({
    title: "Delete the entry?",
    action: "Delete",
    danger: true,
    body: live ? (
      <>
        <p>It leaves search and recall. Its history stays, so a revert brings it back.</p>
        <Check label="Destroy its history too" name="purge" />
      </>
    ) : (
      <p>It is {status} already. This destroys its history for good.</p>
    ),
    run: async (values) => {
      const purge = !live || values.checked("purge");
      await api.entries.delete(namespace, key, { purge, actor });
      if (purge) go(href(["memory", namespace]), { replace: true });
    },
  });
}
