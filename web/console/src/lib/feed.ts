import { useEffect } from "preact/hooks";
import type { Account } from "./account";
import { announce } from "./changes";
import { connect, credential } from "./credential";
import { Store, useStore } from "./store";

const visible = new Store(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

/** A browser opens six connections to a host, so hidden tabs must give up their lasting ones. */
export function useVisible(): boolean {
  return useStore(visible);
}

/** The feed is trying to connect again, so what is shown may be out of date. */
export const disconnected = new Store(false);

/** Announces the user's events for as long as the tab can be seen. */
export function useFeed({ user, isTenant }: Account) {
  const shown = useVisible();
  useEffect(() => {
    const { secret } = credential.value;
    if (!secret || !user || !shown) return;
    const stop = new AbortController();
    // The client reconnects in silence, so its attempts are watched.
    const client = connect(secret, (ok) => stop.signal.aborted || disconnected.set(!ok));
    const api = isTenant ? client.as(user) : client;
    let retry: number | undefined;
    const listen = async () => {
      try {
        for await (const event of api.events.follow({ from: "now", signal: stop.signal, onConnect: () => announce("anything") })) announce(event);
      } catch {
        if (!stop.signal.aborted) retry = window.setTimeout(() => void listen(), 5000);
      }
    };
    void listen();
    return () => {
      stop.abort();
      clearTimeout(retry);
      disconnected.set(false);
    };
  }, [user, isTenant, shown]);
}
