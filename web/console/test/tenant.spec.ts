import { clientOf } from "./support/environment";
import { button, dialog, expect, test } from "./support/fixtures";

test("a tenant makes and revokes a key, and changes a setting", async ({ page, open, tenant }) => {
  await open("keys");
  await button(page, "New key").click();
  await dialog(page).getByLabel("Name").fill("phone");
  await dialog(page).getByLabel("User").fill("me");
  await button(dialog(page), "Create").click();
  const issued = clientOf(await dialog(page).locator("pre").innerText());
  expect(await issued.me()).toMatchObject({ kind: "user", user: "me" });
  await button(page, "Done").click();
  await button(page.getByRole("row", { name: "phone" }), "Revoke").click();
  await button(dialog(page), "Revoke").click();
  await expect(page.getByRole("row", { name: "phone" })).toBeHidden();

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Keep idle conversations").fill("90d");
  await tenant.settings.update({ titles: false, retention: { events: "7d" }, user_limits: { storage_bytes: 5000 } });
  await button(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();
  const retention = { conversations: 90 * 86_400, events: 7 * 86_400 };
  expect(await tenant.settings.get()).toMatchObject({ titles: false, retention, user_limits: { storage_bytes: 5000 } });
  await expect(page.getByLabel("Keep events")).toHaveValue("7d");

  await tenant.settings.update({ retention: { conversations: "30d" } });
  await page.getByLabel("Give conversations titles").check();
  await button(page, "Save").click();
  await expect(page.getByLabel("Keep idle conversations")).toHaveValue("30d");
  expect((await tenant.settings.get()).titles).toBe(true);
});

test("a tenant sees usage, delivers a dead letter again, and reads the reference", async ({ page, open, tenant, api }) => {
  await tenant.consumers.put("audit", { types: ["message.completed"], max_attempts: 1 });
  await api.messages.append("c", { role: "assistant", content: "Hi", model: "small-1", stats: { input_tokens: 1234 } }, { create: true });
  const { data } = await tenant.consumers.pull("audit", { wait: "5s" });
  await tenant.consumers.nack("audit", [data[0]?.delivery_id ?? ""]);
  await open("usage");
  await expect(page.getByRole("region", { name: "Tokens" })).toContainText("Input 1,234");
  await page.getByRole("link", { name: "Workers" }).click();
  await page.getByRole("link", { name: "audit" }).click();
  await button(page, "Deliver again").click();
  await expect(page.getByText("No dead letters")).toBeVisible();
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByRole("link", { name: "Get the messages for the next prompt" }).click();
  await expect(page.getByRole("region", { name: "Request body" })).toContainText("max_tokens");
});
