import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { serverURL, setting } from "./support/environment";
import { button, expect, message, test } from "./support/fixtures";
import { png } from "./support/samples";

test("the first run's link signs in, and leaves no key in the history", async ({ page }) => {
  await page.goto(setting("HANSARD_CONSOLE_LINK"));
  await expect(page.getByRole("heading", { name: "No conversations yet" })).toBeVisible();
  await expect(page.getByRole("main").locator("pre:visible")).toContainText(`curl '${serverURL}/v1/conversations/hello`);
  expect(page.url()).toBe(`${serverURL}/#/conversations?user=me`);
  await page.goBack();
  expect(page.url()).toBe("about:blank");
});

test("a tenant signs in, picks a user, outlasts a bad link and signs out of every tab", async ({ page, context, key, api, tolerated }) => {
  tolerated.push(/401/);
  await api.conversations.create({ title: "Tea" });
  await page.goto("/");
  await page.getByLabel("Key or token").fill("wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("unknown");
  await page.getByLabel("Key or token").fill(key);
  await page.keyboard.press("Enter");
  await page.getByRole("table").getByRole("link", { name: "me" }).click();
  await expect(page.getByRole("link", { name: "Tea" })).toBeVisible();
  await page.goto("/#key=wrong&user=me");
  await expect(page.getByText("The link did not sign you in")).toBeVisible();
  await expect(page.getByRole("link", { name: "Tea" })).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("link", { name: "Tea" })).toBeVisible();
  await button(page, "Sign out").click();
  await expect(other.getByLabel("Key or token")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Key or token")).toBeVisible();
});

test("a read-only user can change nothing, and is told when the key ends", async ({ page, open, api, tenant, tolerated }) => {
  await api.messages.append("c", { role: "user", content: "Hello" }, { create: true });
  const issued = await tenant.keys.create({ user: "me", read_only: true });
  await open("conversations/c", issued.key);
  await expect(message(page, "Hello")).toBeVisible();
  await expect(page.getByText("Read-only")).toBeVisible();
  await expect(page.getByRole("button", { name: /Delete|Edit|Rename|Send/ }).or(page.getByRole("link", { name: "Keys" }))).toHaveCount(0);
  tolerated.push(/401/);
  await tenant.keys.revoke(issued.id);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("expired or been revoked");
});

test("odd ids, history and files work behind a path prefix", async ({ page, key, tenant }) => {
  const proxy = createServer((incoming, outgoing) => {
    const path = /^\/tools\/hansard(\/.*)/.exec(incoming.url ?? "")?.[1];
    if (!path) return void outgoing.writeHead(404).end();
    const onward = request(serverURL + path, { method: incoming.method, headers: incoming.headers }, (reply) => {
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      reply.pipe(outgoing);
    });
    outgoing.on("close", () => onward.destroy());
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await new Promise<void>((listening) => proxy.listen(0, "127.0.0.1", listening));
  const odd = "a/b%2F#c?d=é &+";
  await tenant.as(odd).conversations.create({ id: odd, title: "Odd" });
  await tenant.as(odd).messages.append(odd, { id: odd, role: "user", content: "Hello", attachments: [{ name: "dot.png", data: png }] });
  try {
    await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/tools/hansard/#key=${key}`);
    await page.getByRole("link", { name: odd }).click();
    await page.getByRole("link", { name: "Odd" }).click();
    await message(page, "Hello").locator("time").click();
    await page.reload();
    await expect(message(page, "Hello")).toHaveAttribute("aria-current");
    await expect(page.getByAltText("dot.png")).toHaveJSProperty("naturalWidth", 1);
    await page.goBack();
    await page.goBack();
    await expect(page.getByText("Choose a conversation")).toBeVisible();
    await page.goForward();
    await expect(message(page, "Hello")).toBeVisible();
  } finally {
    await page.close();
    proxy.close().closeAllConnections();
  }
});
