import { once } from "node:events";
import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { url } from "./server.js";

/** `lose` and `truncate` let the server commit first. A function answers in the server's place. */
export type Fault = "pass" | "lose" | "truncate" | ((reply: ServerResponse) => void);

export function refuse(status: number, code: string, retryAfter = "0"): Fault {
  return (reply) => reply.writeHead(status, { "Retry-After": retryAfter }).end(JSON.stringify({ error: { code, message: "scripted" } }));
}

/** Stands before the server until the test ends, and meets each request with the next of `faults`. */
export async function startProxy(t: TestContext, ...faults: Fault[]) {
  const seen: IncomingMessage[] = [];
  const server = createServer((incoming, reply) => {
    seen.push(incoming);
    const fault = faults.shift() ?? "pass";
    if (typeof fault === "function") {
      incoming.resume().on("end", () => fault(reply));
      return;
    }
    const upstream = request(url + (incoming.url ?? ""), { method: incoming.method, headers: incoming.headers, agent: false }, (answer) => {
      answer.on("error", () => reply.destroy());
      if (fault === "lose") return void reply.destroy();
      reply.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      if (fault === "truncate") reply.write("{", () => reply.destroy());
      else answer.pipe(reply);
    });
    incoming.pipe(upstream).on("error", () => reply.destroy());
    reply.on("close", () => upstream.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => server.closeAllConnections();
  t.after(() => {
    server.close();
    cut();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen, faults, cut };
}
