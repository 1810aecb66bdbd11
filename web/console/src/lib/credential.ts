import { Hansard } from "@hansard-db/client";
import { go, href, route } from "./route";
import { forget, keep, recall } from "./storage";
import { Store } from "./store";

/** The server's address, with any path prefix. */
export const server = new URL(".", location.href).href.replace(/\/$/, "");

/** `notice` says why nobody is signed in. */
export const credential = new Store<{ secret?: string; notice?: string }>({ secret: recall("credential") });

export function signIn(secret: string, lasting: boolean) {
  keep("credential", secret, lasting);
  credential.set({ secret });
}

export function signOut(notice?: string) {
  forget("credential");
  credential.set({ notice });
}

/** A client that signs out when the server no longer knows its credential. */
export function connect(secret: string): Hansard {
  return new Hansard({
    url: server,
    credential: secret,
    retries: 1,
    fetch: async (url, init) => {
      const response = await fetch(url, init);
      if (response.status === 401 && credential.value.secret === secret) signOut("Your key has expired or been revoked. Sign in with another.");
      return response;
    },
  });
}

/** Signs in from a link that ends in `#key=KEY`, and takes the key out of the address and the tab's history. */
function takeKeyFromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const key = given.get("key");
  if (!key || location.hash.startsWith("#/")) return;
  go(href([], { user: given.get("user") ?? "" }), { replace: true });
  signIn(key, true);
}

takeKeyFromAddress();
route.subscribe(takeKeyFromAddress);
