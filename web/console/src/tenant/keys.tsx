import type { Hansard, Key } from "@hansard-db/client";
import { Code } from "../content/Code";
import { credential } from "../lib/credential";
import { Button } from "../ui/Button";
import { ask, closeDialog, showDialog } from "../ui/dialog";
import { Check, Field } from "../ui/form";

export const isInUse = ({ hint }: Key) => credential.value.secret?.startsWith(hint) === true;

function reveal({ key = "" }: Key) {
  showDialog(
    "Your new key",
    <>
      <p>Copy it now. It is not shown again.</p>
      <Code text={key} />
      <div class="buttons">
        <Button tone="primary" onClick={closeDialog}>
          Done
        </Button>
      </div>
    </>,
  );
}

export function createKey(tenant: Hansard) {
  ask({
    title: "New key",
    action: "Create",
    body: (
      <>
        <Field label="Name" name="name" />
        <Field label="User" name="user" hint="Without one it is a tenant key, which acts for every user." />
        <Field label="Time to live" name="ttl" placeholder="For ever" hint="Such as 24h or 90d." />
        <Check label="Read-only" name="read_only" />
      </>
    ),
    run: (values) =>
      tenant.keys
        .create({ name: values.text("name"), user: values.text("user"), ttl: values.text("ttl"), read_only: values.checked("read_only") })
        .then(reveal),
  });
}

export function rotateKey(tenant: Hansard, key: Key) {
  // If this page's own key stopped at once, it would be signed out before the new one was read.
  const own = isInUse(key);
  const hint = own ? "You are signed in with it. Ten minutes unless you say." : "Such as 1h. Without it, the old key stops at once.";
  ask({
    title: "Rotate the key?",
    action: "Rotate",
    body: <Field label="How long the old key still works" name="grace" hint={hint} />,
    run: (values) => tenant.keys.rotate(key.id, { grace: values.text("grace") ?? (own ? "10m" : undefined) }).then(reveal),
  });
}

export function revokeKey(tenant: Hansard, key: Key) {
  ask({
    title: "Revoke the key?",
    action: "Revoke",
    danger: true,
    body: (
      <p>
        <code>{key.hint}…</code> stops at once, and so do the tokens that it issued. {isInUse(key) && <b>You are signed in with it.</b>}
      </p>
    ),
    run: () => tenant.keys.revoke(key.id),
  });
}
