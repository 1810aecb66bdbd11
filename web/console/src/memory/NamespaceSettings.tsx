import { Folder } from "lucide-preact";
import { useAccount } from "../lib/account";
import { bytes, count, duration } from "../lib/format";
import { go, href } from "../lib/route";
import { Button } from "../ui/Button";
import { Facts } from "../ui/data";
import { ask } from "../ui/dialog";
import { Field, type Values } from "../ui/form";
import { Card } from "../ui/layout";
import { SettingsForm } from "../ui/SettingsForm";
import { Empty } from "../ui/states";
import type { TabProps } from "./tabs";

export function NamespaceSettings({ name, namespace }: TabProps) {
  const { api, canWrite } = useAccount();
  if (!namespace) {
    return (
      <Empty icon={Folder} title="No settings yet">
        <p>This label only groups the namespaces below it, until an entry is written to it.</p>
      </Empty>
    );
  }
  const { stats } = namespace;
  const save = (values: Values) =>
    api.namespaces.update(
      name,
      values.edited({
        default_ttl: values.text("default_ttl") ?? null,
        half_life: values.text("half_life") ?? null,
        forget_below: values.number("forget_below") ?? null,
        max_entries: values.number("max_entries") ?? null,
      }),
    );
  const destroy = () =>
    ask({
      title: "Delete the namespace?",
      action: "Delete",
      danger: true,
      phrase: name,
      body: <p>Its {count(stats.active, "entry", "entries")} and all history go for good. The namespaces below it stay.</p>,
      run: async () => {
        await api.namespaces.delete(name);
        go(href(["memory"]), { replace: true });
      },
    });
  return (
    <>
      <Facts large of={{ Active: stats.active, Expired: stats.expired, Deleted: stats.deleted, Size: bytes(stats.bytes) }} />
      <SettingsForm title="Forgetting" save={save}>
        <div class="pair">
          <Field
            label="Default time to live"
            name="default_ttl"
            value={duration(namespace.default_ttl)}
            placeholder="For ever"
            hint="Such as 24h or 90d."
          />
          <Field label="Half-life" name="half_life" value={duration(namespace.half_life)} hint="Strength halves in this time without use." />
          <Field
            label="Forget below"
            name="forget_below"
            type="number"
            value={namespace.forget_below}
            placeholder="Never"
            hint="A strength from 0 to 1."
          />
          <Field label="Most entries" name="max_entries" type="number" value={namespace.max_entries} />
        </div>
      </SettingsForm>
      {canWrite && (
        <Card
          title="Delete this namespace"
          actions={
            <Button tone="danger" onClick={destroy}>
              Delete…
            </Button>
          }
        />
      )}
    </>
  );
}
