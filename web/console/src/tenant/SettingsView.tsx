import type { Tenant } from "@hansard-db/client";
import { useAccount } from "../lib/account";
import { bytes, duration, number } from "../lib/format";
import { useLoad } from "../lib/load";
import { Facts } from "../ui/data";
import { Check, Field, type Values } from "../ui/form";
import { Body, Card, Header } from "../ui/layout";
import { SettingsForm } from "../ui/SettingsForm";
import { Loaded } from "../ui/states";

export function SettingsView() {
  const { tenant, caller } = useAccount();
  const load = useLoad((signal) => tenant.settings.get({ signal }), [tenant]);
  return (
    <>
      <Header title="Settings" detail={`Of the tenant ${caller.tenant}`} />
      <Body>
        <Loaded load={load}>
          {(settings) => (
            <>
              <Own settings={settings} />
              <Operators settings={settings} />
            </>
          )}
        </Loaded>
      </Body>
    </>
  );
}

function Own({ settings: { extract, titles, retention, user_limits } }: { settings: Tenant }) {
  const { tenant } = useAccount();
  const save = (values: Values) =>
    tenant.settings.update({
      ...values.edited({ extract: values.checked("extract"), titles: values.checked("titles") }),
      retention: values.edited({
        conversations: values.text("conversations") ?? null,
        entries: values.text("entries") ?? null,
        events: values.text("events") ?? null,
      }),
      user_limits: values.edited({
        requests_per_minute: values.number("requests_per_minute") ?? null,
        storage_bytes: values.number("storage_bytes") ?? null,
      }),
    });
  return (
    <SettingsForm title="Learning, retention and limits" save={save}>
      <Check label="Learn facts and preferences from conversations" name="extract" checked={extract} />
      <Check label="Give conversations titles" name="titles" checked={titles} />
      <hr />
      <div class="pair">
        <Field
          label="Keep idle conversations"
          name="conversations"
          value={duration(retention.conversations)}
          placeholder="For ever"
          hint="Such as 90d. Older ones are deleted for good."
        />
        <Field label="Keep expired and deleted entries" name="entries" value={duration(retention.entries)} placeholder="For ever" />
        <Field label="Keep events" name="events" value={duration(retention.events)} placeholder="30d" />
      </div>
      <hr />
      <div class="pair">
        <Field
          label="Requests a minute, for each user"
          name="requests_per_minute"
          type="number"
          value={user_limits.requests_per_minute}
          placeholder="No limit"
        />
        <Field label="Bytes stored, for each user" name="storage_bytes" type="number" value={user_limits.storage_bytes} placeholder="No limit" />
      </div>
    </SettingsForm>
  );
}

function Operators({ settings: { limits, model_tokens_per_day, model_tokens_today, identity_providers } }: { settings: Tenant }) {
  const limit = (value: number | null, format = number) => (value === null ? "No limit" : format(value));
  return (
    <Card title="Set by the operator">
      <Facts
        of={{
          "Requests a minute": limit(limits.requests_per_minute),
          Storage: limit(limits.storage_bytes, bytes),
          "Model tokens a day": limit(model_tokens_per_day),
          "Model tokens today": number(model_tokens_today),
          "Identity providers": identity_providers.map(({ issuer }) => issuer).join(", ") || "None",
        }}
      />
    </Card>
  );
}
