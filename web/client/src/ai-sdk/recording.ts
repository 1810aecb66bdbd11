import { generateId, readUIMessageStream, type UIMessage, type UIMessageChunk } from "ai";
import { hasCode } from "../error.js";
import type { Hansard } from "../hansard.js";
import type { MessageDraft } from "../types.js";
import { ChunkWriter } from "./chunk-writer.js";
import { fieldsOf, orMissing } from "./history.js";
import type { Place } from "./request.js";

export type Annotation = Pick<MessageDraft, "provider" | "model" | "stats">;

/** An answer on its way into Hansard. */
export interface Recording {
  messageId: string;
  /** Aborts when the message is cancelled or deleted. */
  stopped: AbortSignal;
  add(chunk: UIMessageChunk): void;
  end(annotation: Annotation): Promise<void>;
}

export async function record(hansard: Hansard, place: Place, onError: (error: unknown) => void): Promise<Recording> {
  return place.continued ? recordContinuation(hansard, place.conversationId, place.continued) : recordNew(hansard, place, onError);
}

async function recordNew(hansard: Hansard, { conversationId, leafId }: Place, onError: (error: unknown) => void): Promise<Recording> {
  const { id } = await hansard.streams.start(conversationId, { id: generateId(), parent_id: leafId });
  const stop = new AbortController();
  const writer = new ChunkWriter(hansard, [conversationId, id], { stop: () => stop.abort(), error: onError });
  const chunks: UIMessageChunk[] = [];
  const fields = async (from: UIMessageChunk[]) => fieldsOf(await assemble({ id, role: "assistant", parts: [] }, from));

  async function conclude(annotation: Annotation): Promise<boolean> {
    const patch = { ...annotation, ...(await fields(chunks)) };
    const has = (type: string) => chunks.some((chunk) => chunk.type === type);
    try {
      if (has("abort") || has("error")) await hansard.messages.update(conversationId, id, { ...patch, status: has("abort") ? "cancelled" : "interrupted" });
      else await hansard.streams.finish(conversationId, id, patch);
      return true;
    } catch (error) {
      if (hasCode(error, "conflict", "not_found")) return false;
      throw error;
    }
  }

  return {
    messageId: id,
    stopped: stop.signal,
    add(chunk) {
      chunks.push(chunk);
      writer.write(chunk);
    },
    async end(annotation) {
      await writer.close();
      if (!stop.signal.aborted && (await conclude(annotation))) return;
      // A cancel keeps only the text, so the tool calls and reasoning that came before it are put back.
      await orMissing(hansard.messages.update(conversationId, id, { ...annotation, ...(await fields(writer.stored)) }));
    },
  };
}

/** A finished message cannot stream again, so what continues it is stored as one edit. */
function recordContinuation(hansard: Hansard, conversationId: string, message: UIMessage): Recording {
  const chunks: UIMessageChunk[] = [];
  return {
    messageId: message.id,
    stopped: new AbortController().signal,
    add: (chunk) => chunks.push(chunk),
    async end(annotation) {
      await hansard.messages.update(conversationId, message.id, { ...annotation, ...fieldsOf(await assemble(message, chunks)) });
    },
  };
}

/** Builds a message as `useChat` does, but with no text left in the state `streaming`. */
async function assemble(start: UIMessage, chunks: UIMessageChunk[]): Promise<UIMessage> {
  const rest = chunks.values();
  const stream = new ReadableStream<UIMessageChunk>({
    pull(controller) {
      const next = rest.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
  let message = start;
  for await (message of readUIMessageStream({ message: structuredClone(start), stream }));
  return { ...message, parts: message.parts.map((part) => (part.type === "text" || part.type === "reasoning" ? { ...part, state: "done" } : part)) };
}
