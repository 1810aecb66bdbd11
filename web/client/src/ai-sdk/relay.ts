import type { UIMessageChunk } from "ai";
import type { Annotation, Recording } from "./recording.js";

type Source = () => ReadableStream<UIMessageChunk> | PromiseLike<ReadableStream<UIMessageChunk>>;

/**
 * Copies an answer to its recording and to `stream`, and goes on if `stream` is cancelled. `stream` ends only once
 * the answer is stored, so that the browser's next request finds it.
 */
export function relay(source: Source, recording: Recording, annotation: Annotation, onError: (error: unknown) => void) {
  let browser: ReadableStreamDefaultController<UIMessageChunk> | undefined;
  const stream = new ReadableStream<UIMessageChunk>({
    start: (controller) => void (browser = controller),
    cancel: () => (browser = undefined),
  });
  const emit = (chunk: UIMessageChunk) => {
    const own = chunk.type === "start" ? { ...chunk, messageId: recording.messageId } : chunk;
    recording.add(own);
    browser?.enqueue(own);
  };

  async function run() {
    emit({ type: "start" });
    try {
      await (await source()).pipeTo(new WritableStream({ write: emit }), { signal: recording.stopped });
    } catch (error) {
      if (!recording.stopped.aborted) {
        onError(error);
        emit({ type: "error", errorText: "The answer failed." });
      }
    }
    try {
      await recording.end(annotation);
      if (recording.stopped.aborted) browser?.enqueue({ type: "abort" });
    } catch (error) {
      onError(error);
      browser?.enqueue({ type: "error", errorText: "The answer could not be saved." });
    }
    browser?.close();
  }

  return { stream, done: run() };
}
