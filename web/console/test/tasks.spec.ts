import { button, dialog, expect, test } from "./support/fixtures";
import { sampleData } from "./support/samples";

test.beforeEach(({ api }) => sampleData(api));

test("the list shows what blocks what, and follows an agent's work", async ({ page, open, api }) => {
  await open("memory/work.releases/tasks");
  const tag = page.getByRole("link", { name: "Tag the release" });
  await expect(tag).toContainText(/waiting.*Waits for changelog, restore/);
  await expect(page.getByRole("link", { name: "Restore last night" })).toContainText(/in progress.*Blocks tag.*builder/);
  await page.getByLabel("Status").selectOption("blocked");
  await expect(page.locator(".record")).toHaveText([/Tag the release/]);
  await api.tasks.close("work.releases", "restore", { actor: "builder" });
  await expect(tag).not.toContainText("restore");

  await tag.click();
  await page.getByRole("region", { name: "Depends on" }).getByRole("link", { name: "Write the changelog" }).click();
  await button(page, "Close the task").click();
  await dialog(page).getByLabel("Reason").fill("Written");
  await button(dialog(page), "Close the task").click();
  await expect(page.getByRole("region", { name: "Comments" })).toContainText("Written");
  await page.getByRole("link", { name: "Tasks" }).click();
  await page.getByLabel("Status").selectOption("ready");
  await expect(page.locator(".record")).toHaveText([/Tag the release/]);
});

test("a task is made, and an edit keeps what it does not change", async ({ page, open, api, tolerated }) => {
  tolerated.push(/412/);
  const title = "<img src=x onerror=alert(1)>";
  await open("memory/work.releases/tasks");
  await button(page, "New task").click();
  await dialog(page).getByLabel("Title").fill(title);
  await dialog(page).getByLabel("Depends on").fill("tag\n");
  await button(dialog(page), "Create").click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
  await page.getByRole("link", { name: "Tag the release" }).click();
  await page.getByRole("link", { name: "Restore last night" }).click();

  await button(page, "Edit").click();
  await dialog(page).getByLabel("Labels").fill("ops");
  await api.tasks.update("work.releases", "restore", { priority: 0 });
  await button(dialog(page), "Save").click();
  await expect(dialog(page).getByRole("alert")).toContainText("changed meanwhile");
  await button(dialog(page), "Save").click();
  await expect(dialog(page)).toBeHidden();
  const saved = { labels: ["ops"], priority: 0, type: "chore", status: "in_progress", assignee: "builder" };
  expect(await api.tasks.get("work.releases", "restore")).toMatchObject(saved);
});

test("the briefing is the chosen agent's, within the budget", async ({ page, open }) => {
  await open("memory/work.releases/briefing");
  const briefing = page.getByRole("region", { name: "What the agent gets" });
  await expect(briefing).toContainText("No deploys");
  await expect(briefing).not.toContainText("Your task");
  await page.getByLabel("The agent to brief").fill("builder");
  await expect(briefing).toContainText(/Your task.*the files are next/s);
  await page.getByRole("slider").press("Home");
  await expect(briefing).not.toContainText("No deploys");
});
