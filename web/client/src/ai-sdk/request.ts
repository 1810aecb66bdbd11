import { isToolUIPart, safeValidateUIMessages, type UIMessage } from "ai";
import { invalid } from "../error.js";
import type { Hansard } from "../hansard.js";
import { hex } from "../http/retry.js";
import { fieldsOf, find } from "./history.js";

/** How many of a request's last messages are looked up, to find where it joins the stored tree. */
const reach = 20;

/** Where an answer goes: after a message, or at the end of an assistant's message that called tools. */
export interface Place {
  conversationId: string;
  leafId: string;
  continued?: UIMessage;
}

/** Stores what is new in a request of `DefaultChatTransport`. A browser may add only a user's messages and tools' results. */
export async function storeRequest(hansard: Hansard, body: unknown): Promise<Place> {
  const { id, messages } = parse(body);
  const last = messages.at(-1);
  if (last?.role === "user") return { conversationId: id, leafId: await storeQuestion(hansard, id, last, messages.slice(-reach, -1)) };
  const stored = last && (await find(hansard, id, last.id));
  if (stored?.role !== "assistant") throw invalid("messages", "must end with a user's message, or with a stored answer to continue");
  return { conversationId: id, leafId: stored.id, continued: await storeResults(hansard, id, stored, last as UIMessage) };
}

function parse(body: unknown): { id: string; messages: UIMessage[] } {
  const { id, messages, trigger, messageId } = (body ?? {}) as Record<string, unknown>;
  if (typeof id !== "string") throw invalid("id", "must be the chat's id, as useChat sends it");
  if (!Array.isArray(messages) || !messages.every(looksLikeMessage)) throw invalid("messages", "must be UIMessages, as useChat sends them");
  // An approval may be for a message before the last.
  const named = trigger === "submit-message" ? messages.findIndex((message) => message.id === messageId) : -1;
  return { id, messages: named < 0 ? messages : messages.slice(0, named + 1) };
}

function looksLikeMessage(value: unknown): value is UIMessage {
  const { id, parts } = (value ?? {}) as Record<string, unknown>;
  return typeof id === "string" && Array.isArray(parts) && parts.every((part) => typeof (part as { type?: unknown } | null)?.type === "string");
}

/** Stores a user's message unless it is there, and returns its id in Hansard. */
async function storeQuestion(hansard: Hansard, id: string, sent: UIMessage, earlier: UIMessage[]): Promise<string> {
  const stored = await find(hansard, id, sent.id);
  if (stored && stored.role !== "user") throw invalid("messages", `${JSON.stringify(sent.id)} is not a user's message`);
  if (stored && wording(stored) === wording(sent)) return sent.id;
  const checked = await safeValidateUIMessages({ messages: [sent] });
  if (!checked.success || sent.parts.some(isToolUIPart)) throw invalid("messages", `${JSON.stringify(sent.id)} is not a valid UIMessage of a user`);
  const place = stored
    ? { id: await editId(sent), parent_id: (await hansard.messages.get(id, sent.id)).parent_id }
    : { id: sent.id, parent_id: await parentAmong(hansard, id, earlier) };
  if (!stored || !(await find(hansard, id, place.id))) await hansard.messages.append(id, { ...place, role: "user", ...fieldsOf(sent) }, { create: true });
  return place.id;
}

/** Passes over what only the browser has, such as a greeting, but keeps a question whose own request failed. */
async function parentAmong(hansard: Hansard, id: string, earlier: UIMessage[]): Promise<string | undefined> {
  const [sent, before] = [earlier.at(-1), earlier.slice(0, -1)];
  if (!sent) return undefined;
  if (sent.role === "user") return storeQuestion(hansard, id, sent, before);
  const stored = await find(hansard, id, sent.id);
  return stored ? (await storeResults(hansard, id, stored, sent)).id : parentAmong(hansard, id, before);
}

function wording({ parts }: UIMessage): string {
  return JSON.stringify(parts.map((part: Record<string, unknown>) => [part.type, part.text, part.url, part.data]));
}

/** `useChat` keeps an edited message's id, and sends it again. An id derived from the edit finds the same sibling each time. */
async function editId(edited: UIMessage): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(edited.id + wording(edited)));
  return hex(new Uint8Array(digest, 0, 16));
}

/** Stores the results and approvals that the browser has for calls that wait for them. */
async function storeResults(hansard: Hansard, id: string, stored: UIMessage, sent: UIMessage): Promise<UIMessage> {
  const replies = new Map(sent.parts.filter(isToolUIPart).map((part) => [part.toolCallId, part]));
  const parts = stored.parts.map((part) => {
    if (!isToolUIPart(part)) return part;
    const reply = replies.get(part.toolCallId);
    if (part.state === "input-available" && reply?.state === "output-available") return { ...part, state: reply.state, output: reply.output };
    if (part.state === "input-available" && reply?.state === "output-error") return { ...part, state: reply.state, errorText: reply.errorText };
    if (part.state !== "approval-requested" || reply?.state !== "approval-responded") return part;
    const { approved, reason } = (reply.approval as Partial<typeof reply.approval> | undefined) ?? {};
    return { ...part, state: reply.state, approval: { ...part.approval, approved: approved === true, reason } };
  }) as UIMessage["parts"];
  if (parts.some((part, i) => part !== stored.parts[i])) await hansard.messages.update(id, stored.id, { parts });
  return { ...stored, parts };
}
