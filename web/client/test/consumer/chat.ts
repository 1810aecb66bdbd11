// Is compiled and run once the AI SDK has been added to that folder.
import { Hansard } from "@hansard-db/client";
import { ChatStore } from "@hansard-db/client/ai-sdk";
import type { UIMessage } from "ai";

declare const process: { env: Record<string, string | undefined> };

const store = new ChatStore(new Hansard({ url: process.env.HANSARD_URL ?? "", credential: process.env.HANSARD_KEY ?? "" }));
const messages: UIMessage[] = (await store.load("packed")).messages;
console.log(JSON.stringify(messages[0]?.parts));
