// Is compiled and run in a folder of its own, against the packed package.
import { Hansard, HansardError, type Message } from "@hansard-db/client";

declare const process: { env: Record<string, string | undefined> };

const hansard = new Hansard({ url: process.env.HANSARD_URL ?? "", credential: process.env.HANSARD_KEY ?? "" });
const message: Message = await hansard.messages.append("packed", { role: "user", content: "Hello" }, { create: true });
// @ts-expect-error The types know the roles.
const refusal: unknown = await hansard.messages.append("packed", { role: "bot" }).catch((error: unknown) => error);
console.log(message.content, refusal instanceof HansardError && refusal.field);

export function misuses() {
  // @ts-expect-error A read has no precondition.
  void hansard.conversations.get("c", { ifMatch: 1 });
  // @ts-expect-error The types know the parameters.
  void hansard.entries.list("n", { tags: ["a"] });
}
