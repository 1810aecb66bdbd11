import { useEffect } from "preact/hooks";
import { toast } from "../ui/toasts";

/** Keeps the browser from leaving the page for a dropped file that no view has taken. */
export function useStrayDrops() {
  useEffect(() => {
    const stop = new AbortController();
    const hear = (event: DragEvent) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") toast("Nothing was imported. Files are taken under Import & export.");
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, hear, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}
