import type { components } from "./generated/schema.js";

type Schemas = components["schemas"];

export type Attachment = Schemas["Attachment"];
export type Caller = Schemas["Caller"];
export type Channel = Schemas["Channel"];
export type Chunk = Schemas["Chunk"];
export type Consolidation = Schemas["Consolidation"];
export type Consumer = Schemas["Consumer"];
export type Conversation = Schemas["Conversation"];
export type Decision = Schemas["Decision"];
export type Entry = Schemas["Entry"];
export type EntryDraft = Schemas["EntryDraft"];
export type FeedEvent = Schemas["Event"];
export type Hit = Schemas["Hit"];
export type Import = Schemas["Import"];
export type Key = Schemas["Key"];
export type Message = Schemas["Message"];
export type MessageDraft = Schemas["MessageDraft"];
export type Namespace = Schemas["Namespace"];
export type Tenant = Schemas["Tenant"];
export type Usage = Schemas["Usage"];
export type User = Schemas["User"];

/** What a follower of a message hears. A `chunk` adds to the text so far, and `text` replaces it. */
export type StreamEvent =
  | ({ type: "chunk"; message_id: string } & Chunk)
  | { type: "text"; message_id: string; text: string }
  | { type: "end"; message: Message };
