import type { components } from "./generated/schema.js";

type Schemas = components["schemas"];

export type Attachment = Schemas["Attachment"];
export type Briefing = Schemas["Briefing"];
export type Caller = Schemas["Caller"];
export type Channel = Schemas["Channel"];
export type Chunk = Schemas["Chunk"];
export type Consolidation = Schemas["Consolidation"];
export type Consumer = Schemas["Consumer"];
export type Conversation = Schemas["Conversation"];
export type Decision = Schemas["Decision"];
export type Entry = Schemas["Entry"];
export type EntryDraft = Schemas["EntryDraft"];
export type EntryPatch = Schemas["EntryPatch"];
export type FeedEvent = Schemas["Event"];
export type Hit = Schemas["Hit"];
export type Import = Schemas["Import"];
export type Key = Schemas["Key"];
export type Message = Schemas["Message"];
export type MessageDraft = Schemas["MessageDraft"];
export type MessagePatch = Schemas["MessagePatch"];
export type Namespace = Schemas["Namespace"];
export type SyncLink = Schemas["SyncLink"];
export type Task = Schemas["Task"];
export type TaskComment = Schemas["Comment"];
export type TaskDraft = Schemas["TaskDraft"];
export type Tenant = Schemas["Tenant"];
export type Usage = Schemas["Usage"];
export type User = Schemas["User"];

/** Names an entry or a task. From an exchange, `state` is one server's copy as JSON text, to pass on unchanged. */
export type SyncRecord = Omit<Schemas["SyncRecord"], "state"> & { state?: string };

/** What a follower of a message hears. A `chunk` adds to the text so far, and `text` replaces it. */
export type StreamEvent =
  | ({ type: "chunk" } & Schemas["StreamChunk"])
  | ({ type: "text" } & Schemas["StreamText"])
  | { type: "end"; message: Message };
