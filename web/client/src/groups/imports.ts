import type { Options } from "../http/operation.js";
import { backOff } from "../http/retry.js";
import { Group } from "../http/transport.js";
import { nameOf, uploadOf, type FileData, type UploadOptions } from "../http/upload.js";
import type { Import } from "../types.js";

/** Other products' exports, and Hansard's own. */
export class Imports extends Group {
  /** Uploads a file, and returns while it is still being imported. */
  start(file: FileData, { onProgress, ...options }: Options<"startImport"> & UploadOptions = {}) {
    const query = { ...options, name: options.name ?? nameOf(file) };
    return this.http.send("startImport", [], query, { upload: uploadOf(file, onProgress) });
  }

  /** Newest first. */
  list(options?: Options<"listImports">) {
    return this.http.list("listImports", [], options);
  }

  get(id: string, options?: Options<"getImport">) {
    return this.http.call("getImport", [id], options);
  }

  /** Polls until the import is `done` or `failed`. `onPoll` hears each reading. */
  async wait(id: string, { signal, onPoll }: Options<"getImport"> & { onPoll?: (reading: Import) => void } = {}) {
    for (let polls = 0; ; polls++) {
      const reading = await this.get(id, { signal });
      onPoll?.(reading);
      if (reading.status !== "running") return reading;
      await backOff(Math.min(polls, 2), 0, signal);
    }
  }
}
