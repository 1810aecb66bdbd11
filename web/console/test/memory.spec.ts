import { button, dialog, expect, message, test } from "./support/fixtures";
import { sampleData } from "./support/samples";

test.beforeEach(({ api }) => sampleData(api));

test("an entry shows its diff and its source, and is reverted, even once deleted", async ({ page, open, api, tolerated }) => {
  await open("memory");
  await page.getByRole("link", { name: "one small server" }).click();
  const version = (number: number) => page.getByRole("group", { name: `Version ${number}` });
  await expect(version(2).locator(".diff").locator("del, ins")).toHaveText(["14", "15"]);
  await button(version(1), "Revert to this").click();
  await expect(version(3)).toContainText("revert");
  expect((await api.entries.get("default", "database")).content).toContain("14");

  await button(page, "Delete").click();
  await button(dialog(page), "Delete").click();
  await expect(version(4)).toContainText("delete");
  await button(version(2), "Revert to this").click();
  await expect(version(5)).toContainText("revert");
  await page.getByRole("region", { name: "Where it came from" }).getByRole("link").click();
  await expect(message(page, "order history")).toHaveAttribute("aria-current");

  tolerated.push(/404/);
  await page.goBack();
  await expect(page.getByRole("region", { name: "Where it came from" })).toContainText("order history");
  await api.conversations.delete("slow-query", { keep_entries: true });
  await expect(page.getByText("order history")).toHaveCount(0);
});

test("the tree, the daily log and the decisions are shown, and settings save only what was edited", async ({ page, open, api }) => {
  await open("memory/work");
  await expect(page.getByRole("link", { name: "No deploys" })).toContainText(/Expires in 3d.*100%/);
  await page.getByRole("link", { name: "default" }).click();
  await page.getByRole("link", { name: "Daily log" }).click();
  await expect(page.getByText("Added an index")).toBeVisible();
  await page.getByRole("link", { name: "Decisions" }).click();
  await expect(page.getByRole("table")).toContainText("short answers");
  await button(page, "Revert").first().click();
  await expect(page.getByRole("table")).toContainText("Reverted");

  await page.getByRole("navigation", { name: "Namespace" }).getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Half-life").fill("2d");
  await api.namespaces.update("default", { max_entries: 77 });
  await button(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await api.namespaces.get("default")).toMatchObject({ half_life: 2 * 86_400, max_entries: 77 });
});
