import type { Attachment, Message } from "@hansard-db/client";

/** A piece of a message, whichever vendor's shape it came in. */
export type Block =
  | { kind: "text" | "reasoning"; text: string }
  | { kind: "call" | "result"; id: string; name: string; value: unknown; failed?: boolean }
  | { kind: "attachment"; file: Attachment }
  | { kind: "remote"; address: string; name: string; image: boolean }
  | { kind: "missing"; name: string }
  | { kind: "other"; name: string; value: unknown };

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown) => (value && typeof value === "object" ? (value as Fields) : {});
const listOf = (value: unknown) => (Array.isArray(value) ? (value as unknown[]) : []);
const firstText = (...values: unknown[]) => values.find((value): value is string => typeof value === "string" && value !== "") ?? "";

function readPart(part: unknown, files: Attachment[]): Block[] {
  if (typeof part === "string") return [{ kind: "text", text: part }];
  const fields = fieldsOf(part);
  const type = firstText(fields.type);
  if (/^((input_|output_)?text|refusal)$/.test(type)) return [{ kind: "text", text: firstText(fields.text, fields.refusal) }];
  if (/^(reasoning|(redacted_)?thinking)$/.test(type)) return [{ kind: "reasoning", text: reasoningOf(fields) }];
  if (/^(image_url|input_(audio|image|file)|image|document|file|source-url)$/.test(type)) return [readFile(type, fields, files)];
  if (type.startsWith("missing_")) return [{ kind: "missing", name: firstText(fields.name, fields.filename, type.slice("missing_".length)) }];
  if (/tool_use$|^function_call$/.test(type)) {
    return [{ kind: "call", id: firstText(fields.call_id, fields.id), name: firstText(fields.name), value: fields.input ?? fields.arguments }];
  }
  if (/tool_result$|^function_call_output$/.test(type)) {
    const id = firstText(fields.tool_use_id, fields.call_id);
    return [
      { kind: "result", id, name: firstText(fields.name), value: textIfPlain(fields.content ?? fields.output), failed: fields.is_error === true },
    ];
  }
  if (/^(dynamic-tool$|tool-)/.test(type)) return readTool(type, fields);
  return type === "step-start" ? [] : [{ kind: "other", name: type || "part", value: part }];
}

function reasoningOf(fields: Fields): string {
  const summary = [...listOf(fields.summary), ...listOf(fields.content)].map((piece) => firstText(fieldsOf(piece).text)).join("\n\n");
  return firstText(fields.text, fields.thinking, summary, "The provider did not disclose it.");
}

function textIfPlain(value: unknown): unknown {
  const pieces = listOf(value).map(fieldsOf);
  return pieces.length > 0 && pieces.every(({ type }) => type === "text") ? pieces.map(({ text }) => firstText(text)).join("\n") : value;
}

function readFile(type: string, fields: Fields, files: Attachment[]): Block {
  const all = { ...fields, ...fieldsOf(fields[type]), ...fieldsOf(fields.source) };
  const address = firstText(all.url, all.data, all.file_data, all.image_url, all.image, all.file_url);
  if (all.type === "text") return { kind: "text", text: address };
  const file = files.find(({ id }) => address.endsWith(`attachment:${id}`) || all.file_id === id);
  if (file) return { kind: "attachment", file };
  const image = type.includes("image") || firstText(all.mediaType, all.media_type).startsWith("image/");
  return { kind: "remote", address, name: firstText(all.filename, all.title), image };
}

/** The AI SDK's UI messages hold a call and its result in one part, and its model messages in two. */
function readTool(type: string, fields: Fields): Block[] {
  const tool = { id: firstText(fields.toolCallId), name: firstText(fields.toolName, type.slice("tool-".length)) };
  if (type === "tool-result" && !fields.state) return [{ kind: "result", ...tool, value: fieldsOf(fields.output).value ?? fields.output }];
  const call: Block = { kind: "call", ...tool, value: fields.input };
  if (fields.state === "output-error") return [call, { kind: "result", ...tool, value: fields.errorText, failed: true }];
  if (fields.state === "output-denied") return [call, { kind: "result", ...tool, value: "The call was not approved.", failed: true }];
  return fields.output === undefined ? [call] : [call, { kind: "result", ...tool, value: fields.output }];
}

function readCall(call: unknown): Block & { kind: "call" | "result" } {
  const fields = { ...fieldsOf(call), ...fieldsOf(fieldsOf(call).function) };
  return { kind: "call", id: firstText(fields.id), name: firstText(fields.name), value: fields.arguments };
}

type Readable = Partial<Pick<Message, "parts" | "attachments" | "tool_call_id" | "tool_name" | "extra">> & {
  role?: unknown;
  content?: unknown;
  tool_calls?: unknown;
};

/** Reads a stored message, or one in a vendor's shape. A call or a file that is both a part and a field comes once. */
export function blocksOf(message: Readable): Block[] {
  const files = message.attachments ?? [];
  const parts = message.parts?.length ? message.parts : [message.content ?? ""].flat();
  let blocks = parts.flatMap((part) => readPart(part, files));
  if (message.role === "tool" && !blocks.some(({ kind }) => kind === "result")) {
    const value = blocks.flatMap((block) => (block.kind === "text" ? block.text : [])).join("\n");
    blocks = [
      { kind: "result", id: message.tool_call_id ?? "", name: message.tool_name ?? "", value },
      ...blocks.filter(({ kind }) => kind !== "text"),
    ];
  }
  const calls = listOf(message.tool_calls).map(readCall);
  const firstResult = blocks.findIndex(({ kind }) => kind === "result");
  const split = firstResult < 0 ? blocks.length : firstResult;
  const all: Block[] = [
    { kind: "reasoning", text: firstText(message.extra?.reasoning_content, message.extra?.reasoning) },
    ...blocks.slice(0, split),
    { kind: "text", text: firstText(message.extra?.refusal) },
    ...calls.filter(({ id, name }) => !blocks.some((block) => block.kind === "call" && block.id === id && block.name === name)),
    ...blocks.slice(split),
    ...files
      .filter((file) => !blocks.some((block) => block.kind === "attachment" && block.file === file))
      .map((file) => ({ kind: "attachment" as const, file })),
  ];
  return all.filter((block) => !("text" in block) || block.text !== "");
}
