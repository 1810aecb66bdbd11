import type { Caller, Hansard } from "@hansard-db/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** Who is signed in, and whose data is shown. */
export interface Account {
  caller: Caller;
  /** Undefined until a tenant has picked one. */
  user: string | undefined;
  /** Acts for `user`. */
  api: Hansard;
  /** Names no user, for a tenant's own routes. */
  tenant: Hansard;
  isTenant: boolean;
  canWrite: boolean;
}

export const AccountContext = createContext<Account | undefined>(undefined);

export function useAccount(): Account {
  const account = useContext(AccountContext);
  if (!account) throw new Error("nobody is signed in");
  return account;
}
