import { button, dialog, expect, message, test } from "./support/fixtures";
import { longConversation, sampleData } from "./support/samples";

test("a conversation is added to, edited, renamed, pinned and deleted", async ({ page, open, api, tolerated }) => {
  tolerated.push(/412/);
  await api.conversations.create({ id: "c", title: "Old" });
  await open("conversations/c");
  for (const text of ["First", "Second"]) {
    await page.getByLabel("Add a message").fill(text);
    await page.keyboard.press("Enter");
    await expect(message(page, text)).toBeVisible();
  }
  await button(message(page, "First"), "Edit").click();
  await dialog(page).getByLabel("Text").fill("Changed");
  await api.messages.update("c", (await api.messages.list("c")).data[0]?.id ?? "", { content: "Theirs" });
  await button(dialog(page), "Save").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Theirs");
  await button(dialog(page), "Save").click();
  await expect(message(page, "Changed")).toContainText("edited");
  await button(message(page, "Second"), "Delete").click();
  await button(dialog(page), "Delete").click();
  await expect(page.getByRole("article")).toHaveCount(1);

  await page.getByLabel("Filter by title").fill("ol");
  await page.getByRole("link", { name: "Old" }).press("Enter");
  await expect(page).toHaveURL(/title=ol/);
  await expect(page.locator(".split > .view")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(button(page, "Rename")).toBeFocused();
  await page.getByLabel("Filter by title").clear();
  await button(page, "Rename").click();
  await expect(dialog(page).getByLabel("Title")).toBeFocused();
  await dialog(page).getByLabel("Title").fill("New");
  await page.keyboard.press("Enter");
  await expect(dialog(page)).toBeHidden();
  await expect(button(page, "Rename")).toBeFocused();
  await button(page, "Pin").click();
  await expect(page.getByRole("group", { name: "Pinned" })).toContainText("New");
  await button(page, "Delete the conversation").click();
  await button(dialog(page), "Delete").click();
  await expect(page.getByRole("heading", { name: "No conversations yet" })).toBeVisible();
});

test("a draft outlasts other tabs and a server that is gone", async ({ page, open, api, tolerated }) => {
  tolerated.push(/ERR_CONNECTION_REFUSED/);
  await api.messages.append("c", { role: "user", content: "Hello" }, { create: true });
  // A feed that ends at once is soon asked for again.
  await page.route("**/v1/events*", (route) => route.fulfill({ contentType: "text/event-stream", body: "\n" }));
  await open("conversations/c");
  const box = page.getByLabel("Add a message");
  await box.fill("Keep me");
  await page.getByRole("link", { name: "Learned" }).click();
  await page.getByRole("link", { name: "Transcript" }).click();
  await expect(box).toHaveValue("Keep me");

  await page.route("**/v1/**", (route) => route.abort("connectionrefused"));
  await expect(page.getByRole("alert")).toContainText("may be out of date");
  let failedReloads = 0;
  page.on("requestfailed", (request) => request.url().endsWith("/conversations/c") && failedReloads++);
  await box.press("Enter");
  await expect(page.locator(".toast")).toHaveText("The server cannot be reached. Check that it is running.");
  await expect.poll(() => failedReloads).toBeGreaterThanOrEqual(2);
  await expect(message(page, "Hello")).toBeVisible();
  await expect(box).toHaveValue("Keep me");
  await page.unrouteAll();
  await box.press("Enter");
  await expect(message(page, "Keep me")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("switching branches changes nothing until one is made active", async ({ page, open, api }) => {
  await sampleData(api);
  await open("conversations/slow-query");
  await button(page, "Previous branch").click();
  await expect(message(page, "missing index")).toContainText("1 / 2");
  await expect(message(page, "sequential scan")).toHaveCount(0);
  expect((await api.conversations.get("slow-query")).leaf_id).not.toBe("guess");
  await button(page, "Make it active").click();
  await expect(page.getByText("not the active branch")).toBeHidden();
  expect((await api.conversations.get("slow-query")).leaf_id).toBe("guess");
});

test("an answer streams in, and goes on after a reload", async ({ page, open, api }) => {
  await longConversation(api, "c", 20);
  await open("conversations/c");
  await expect(message(page, "Message 19.")).toBeInViewport();
  await api.streams.start("c", { id: "a" });
  await api.streams.write("c", "a", { index: 0, text: "Once **upon**" });
  await expect(message(page, "Once upon")).toContainText("streaming");
  await page.reload();
  await expect(message(page, "Once upon")).toBeInViewport();
  await api.streams.write("c", "a", { index: 1, text: ` a time${"\n\nAnd then".repeat(40)}\n\nThe end` });
  await expect(page.getByRole("article").getByText("The end")).toBeInViewport();
  await api.streams.finish("c", "a");
  await expect(message(page, "Once upon a time")).toHaveAttribute("aria-busy", "false");

  const many = ["s1", "s2", "s3", "s4", "s5", "s6"];
  for (const id of many) await api.streams.start("c", { id });
  await expect(message(page, "streaming")).toHaveCount(many.length);
  for (const id of many) await api.streams.write("c", id, { index: 0, text: "Meanwhile" });
  await expect(message(page, "Meanwhile")).toHaveCount(many.length);
  await button(page, "Pin").click();
  await expect(button(page, "Unpin")).toBeVisible();
});

test("a long branch pages both ways, and keeps its place and its branch", async ({ page, open, api, tolerated }) => {
  tolerated.push(/404/);
  await longConversation(api, "c", 700);
  await api.messages.append("c", { role: "user", content: "A short cut", parent_id: "m299" });
  await open("conversations/c?message=m310");
  await expect(message(page, "Message 310.")).toBeInViewport();
  await expect(page.getByText("not the active branch")).toBeVisible();
  await api.messages.delete("c", "m310");
  await expect(message(page, "Message 310.")).toHaveCount(0);
  for (const gone of [312, 313]) await api.messages.delete("c", `m${gone}`);
  await expect(message(page, "Message 313.")).toHaveCount(0);
  await expect(message(page, "Message 314.")).toBeInViewport();
  const list = page.getByRole("region", { name: "Messages" });
  const scrollTo = (top: number, text: RegExp) =>
    expect
      .poll(
        async () => {
          await list.evaluate((element, top) => element.scrollBy({ top }), top);
          return message(page, text).count();
        },
        { intervals: [50] },
      )
      .toBeGreaterThan(0);
  await scrollTo(-3000, /Message (\d|\d\d)\./);
  await scrollTo(3000, /Message 699\./);
  expect(await page.getByRole("article").count()).toBeLessThan(30);
  await expect(page.getByText("not the active branch")).toBeVisible();
  await button(page, "Go to the start").click();
  await expect(message(page, "Message 0.")).toBeInViewport();
  await button(page, "Go to the latest").click();
  await expect(message(page, "A short cut")).toBeInViewport();

  await button(page, "Previous branch").click();
  await expect(page.getByText("not the active branch")).toBeVisible();
  await page.getByLabel("Add a message").fill("The long way");
  await page.keyboard.press("Enter");
  await expect(message(page, "The long way")).toBeInViewport();
  expect((await api.messages.list("c", { limit: 1 })).data[0]?.parent_id).toBe("m699");
  await page.goto("/#/conversations/c?message=m350&user=me");
  await expect(message(page, "Message 350.")).toBeInViewport();
  await expect(page.getByText("not the active branch")).toBeHidden();
});

test("the context follows the budget, and says why", async ({ page, open, api }) => {
  await longConversation(api, "c", 40);
  await api.entries.put("default", "drink", { content: "Takes tea without milk", pinned: true });
  await open("conversations/c/context");
  const prompt = page.getByRole("region", { name: "What the model gets" });
  await expect(prompt).toContainText("Takes tea without milk");
  await expect(page.getByRole("group", { name: "Standing memory" }).getByRole("link")).toHaveText("Takes tea without milk");
  await expect(page.getByRole("group", { name: "Recent turns" })).toContainText("40 messages");
  await page.getByRole("slider").fill("6");
  await expect(page).toHaveURL(/tokens=500/);
  await expect(page.getByRole("group", { name: "Summary" })).toContainText("older turns");
});
