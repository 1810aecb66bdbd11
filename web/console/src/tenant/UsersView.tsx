import { Users } from "lucide-preact";
import { useAccount } from "../lib/account";
import { bytes, number } from "../lib/format";
import { usePages } from "../lib/pages";
import { go, href, setQuery, useRoute } from "../lib/route";
import { Button } from "../ui/Button";
import { Curl, firstMessage } from "../ui/Curl";
import { Badge, Table, Time } from "../ui/data";
import { Filter } from "../ui/Filter";
import { Body, Header } from "../ui/layout";
import { Empty, Paged } from "../ui/states";

/** It also stands in for a user's view until a user is picked, and then leads on to that view. */
export function UsersView() {
  const { tenant, user: current } = useAccount();
  const { path, query } = useRoute();
  const prefix = query.get("name") ?? "";
  const list = usePages((page) => tenant.users.list({ ...page, prefix: prefix || undefined }), [tenant, prefix], {
    debounce: prefix ? 120 : 0,
    every: 5000,
  });
  const open = (user: string) =>
    path[0] === "users" ? href(["conversations"], { user }) : href(path, { ...Object.fromEntries(query), name: "", user });
  const named = prefix || "me";
  const empty = (
    <Empty icon={Users} title={prefix ? "No such user yet" : "No users yet"}>
      <p>A user exists once something is written for them.</p>
      <Button tone="primary" onClick={() => go(open(named))}>
        Continue as {named}
      </Button>
      <Curl {...firstMessage} user={named} />
    </Empty>
  );
  return (
    <>
      <Header title="Users" detail="Pick one to see their conversations and memory." />
      <Body>
        <Filter label="Find a user, or name a new one" value={prefix} onChange={(name) => setQuery({ name })} />
        <Paged list={list} empty={empty}>
          {(users) => (
            <Table
              label="Users"
              rows={users}
              columns={{
                User: ({ id }) => (
                  <>
                    <a href={open(id)}>
                      <b>{id}</b>
                    </a>{" "}
                    {id === current && <Badge tone="good">shown</Badge>}
                  </>
                ),
                Conversations: ({ conversations }) => number(conversations),
                Messages: ({ messages }) => number(messages),
                Stored: (user) => bytes(user.bytes),
                "Last write": ({ updated_at }) => <Time at={updated_at} />,
              }}
            />
          )}
        </Paged>
      </Body>
    </>
  );
}
