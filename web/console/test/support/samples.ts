import type { Hansard, MessageDraft } from "@hansard-db/client";

/** A picture of one pixel. */
export const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** A second of silence. */
export function wav(): string {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const numbers = { 4: 8036, 16: 16, 20: 0x10001, 24: 8000, 28: 8000, 32: 0x80001, 40: 8000 };
  for (const [offset, value] of Object.entries(numbers)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.alloc(8000, 128)]).toString("base64");
}

/** Stores messages with the ids m0, m1 and so on, of differing heights. */
export async function longConversation(api: Hansard, id: string, length: number) {
  await api.conversations.create({ id, title: "A long one", extract: false });
  const answers = [
    "",
    "\n\n- One point\n- And **another**",
    "\n\n```go\nfunc main() {\n\tprintln(1)\n}\n```",
    ` ${"It goes on for a while. ".repeat(20)}`,
  ];
  const draft = (n: number): MessageDraft => ({
    id: `m${n}`,
    role: n % 2 ? "assistant" : "user",
    content: `Message ${n}.${n % 2 ? (answers[(n >> 1) % answers.length] ?? "") : ""}`,
  });
  for (let from = 0; from < length; from += 1000) {
    await api.messages.appendMany(
      id,
      Array.from({ length: Math.min(1000, length - from) }, (_, index) => draft(from + index)),
    );
  }
}

const ago = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString();

const answer = `Most of the time goes to a **sequential scan** of \`orders\`: the index is on \`created_at\` alone, and the query filters by customer first.

\`\`\`sql
CREATE INDEX CONCURRENTLY orders_by_customer
    ON orders (customer_id, created_at DESC);
\`\`\`

| Plan | Rows read | Time |
|---|--:|--:|
| Now | 2,140,000 | 1,840 ms |
| With the index | 20 | 2 ms |`;

const others = [
  ["Release checklist", "What is left before we tag the release?", "The changelog, and a restore from last night's backup."],
  ["A week in Portugal", "Plan a week in Portugal by train. I don't eat meat.", "Start with three days in Lisbon, then take the train north."],
  ["Retry with backoff in Go", "How should a client retry after a 429?", "Wait as long as Retry-After says, and add some jitter."],
  ["Sourdough that will not rise", "My loaf comes out flat. Why?", "The starter is probably too cold. Keep it near 25 °C."],
  ["Tea", "Remember that I take my tea without milk.", "Noted: no milk."],
  ["Notes on the design review", "Summarise the review in three points.", "Keep one writer, page by cursor, and measure first."],
  ["Tomatoes on a balcony", "Which tomatoes grow well in pots?", "Bush varieties, in at least twenty litres of soil."],
] as const;

/** A little of everything that the console shows. */
export async function sampleData(api: Hansard) {
  const model = { model: "small-1", stats: { input_tokens: 640, output_tokens: 180 } };
  for (const [index, [title, question, reply]] of [...others.entries()].reverse()) {
    const created_at = ago(2 + index * index * 7);
    const { id } = await api.conversations.create({ id: `sample-${index}`, title, pinned: index === 0 });
    await api.messages.appendMany(id, [
      { role: "user", content: question, created_at },
      { role: "assistant", content: reply, created_at, ...model },
    ]);
  }
  await api.conversations.create({ id: "slow-query", title: "Why is this query slow?" });
  const call = { id: "call_1", name: "explain_query", arguments: { table: "orders", analyze: true } };
  await api.messages.appendMany("slow-query", [
    { id: "question", role: "user", content: "The order history page takes two seconds to load. I use PostgreSQL 15. Can you find out why?" },
    { id: "guess", role: "assistant", content: "It may be a missing index.", ...model },
    {
      id: "call",
      parent_id: "question",
      role: "assistant",
      parts: [{ type: "reasoning", text: "Read the plan before guessing." }],
      tool_calls: [call],
      ...model,
    },
    { role: "tool", tool_call_id: call.id, tool_name: call.name, content: '{"node": "Seq Scan", "rows": 2140000, "ms": 1840}' },
    { role: "assistant", content: answer, ...model },
  ]);
  const sources = [{ conversation_id: "slow-query", message_id: "question" }];
  await api.entries.put("default", "database", { kind: "fact", content: "Runs PostgreSQL 14 on one small server", sources });
  await api.entries.update("default", "database", { content: "Runs PostgreSQL 15 on one small server", pinned: true, reason: "upgraded" });
  await api.entries.put("work.releases", "freeze", { content: "No deploys until the backup is tested", ttl: "3d" });
  await api.curation.propose("default", { content: "I prefer short answers with code" });
  await api.curation.addNote("default", { content: "Added an index to `orders`.", tags: ["database"] });
  await api.tasks.create("work.releases", { id: "restore", title: "Restore last night's backup", priority: 1, type: "chore" });
  await api.tasks.create("work.releases", { id: "changelog", title: "Write the changelog", description: "Mention the **new index**." });
  await api.tasks.create("work.releases", { id: "tag", title: "Tag the release", depends_on: ["restore", "changelog"] });
  await api.tasks.claim("work.releases", "restore", { actor: "builder" });
  await api.tasks.comment("work.releases", "restore", { text: "The rows are back; the files are next.", actor: "builder" });
}
