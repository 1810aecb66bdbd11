import { Hansard } from "@hansard-db/client";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`set ${name}; docs/console.md says how`);
  return value;
}

export const serverURL = setting("HANSARD_URL");

export const clientOf = (credential: string) => new Hansard({ url: serverURL, credential });

function findChromium(): string {
  const folders = setting("PATH").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("Chromium is not on the PATH");
  return found;
}

/** The installed Chromium, which can reach nothing but loopback. */
export const launchOptions = {
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
};
