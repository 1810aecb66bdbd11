import type { Hansard } from "@hansard-db/client";
import { announce } from "../lib/changes";
import { explain } from "../lib/errors";
import { asError } from "../lib/load";
import { Store } from "../lib/store";
import { toastFailure } from "../ui/toasts";

export interface Upload {
  user: string | undefined;
  file: File;
  sent: number;
  stop: AbortController;
}

/** The files on their way. They go on while other views are shown. */
export const uploads = new Store<Upload[]>([]);

addEventListener("beforeunload", (event) => uploads.value.length > 0 && event.preventDefault());

export async function upload(api: Hansard, user: string | undefined, files: File[], extract: boolean) {
  const queue = files.map((file) => ({ user, file, sent: 0, stop: new AbortController() }));
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  uploads.set([...uploads.value, ...queue]);
  for (const item of queue) {
    const onProgress = (sent: number) => {
      item.sent = sent;
      uploads.set([...uploads.value]);
    };
    try {
      await api.imports.start(item.file, { extract, timezone, onProgress, signal: item.stop.signal });
    } catch (thrown) {
      if (!item.stop.signal.aborted) toastFailure(`${item.file.name}: ${explain(asError(thrown))}`);
    }
    uploads.set(uploads.value.filter((other) => other !== item));
    announce("anything");
  }
}
