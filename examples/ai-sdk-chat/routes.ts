// Each handler has the signature of a Next.js route handler.
import { Hansard, HansardError } from "@hansard-db/client";
import { ChatStore } from "@hansard-db/client/ai-sdk";
import { answer } from "./answer.js";

export type Handler = (request: Request, context: { params: Promise<{ id?: string }> }) => Promise<Response>;

const { HANSARD_URL = "http://127.0.0.1:8420", HANSARD_KEY } = process.env;
if (!HANSARD_KEY) throw new Error('HANSARD_KEY is not set; paste the export line that "hansard serve" printed');

// Every caller is this key's user. With sign-in, use a tenant key and `new ChatStore(hansard.as(userId))` for each request.
const hansard = new Hansard({ url: HANSARD_URL, credential: HANSARD_KEY });
const chats = new ChatStore(hansard);

function route(handle: (request: Request, id: string) => Promise<Response>): Handler {
  return async (request, { params }) => {
    try {
      return await handle(request, (await params).id ?? "");
    } catch (error) {
      if (error instanceof SyntaxError) return new Response("The body is not JSON.", { status: 400 });
      if (error instanceof HansardError) return new Response(error.message, { status: error.status || 502 });
      throw error;
    }
  };
}

/** POST /api/chat */
export const send = route(async (request) => chats.respond(await request.json(), answer));

/** GET /api/chat/[id] */
export const load = route(async (_, id) => Response.json(await chats.load(id)));

/** GET /api/chat/[id]/stream */
export const resume = route(({ signal }, id) => chats.resume(id, { signal }));

/** POST /api/chat/[id]/stop */
export const stop = route(async (_, id) => {
  await chats.stop(id);
  return new Response(null, { status: 204 });
});

/** POST /api/chat/[id]/branch?message=ID */
export const switchBranch = route(async ({ url }, id) => Response.json(await chats.switchBranch(id, new URL(url).searchParams.get("message") ?? "")));
