import type { Key } from "@hansard-db/client";
import { Plus, RotateCw, Trash2 } from "lucide-preact";
import { useAccount } from "../lib/account";
import { usePages } from "../lib/pages";
import { Button } from "../ui/Button";
import { Badge, Table, Time } from "../ui/data";
import { Body, Header } from "../ui/layout";
import { Paged } from "../ui/states";
import { createKey, isInUse, revokeKey, rotateKey } from "./keys";

export function KeysView() {
  const { tenant, canWrite } = useAccount();
  const list = usePages((page) => tenant.keys.list(page), [tenant]);
  const actions = (key: Key) =>
    canWrite && (
      <>
        <Button icon={RotateCw} label="Rotate" onClick={() => rotateKey(tenant, key)} />
        <Button icon={Trash2} label="Revoke" onClick={() => revokeKey(tenant, key)} />
      </>
    );
  return (
    <>
      <Header title="Keys" detail="A secret is shown only when it is made.">
        {canWrite && (
          <Button icon={Plus} tone="primary" onClick={() => createKey(tenant)}>
            New key
          </Button>
        )}
      </Header>
      <Body>
        <Paged list={list} empty={null}>
          {(keys) => (
            <Table
              label="Keys"
              rows={keys}
              columns={{
                Name: ({ name }) => name || <span class="muted">Unnamed</span>,
                Key: (key) => (
                  <>
                    <code>{key.hint}…</code> {isInUse(key) && <Badge tone="good">yours</Badge>}
                  </>
                ),
                "Acts for": ({ user, read_only }) => (
                  <>
                    {user ?? <Badge tone="info">every user</Badge>} {read_only && <Badge tone="warn">read-only</Badge>}
                  </>
                ),
                Expires: ({ expires_at }) => (expires_at ? <Time at={expires_at} /> : <small>Never</small>),
                Made: ({ created_at }) => <Time at={created_at} />,
                Actions: actions,
              }}
            />
          )}
        </Paged>
      </Body>
    </>
  );
}
