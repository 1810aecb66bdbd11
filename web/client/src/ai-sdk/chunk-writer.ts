import type { UIMessageChunk } from "ai";
import { hasCode } from "../error.js";
import type { Hansard } from "../hansard.js";
import type { Chunk } from "../types.js";

/** In milliseconds. An empty chunk keeps a silent stream from timing out, and learns whether it was stopped. */
const heartbeat = 2000;
const batch = 500;

/** Writes chunks in order, without holding up their source: those that come during a request share the next. */
export class ChunkWriter {
  /** The chunks that Hansard has acknowledged. */
  readonly stored: UIMessageChunk[] = [];
  readonly #queue: (UIMessageChunk | undefined)[] = [];
  readonly #timer: ReturnType<typeof setInterval>;
  #next = 0;
  #sending: Promise<void> | undefined;
  #broken = false;

  constructor(
    private readonly hansard: Hansard,
    private readonly ids: [conversation: string, message: string],
    private readonly on: { stop: () => void; error: (error: unknown) => void },
  ) {
    this.#timer = setInterval(() => {
      if (!this.#sending) this.write(undefined);
    }, heartbeat);
  }

  write(chunk: UIMessageChunk | undefined): void {
    if (this.#broken) return;
    this.#queue.push(chunk);
    this.#sending ??= this.#drain();
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#sending;
  }

  async #drain(): Promise<void> {
    try {
      while (this.#queue.length > 0) {
        const chunks = this.#queue.splice(0, batch);
        await this.hansard.streams.write(...this.ids, chunks.map((data) => this.#numbered(data)));
        this.stored.push(...chunks.filter((chunk) => chunk !== undefined));
      }
    } catch (error) {
      this.#broken = true;
      if (hasCode(error, "conflict", "not_found")) this.on.stop();
      else this.on.error(error);
    }
    this.#sending = undefined;
  }

  #numbered(data: UIMessageChunk | undefined): Chunk {
    return { index: this.#next++, text: data?.type === "text-delta" ? data.delta : undefined, data };
  }
}
