import type { Hansard } from "@hansard-db/client";
import { useEffect } from "preact/hooks";
import { announce } from "./changes";
import { Store, useStore } from "./store";

const visible = new Store(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

/** A browser opens six connections to a host, so hidden tabs must give up their lasting ones. */
export function useVisible(): boolean {
  return useStore(visible);
}

/** Announces the user's events for as long as the tab can be seen. */
export function useFeed(api: Hansard | undefined) {
  const shown = useVisible();
  useEffect(() => {
    if (!api || !shown) return;
    const stop = new AbortController();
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
    };
  }, [api, shown]);
}
