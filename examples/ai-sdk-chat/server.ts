// Serves the routes without a framework.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { load, resume, send, stop, switchBranch, type Handler } from "./routes.js";

const routes: [RegExp, Handler][] = [
  [/^POST \/api\/chat$/, send],
  [/^GET \/api\/chat\/([^/]+)$/, load],
  [/^GET \/api\/chat\/([^/]+)\/stream$/, resume],
  [/^POST \/api\/chat\/([^/]+)\/stop$/, stop],
  [/^POST \/api\/chat\/([^/]+)\/branch$/, switchBranch],
];

async function dispatch(request: Request): Promise<Response> {
  for (const [pattern, handler] of routes) {
    const match = pattern.exec(`${request.method} ${new URL(request.url).pathname}`);
    if (match) return handler(request, { params: Promise.resolve({ id: decodeURIComponent(match[1] ?? "") }) });
  }
  return new Response("There is no such route.", { status: 404 });
}

async function serve(incoming: IncomingMessage, outgoing: ServerResponse) {
  const left = new AbortController();
  outgoing.on("close", () => left.abort());
  try {
    const { method, url = "/" } = incoming;
    const body = method === "POST" ? await text(incoming) : null;
    const response = await dispatch(new Request(new URL(url, "http://localhost"), { method, body, signal: left.signal }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(response.body ?? [], outgoing);
  } catch (error) {
    if (!left.signal.aborted) console.error(error);
    if (!outgoing.headersSent) outgoing.writeHead(500).end();
  }
}

const server = createServer((incoming, outgoing) => void serve(incoming, outgoing));
server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
