import { Code } from "../content/Code";
import { useAccount } from "../lib/account";
import { server } from "../lib/credential";

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

interface Request {
  path: string;
  method?: string;
  body?: object;
}

/** The key is left to a variable, so that a screenshot never shows it. */
function curl({ path, method, body }: Request, variable: string, user?: string): string {
  return [
    `curl ${method ? `-X ${method} ` : ""}${quote(server + path)}`,
    `-H "Authorization: Bearer $${variable}"`,
    user && `-H ${quote(`Hansard-User: ${encodeURIComponent(user)}`)}`,
    body && `-d ${quote(JSON.stringify(body))}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/** The command that fills an empty page. */
export function Curl({ forTenant, user, ...request }: Request & { forTenant?: boolean; user?: string }) {
  const account = useAccount();
  // The first run exports a user's key as HANSARD_KEY.
  const variable = account.isTenant ? "TENANT_KEY" : "HANSARD_KEY";
  return (
    <>
      <Code language="bash" text={curl(request, variable, account.isTenant && !forTenant ? (user ?? account.user) : undefined)} />
      <small>
        Set <code>{variable}</code> to {account.isTenant ? "a tenant key" : "your key"} first.
      </small>
    </>
  );
}

export const firstMessage = {
  path: "/v1/conversations/hello/messages?create=true",
  body: { role: "user", content: "Remember that I take my tea without milk." },
};
