import type { Message } from "@hansard-db/client";
import { Cog, Sparkles, UserRound, Wrench } from "lucide-preact";

type Speaker = Pick<Message, "role" | "author">;

const icons = { user: UserRound, assistant: Sparkles, tool: Wrench, system: Cog, developer: Cog };

export function speakerOf({ role, author }: Speaker): string {
  return author ?? role.charAt(0).toUpperCase() + role.slice(1);
}

/** Each person in a group keeps one colour. */
export function Avatar({ role, author }: Speaker) {
  const Icon = icons[role];
  const letters = Array.from(role === "user" ? (author ?? "") : "");
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <span class={`avatar ${letters.length > 0 ? "person" : role}`} style={{ "--hue": String(hue) }} aria-hidden>
      {letters[0]?.toUpperCase() ?? <Icon size={15} />}
    </span>
  );
}
