import { useMemo } from "preact/hooks";
import type { Caller, Hansard } from "@hansard-db/client";
import { AccountContext } from "../lib/account";
import { connect, credential } from "../lib/credential";
import { useRoute } from "../lib/route";
import { useStore } from "../lib/store";
import { Toasts } from "../ui/toasts";
import { Shell } from "./Shell";
import { SignIn, Verify } from "./SignIn";

export function App() {
  const { secret, notice } = useStore(credential);
  const client = useMemo(() => (secret ? connect(secret) : undefined), [secret]);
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
