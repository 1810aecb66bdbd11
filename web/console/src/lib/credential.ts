import { Hansard } from "@hansard-db/client";
import { explain, hasStatus } from "./errors";
import { asError } from "./load";
import { go, href, route } from "./route";
import { forget, keep, named, recall } from "./storage";
import { Store } from "./store";

/** The server's address, with any path prefix. */
export const server = new URL(".", location.href).href.replace(/\/$/, "");

/** `notice` says why a credential was not taken, and `checking` that a link's is being tried. */
export const credential = new Store<{ secret?: string; notice?: string; checking?: boolean }>({ secret: recall("credential") });

export function signIn(secret: string, lasting: boolean) {
  keep("credential", secret, lasting);
  credential.set({ secret });
}

export function signOut(notice?: string) {
  forget("credential", credential.value.secret);
  credential.set({ notice });
}

const tabs = new BroadcastChannel(named("sign-out"));
tabs.onmessage = () => signOut();

export function signOutOfAllTabs() {
  forget("credential");
  signOut();
  tabs.postMessage(null);
}

/** A client that signs out when the server no longer knows its credential. `onOutcome` hears whether each request went well. */
export function connect(secret: string, onOutcome?: (ok: boolean) => unknown): Hansard {
  return new Hansard({
    url: server,
    credential: secret,
    retries: 1,
    fetch: async (url, init) => {
      const response = await fetch(url, init).catch((thrown: unknown) => {
        onOutcome?.(false);
        throw thrown;
      });
      onOutcome?.(response.ok);
      if (response.status === 401 && credential.value.secret === secret) signOut("Your key has expired or been revoked. Sign in with another.");
      return response;
    },
  });
}

/** Signs in from a link that ends in `#key=KEY`, if the key works, and takes it out of the address and the tab's history. */
function takeKeyFromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const key = given.get("key");
  if (!key || location.hash.startsWith("#/")) return;
  const { secret } = credential.value;
  const refuse = (thrown: unknown) => {
    const reason = hasStatus(thrown, 401) ? "Its key is unknown, expired or revoked." : explain(asError(thrown));
    credential.set({ secret, notice: `The link did not sign you in. ${reason}` });
  };
  credential.set({ secret, checking: true });
  go(href([], { user: given.get("user") ?? "" }), { replace: true });
  connect(key)
    .me()
    .then(() => signIn(key, true), refuse);
}

takeKeyFromAddress();
route.subscribe(takeKeyFromAddress);
