import type { Hansard } from "@hansard-db/client";

/**
 * Looks for a message by a speaker, or an entry about them. Without one, `others` is every speaker.
 * Search needs a word that they said, so the conversations are read.
 */
export async function findSpeaker(api: Hansard, name: string): Promise<{ found: boolean; others: string[] }> {
  const found = { found: true, others: [] };
  const others = new Set<string>();
  for await (const { id } of api.conversations.list({ archived: "all", limit: 1000 })) {
    for await (const { author } of api.messages.list(id, { branch: "all", view: "lite", limit: 1000 })) {
      if (author === name) return found;
      if (author) others.add(author);
    }
  }
  for await (const { id } of api.namespaces.list({ limit: 1000 })) {
    if ((await api.entries.list(id, { subject: name, status: "all", limit: 1 })).data.length > 0) return found;
  }
  return { found: false, others: [...others] };
}

/** Names the speakers that there are, those most like `name` first. */
export function noSuchSpeaker(name: string, others: string[]): string {
  const alike = others.filter((other) => other.toLowerCase().includes(name.trim().toLowerCase()));
  const named = [...new Set([...alike, ...others])].slice(0, 8).map((other) => `“${other}”`);
  const hint = named.length > 0 ? `The speakers include ${named.join(", ")}.` : "No message names its author.";
  return `No speaker is named “${name}”, so no message was erased. ${hint}`;
}
