export interface Frame {
  id?: string;
  event?: string;
  data?: string;
}

/** Three missed heartbeats, in milliseconds. */
const longestSilence = 45_000;

/** Yields a reply's whole frames until its connection ends, breaks or falls silent. */
export async function* frames(body: NonNullable<Response["body"]>): AsyncGenerator<Frame> {
  let frame: Frame = {};
  for await (const line of lines(body)) {
    const [, name, value = ""] = /^(id|event|data): ?(.*)$/s.exec(line) ?? [];
    if (name === "id" || name === "event") frame[name] = value;
    else if (name === "data") frame.data = frame.data === undefined ? value : `${frame.data}\n${value}`;
    else if (line === "") {
      yield frame;
      frame = {};
    }
  }
}

async function* lines(body: NonNullable<Response["body"]>): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const hangUp = () => reader.cancel().catch(() => undefined);
  let partial = "";
  try {
    for (;;) {
      const watchdog = setTimeout(() => void hangUp(), longestSilence);
      const read = await reader.read().catch(() => undefined);
      clearTimeout(watchdog);
      if (!read?.value) return;
      const [head = "", ...rest] = decoder.decode(read.value, { stream: true }).split("\n");
      partial += head;
      for (const next of rest) {
        yield partial.endsWith("\r") ? partial.slice(0, -1) : partial;
        partial = next;
      }
    }
  } finally {
    await hangUp();
  }
}
