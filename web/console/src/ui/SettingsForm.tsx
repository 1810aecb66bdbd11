import type { ComponentChildren } from "preact";
import { useAccount } from "../lib/account";
import { Button } from "./Button";
import { Form, type Values } from "./form";
import { Card } from "./layout";
import { toast } from "./toasts";

/** A read-only credential sees the fields, and cannot change them. */
export function SettingsForm({ title, save, children }: { title: string; save: (values: Values) => Promise<unknown>; children: ComponentChildren }) {
  const { canWrite } = useAccount();
  const footer = (busy: boolean) =>
    canWrite && (
      <Button submit tone="primary" disabled={busy}>
        Save
      </Button>
    );
  return (
    <Card title={title}>
      <Form submit={(values) => save(values).then(() => toast("Saved"))} footer={footer}>
        <fieldset disabled={!canWrite}>{children}</fieldset>
      </Form>
    </Card>
  );
}
