import type { Caller, Hansard } from "@hansard-db/client";
import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { connect, server, signIn, signOut } from "../lib/credential";
import { asError } from "../lib/load";
import { Button } from "../ui/Button";
import { Check, Field, Form, type Values } from "../ui/form";
import { Failure, Loading } from "../ui/states";
import { Brand } from "./Brand";

async function submit(values: Values) {
  const secret = values.text("key")?.replace(/^Bearer\s+/i, "") ?? "";
  if (/[^ -~]/.test(secret)) throw new Error("That is not a key; copy it again");
  await connect(secret).me();
  signIn(secret, values.checked("lasting"));
}

export function SignIn({ notice }: { notice?: string }) {
  useEffect(() => document.querySelector("input")?.focus(), []);
  const footer = (busy: boolean) => (
    <Button submit tone="primary" disabled={busy}>
      Sign in
    </Button>
  );
  return (
    <main class="sign-in">
      <h1>
        <Brand />
      </h1>
      <p class="muted">See what was said, and what is remembered.</p>
      <div class="card">
        {notice && (
          <p class="notice" role="alert">
            {notice}
          </p>
        )}
        <Form submit={submit} footer={footer}>
          <Field
            label="Key or token"
            name="key"
            type="password"
            placeholder="hsd_…"
            required
            hint="A tenant key shows every user. A user's key or token shows their own data."
          />
          <Check label="Stay signed in on this device" name="lasting" checked />
        </Form>
      </div>
      <small>
        The server printed its keys on its first start. For another, start it with <code>--issue-key default</code>. To call it with curl, read{" "}
        <a href={`${server}/openapi.yaml`}>openapi.yaml</a>.
      </small>
    </main>
  );
}

/** Finds out whom a stored credential speaks for. */
export function Verify({ client, children }: { client: Hansard; children: (caller: Caller) => ComponentChildren }) {
  const [outcome, setOutcome] = useState<Caller | Error>();
  const verify = useCallback(() => {
    setOutcome(undefined);
    client.me().then(setOutcome, (thrown: unknown) => setOutcome(asError(thrown)));
  }, [client]);
  useEffect(verify, [verify]);
  if (!outcome) return <Loading />;
  if (!(outcome instanceof Error)) return <>{children(outcome)}</>;
  return (
    <main class="sign-in">
      <Failure error={outcome} retry={verify} />
      <Button tone="quiet" onClick={() => signOut()}>
        Use another key
      </Button>
    </main>
  );
}
