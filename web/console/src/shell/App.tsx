import { useEffect, useMemo } from "preact/hooks";
import type { Caller, Hansard } from "@hansard-db/client";
import { AccountContext } from "../lib/account";
import { connect, credential } from "../lib/credential";
import { useRoute } from "../lib/route";
import { useStore } from "../lib/store";
import { Loading } from "../ui/states";
import { toast, Toasts } from "../ui/toasts";
import { useStrayDrops } from "./drops";
import { Shell } from "./Shell";
import { SignIn, Verify } from "./SignIn";

export function App() {
  const { secret, notice, checking } = useStore(credential);
  const client = useMemo(() => (secret ? connect(secret) : undefined), [secret]);
  useStrayDrops();
  useEffect(() => {
    if (secret && notice) toast(notice, true);
  }, [secret, notice]);
  if (checking) return <Loading />;
  return (
    <>
      {client ? (
        <Verify key={secret} client={client}>
          {(caller) => <SignedIn client={client} caller={caller} />}
        </Verify>
      ) : (
        <SignIn notice={notice} />
      )}
      <Toasts />
    </>
  );
}

function SignedIn({ client, caller }: { client: Hansard; caller: Caller }) {
  const { query } = useRoute();
  const user = caller.user ?? (query.get("user") || undefined);
  const account = useMemo(() => {
    const isTenant = caller.kind === "tenant";
    return { caller, user, isTenant, canWrite: !caller.read_only, tenant: client, api: isTenant && user ? client.as(user) : client };
  }, [client, caller, user]);
  return (
    <AccountContext.Provider value={account}>
      <Shell key={user} />
    </AccountContext.Provider>
  );
}
