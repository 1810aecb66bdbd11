import type { Hansard, Message } from "@hansard-db/client";
import { concerns, newMessage, spaced, type Change, type Concern } from "../lib/changes";
import { hasStatus, unlessMissing } from "../lib/errors";
import { asError } from "../lib/load";
import { Store } from "../lib/store";
import { survivor } from "./branch";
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
  readonly #refreshSoon = spaced(() => this.#stop.signal.aborted || this.refresh());

  constructor(
    private readonly api: Hansard,
    private readonly id: string,
  ) {
    super({});
  }

  /** Goes to a message on any branch, or to the end of the active one. */
  jump(id: string | undefined) {
    this.stop();
    this.#stop = new AbortController();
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
    const shown: Concern = ({ conversation_id, type }) =>
      conversation_id === this.id && /^(message|attachment)\.|^conversation\.(created|updated)/.test(type);
    const farFromEnd = this.value.stretch?.hasNewer;
    if (concerns(changes, (event) => shown(event) && !(farFromEnd && newMessage(event)))) this.refresh();
    else if (concerns(changes, shown)) this.#refreshSoon();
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
        const inPlace = await this.#readInPlace(signal).catch((thrown: unknown) => {
          if (!hasStatus(thrown, 404)) throw thrown;
          return this.#readNearby(old, signal);
        });
        const stretch = inPlace ?? (await readEnd(this.api, this.id, signal));
        return { stretch: { ...stretch, messages: reuse(stretch.messages, old.messages) }, jump };
      });
    }
  }

  stop() {
    this.#stop.abort();
    this.#busy = false;
  }

  async #readInPlace(signal: AbortSignal): Promise<Stretch | undefined> {
    const [centre, target] = [this.#centre, this.#target];
    this.#readAt = centre?.id;
    if (!centre || (this.#atEnd && !target)) return undefined;
    return readAround(this.api, this.id, centre.id, target && centre.seq < target.seq ? target : undefined, signal);
  }

  /** Holds the place when a message that marked it has been deleted. The next mark may be deleted meanwhile. */
  async #readNearby({ messages }: Stretch, signal: AbortSignal): Promise<Stretch | undefined> {
    for (let tries = 0; tries < 5; tries++) {
      const marks = [this.#centre, this.#target].map(async (mark) => mark && survivor(this.api, mark, messages, signal));
      [this.#centre, this.#target] = await Promise.all(marks);
      const found = await this.#readInPlace(signal).catch(unlessMissing);
      if (found) return found;
    }
    return undefined;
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
