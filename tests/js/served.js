// The server that the Go suite has started for these tests.
export const { HANSARD_URL: url, HANSARD_KEY: key, HANSARD_TENANT_KEY: tenantKey, HANSARD_PROGRAM: program } = process.env;

/** Calls Hansard's own API as the same user. */
export async function native(path, body) {
  const method = body ? "POST" : "GET";
  const response = await fetch(url + path, { method, body: JSON.stringify(body), headers: { authorization: `Bearer ${key}` } });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.json();
}
