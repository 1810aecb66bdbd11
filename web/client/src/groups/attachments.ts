import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";
import { nameOf, uploadOf, type FileData, type UploadOptions } from "../http/upload.js";

type AttachmentOptions = Omit<Options<"uploadAttachment">, "metadata"> & UploadOptions & { metadata?: Record<string, unknown> };

/** A user's files. */
export class Attachments extends Group {
  /** An upload that no message uses is collected after 24 hours, unless `keep` is set. */
  upload(file: FileData, { onProgress, metadata, ...options }: AttachmentOptions = {}) {
    const query = { ...options, name: options.name ?? nameOf(file), metadata: metadata && JSON.stringify(metadata) };
    return this.http.send("uploadAttachment", [], query, { upload: uploadOf(file, onProgress) });
  }

  /** Newest first. */
  list(options?: Options<"listAttachments">) {
    return this.http.list("listAttachments", [], options);
  }

  get(id: string, options?: Options<"getAttachment">) {
    return this.http.call("getAttachment", [id], options);
  }

  delete(id: string, options?: Options<"deleteAttachment">) {
    return this.http.call("deleteAttachment", [id], options);
  }

  /** The bytes, unread. `range` is a Range header, such as `bytes=0-99`. */
  content(id: string, { range, ...options }: Options<"getAttachmentContent"> & { range?: string } = {}) {
    return this.http.open("getAttachmentContent", [id], options, range ? { Range: range } : {});
  }

  /** The headers that `content` would have. */
  async headers(id: string, options?: Options<"headAttachmentContent">) {
    return (await this.http.open("headAttachmentContent", [id], options)).headers;
  }

  /** The text that was read from it for search. */
  text(id: string, options?: Options<"getAttachmentText">) {
    return this.http.call("getAttachmentText", [id], options);
  }

  /** A URL that needs no credential, as for an `<img>`. */
  signUrl(id: string, grant: Body<"signAttachmentURL"> = {}, options?: Options<"signAttachmentURL">) {
    return this.http.call("signAttachmentURL", [id], options, grant);
  }
}
