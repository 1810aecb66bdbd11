import { AbstractChat, DefaultChatTransport, type ChatInit, type ChatState, type UIMessage } from "ai";

/** What `useChat` runs, with its state in an array instead of React. */
export class Tab extends AbstractChat<UIMessage> {
  readonly #changes: EventTarget;

  constructor(api: string, { messages = [], fetch, ...init }: ChatInit<UIMessage> & { fetch?: typeof globalThis.fetch }) {
    const changes = new EventTarget();
    const set = (all: UIMessage[]) => {
      state.messages = structuredClone(all);
      changes.dispatchEvent(new Event("change"));
    };
    const state: ChatState<UIMessage> = {
      status: "ready",
      error: undefined,
      messages,
      pushMessage: (message) => set([...state.messages, message]),
      popMessage: () => set(state.messages.slice(0, -1)),
      replaceMessage: (index, message) => set(state.messages.with(index, message)),
      snapshot: (thing) => structuredClone(thing),
    };
    super({ ...init, state, transport: new DefaultChatTransport({ api, fetch }) });
    this.#changes = changes;
  }

  /** Resolves once the last message has some text. */
  async shows(text: string): Promise<void> {
    while (texts(this.messages).at(-1) !== text) {
      await new Promise((resolve) => this.#changes.addEventListener("change", resolve, { once: true }));
    }
  }
}

export function texts(messages: UIMessage[]): string[] {
  return messages.map(({ parts }) => parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
}
