import { HansardError, type Hansard, type Message } from "@hansard-db/client";
import { concerns, type Change } from "../lib/changes";
import { asError } from "../lib/load";
import { Store } from "../lib/store";
import { readAround, readEnd, reuse, type Stretch } from "./stretch";

export interface Reading {
  stretch?: Stretch;
  /** Where the list starts out: at a message, or without one at the end. Each jump makes another object. */
  jump?: { id: string | undefined; missing: boolean };
  error?: Error;
}

/** How near the edge of its stretch, in messages, the reader comes before it moves. */
const margin = 50;

/** Keeps the stretch of a conversation that is around what is on the screen. */
export class Reader extends Store<Reading> {
  #stop = new AbortController();
  #busy = false;
  #stale = false;
  #wanted: string | undefined;
  #target: Message | undefined;
  #centre: Message | undefined;
  #readAt: string | undefined;
  #atEnd = true;

  constructor(
    private readonly api: Hansard,
    private readonly id: string,
  ) {
    super({});
  }

  /** Goes to a message on any branch, or to the end of the active one. */
  jump(id: string | undefined) {
    this.stop();
    this.#wanted = id;
    void this.#run(async (signal) => {
      const found = id === undefined ? undefined : await readAround(this.api, this.id, id, undefined, signal).catch(unlessMissing);
      const stretch = found ?? (await readEnd(this.api, this.id, signal));
      signal.throwIfAborted();
      this.#centre = this.#target = found?.messages.find((message) => message.id === id);
      this.#atEnd = !found;
      return { stretch, jump: { id: found && id, missing: id !== undefined && !found } };
    });
  }

  /** Hears which messages are on the screen. */
  see(first: number, last: number, atEnd: boolean) {
    const { stretch, error } = this.value;
    if (!stretch) return;
    this.#centre = stretch.messages[Math.floor((first + last) / 2)];
    this.#atEnd = atEnd && !stretch.hasNewer && !stretch.aside;
    // A stretch of very large messages is short, and moving it would bring nothing new.
    const near = Math.min(margin, stretch.messages.length / 4);
    const atEdge = (stretch.hasOlder && first < near) || (stretch.hasNewer && last >= stretch.messages.length - near);
    if (atEdge && !this.#busy && !error && this.#centre?.id !== this.#readAt) this.refresh();
  }

  hear(changes: Change[]) {
    if (concerns(changes, (event) => event.conversation_id === this.id && event.type !== "conversation.deleted")) this.refresh();
  }

  /** Steps back from a deleted message, and from those after it, which may have gone with it. */
  forget(gone: Message) {
    const before = this.value.stretch?.messages.findLast(({ seq }) => seq < gone.seq);
    if (this.#target && this.#target.seq >= gone.seq) this.#target = before;
    if (this.#centre && this.#centre.seq >= gone.seq) this.#centre = before;
  }

  refresh() {
    const { stretch: old, jump } = this.value;
    if (this.#busy) this.#stale = true;
    else if (!old) this.jump(this.#wanted);
    else {
      void this.#run(async (signal) => {
        const stretch = (await this.#readInPlace(signal)) ?? (await readEnd(this.api, this.id, signal));
        return { stretch: { ...stretch, messages: reuse(stretch.messages, old.messages) }, jump };
      });
    }
  }

  stop() {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#busy = false;
  }

  async #readInPlace(signal: AbortSignal): Promise<Stretch | undefined> {
    const [centre, target] = [this.#centre, this.#target];
    this.#readAt = centre?.id;
    if (!centre || (this.#atEnd && !target)) return undefined;
    const through = target && centre.seq < target.seq ? target.id : undefined;
    const stretch = await readAround(this.api, this.id, centre.id, through, signal).catch(unlessMissing);
    if (!stretch) this.#target = undefined;
    return stretch;
  }

  async #run(read: (signal: AbortSignal) => Promise<Reading>) {
    const { signal } = this.#stop;
    this.#busy = true;
    const reading = await read(signal).catch((thrown: unknown) => ({ ...this.value, error: asError(thrown) }));
    if (signal.aborted) return;
    this.#busy = false;
    this.set(reading);
    if (!this.#stale) return;
    this.#stale = false;
    this.refresh();
  }
}

function unlessMissing(thrown: unknown): undefined {
  if (thrown instanceof HansardError && thrown.code === "not_found") return undefined;
  throw thrown;
}
