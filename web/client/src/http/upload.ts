/** A file's bytes. A stream can be read only once, so its upload is not retried. */
export type FileData = Blob | BufferSource | string | ReadableStream<Uint8Array>;

export interface UploadOptions {
  /** Hears the bytes sent so far, from 0 again on a retry. `total` is undefined for a stream. */
  onProgress?: (sent: number, total: number | undefined) => void;
}

export interface Upload extends UploadOptions {
  data: Blob | ReadableStream<Uint8Array>;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export function uploadOf(file: FileData, onProgress: UploadOptions["onProgress"]): Upload {
  return { data: file instanceof Blob || file instanceof ReadableStream ? file : new Blob([file]), onProgress };
}

export function nameOf(file: FileData): string | undefined {
  return file instanceof File ? file.name : undefined;
}

export function sendUpload(fetch: Fetch, url: string, init: RequestInit, { data, onProgress }: Upload): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set("Content-Type", (data instanceof Blob && data.type) || "application/octet-stream");
  if (onProgress && data instanceof Blob && typeof XMLHttpRequest !== "undefined") {
    return sendByXHR(url, headers, data, onProgress, init.signal);
  }
  const streamable = { ...init, headers, body: onProgress ? counted(data, onProgress) : data, duplex: "half" };
  return fetch(url, streamable);
}

type OnProgress = NonNullable<UploadOptions["onProgress"]>;

function counted(data: Upload["data"], onProgress: OnProgress): ReadableStream<Uint8Array> {
  const [stream, total] = data instanceof Blob ? [data.stream(), data.size] : [data, undefined];
  let sent = 0;
  return stream.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller) {
        controller.enqueue(bytes);
        onProgress((sent += bytes.length), total);
      },
    }),
  );
}

/** A browser's fetch reports no progress, and streams a body only over HTTP/2. */
function sendByXHR(url: string, headers: Headers, data: Blob, onProgress: OnProgress, signal?: AbortSignal | null): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open("POST", url);
    headers.forEach((value, name) => request.setRequestHeader(name, value));
    request.upload.onprogress = ({ loaded }) => onProgress(loaded, data.size);
    request.onloadend = () => {
      signal?.removeEventListener("abort", abort);
      if (request.status === 0) reject(new TypeError("the upload failed"));
      else resolve(new Response(request.responseText || null, { status: request.status, headers: headersOf(request) }));
    };
    signal?.addEventListener("abort", abort);
    request.send(data);
  });
}

function headersOf(request: XMLHttpRequest): [string, string][] {
  return Array.from(request.getAllResponseHeaders().matchAll(/^([^:\r\n]+): (.*)$/gm), ([, name = "", value = ""]) => [name, value]);
}
