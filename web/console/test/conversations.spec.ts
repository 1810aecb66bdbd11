import { button, dialog, expect, message, test } from "./support/fixtures";
import { longConversation, sampleData } from "./support/samples";

test("a conversation is added to, edited, renamed, pinned and deleted", async ({ page, open, api }) => {
  await api.conversations.create({ id: "c", title: "Old" });
  await open("conversations/c");
  for (const text of ["First", "Second"]) {
    await page.getByLabel("Add a message").fill(text);
    await page.keyboard.press("Enter");
    await expect(message(page, text)).toBeVisible();
  }
  await button(message(page, "First"), "Edit").click();
  await dialog(page).getByLabel("Text").fill("Changed");
  await button(dialog(page), "Save").click();
  await expect(message(page, "Changed")).toContainText("edited");
  await button(message(page, "Second"), "Delete").click();
  await button(dialog(page), "Delete").click();
  await expect(page.getByRole("article")).toHaveCount(1);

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
});

test("a long branch pages both ways, and keeps its place and its branch", async ({ page, open, api }) => {
  await longConversation(api, "c", 700);
  await api.messages.append("c", { role: "user", content: "A short cut", parent_id: "m299" });
  await open("conversations/c?message=m310");
  await expect(message(page, "Message 310.")).toBeInViewport();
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
