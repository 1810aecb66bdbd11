import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Answer } from "@hansard-db/client/ai-sdk";
import { convertToModelMessages, createUIMessageStream, streamText } from "ai";

const { MODEL_URL, MODEL_NAME, MODEL_KEY } = process.env;

function ask(baseURL: string, name: string): Answer {
  const model = createOpenAICompatible({ name: "model", baseURL, apiKey: MODEL_KEY, includeUsage: true })(name);
  return async ({ context, signal, annotate }) => {
    const prompt = await context({ max_tokens: 4000, system: "You are a helpful assistant." });
    return streamText({
      model,
      messages: await convertToModelMessages(prompt),
      allowSystemInMessages: true,
      abortSignal: signal,
      onFinish: ({ totalUsage }) => annotate({ model: name, stats: { input_tokens: totalUsage.inputTokens, output_tokens: totalUsage.outputTokens } }),
    }).toUIMessageStream();
  };
}

const echo: Answer = async ({ history }) => {
  const said = (await history()).at(-1)?.parts.map((part) => (part.type === "text" ? part.text : ""));
  return createUIMessageStream({
    execute({ writer }) {
      writer.write({ type: "text-start", id: "echo" });
      writer.write({ type: "text-delta", id: "echo", delta: `No model is configured; set MODEL_URL and MODEL_NAME. You said: ${said?.join("") ?? ""}` });
      writer.write({ type: "text-end", id: "echo" });
    },
  });
};

export const answer = MODEL_URL && MODEL_NAME ? ask(MODEL_URL, MODEL_NAME) : echo;
