// Runs the AI SDK against a conversation, and prints what the SDK makes of it as JSON.
// Usage: node ai-sdk.js validate|resume CONVERSATION_URL KEY
import { DefaultChatTransport, convertToModelMessages, readUIMessageStream, validateUIMessages } from "ai";

const [action, url, key] = process.argv.slice(2);
const headers = { Authorization: `Bearer ${key}` };

async function validate() {
  const page = await (await fetch(`${url}/messages?format=ai-sdk&limit=1000`, { headers })).json();
  const messages = await validateUIMessages({ messages: page.data });
  await convertToModelMessages(messages);
  return messages;
}

async function resume() {
  const transport = new DefaultChatTransport({ prepareReconnectToStreamRequest: () => ({ api: `${url}/stream?format=ai-sdk`, headers }) });
  const stream = await transport.reconnectToStream({ chatId: "unused" });
  let last = null;
  for await (const message of stream ? readUIMessageStream({ stream, terminateOnError: true }) : []) {
    last = message;
  }
  return last;
}

console.log(JSON.stringify(await { validate, resume }[action]()));
