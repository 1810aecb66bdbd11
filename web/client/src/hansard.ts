import { Attachments } from "./groups/attachments.js";
import { Briefings } from "./groups/briefings.js";
import { Channels } from "./groups/channels.js";
import { Consumers } from "./groups/consumers.js";
import { Conversations } from "./groups/conversations.js";
import { Curation } from "./groups/curation.js";
import { Entries } from "./groups/entries.js";
import { Erasure } from "./groups/erasure.js";
import { Events } from "./groups/events.js";
import { Imports } from "./groups/imports.js";
import { Keys } from "./groups/keys.js";
import { Messages } from "./groups/messages.js";
import { Namespaces } from "./groups/namespaces.js";
import { Preferences } from "./groups/preferences.js";
import { Settings } from "./groups/settings.js";
import { State } from "./groups/state.js";
import { Streams } from "./groups/streams.js";
import { Sync } from "./groups/sync.js";
import { Tasks } from "./groups/tasks.js";
import { Tenants } from "./groups/tenants.js";
import { Tokens } from "./groups/tokens.js";
import { Users } from "./groups/users.js";
import type { Body, Options } from "./http/operation.js";
import { Transport, type HansardOptions } from "./http/transport.js";

type Lists = "in" | "namespaces" | "kinds" | "categories" | "tags";
type SearchOptions = Omit<Options<"search">, "q" | Lists> & Pick<Body<"recall">, Lists> & { metadata?: Record<string, string | number | boolean> };

/** A client of one server, with one credential. It holds no connection, and is cheap to make. */
export class Hansard {
  readonly attachments: Attachments;
  readonly briefings: Briefings;
  readonly channels: Channels;
  readonly consumers: Consumers;
  readonly conversations: Conversations;
  readonly curation: Curation;
  readonly entries: Entries;
  readonly erasure: Erasure;
  readonly events: Events;
  readonly imports: Imports;
  readonly keys: Keys;
  readonly messages: Messages;
  readonly namespaces: Namespaces;
  readonly preferences: Preferences;
  readonly settings: Settings;
  readonly state: State;
  readonly streams: Streams;
  readonly sync: Sync;
  readonly tasks: Tasks;
  readonly tenants: Tenants;
  readonly tokens: Tokens;
  readonly users: Users;
  readonly #options: HansardOptions;
  readonly #http: Transport;

  constructor(options: HansardOptions) {
    this.#options = { ...options };
    const http = (this.#http = new Transport(this.#options));
    this.attachments = new Attachments(http);
    this.briefings = new Briefings(http);
    this.channels = new Channels(http);
    this.consumers = new Consumers(http);
    this.conversations = new Conversations(http);
    this.curation = new Curation(http);
    this.entries = new Entries(http);
    this.erasure = new Erasure(http);
    this.events = new Events(http);
    this.imports = new Imports(http);
    this.keys = new Keys(http);
    this.messages = new Messages(http);
    this.namespaces = new Namespaces(http);
    this.preferences = new Preferences(http);
    this.settings = new Settings(http);
    this.state = new State(http);
    this.streams = new Streams(http);
    this.sync = new Sync(http);
    this.tasks = new Tasks(http);
    this.tenants = new Tenants(http);
    this.tokens = new Tokens(http);
    this.users = new Users(http);
  }

  /** A client whose tenant key acts for a user. */
  as(user: string): Hansard {
    return new Hansard({ ...this.#options, user });
  }

  /** Whom the credential speaks for, and whether it may write. */
  me(options?: Options<"getCaller">) {
    return this.#http.call("getCaller", [], options);
  }

  /** The server's openapi.yaml. */
  async reference(options?: Options<"getReference">): Promise<string> {
    return (await this.#http.open("getReference", [], options)).text();
  }

  /** For a search box: every word must occur, the last as a prefix. */
  search(q: string, options?: SearchOptions) {
    const query = { ...options, q };
    return this.#http.list("search", [], query);
  }

  /** Ranks what answers a question, whether or not its words occur. */
  recall(question: Body<"recall">, options?: Options<"recall">) {
    return this.#http.call("recall", [], options, question);
  }

  /** All that the user owns, unread: a ZIP unless `format` says otherwise. */
  export(options?: Options<"exportData">) {
    return this.#http.open("exportData", [], options);
  }

  /** Messages, bytes and tokens by day and model. It takes a tenant key. */
  usage(options?: Options<"getUsage">) {
    return this.#http.list("getUsage", [], options);
  }

  /** The workers' backlog. It takes a tenant key. */
  status(options?: Options<"getStatus">) {
    return this.#http.call("getStatus", [], options);
  }
}
