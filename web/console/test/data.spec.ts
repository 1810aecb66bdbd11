import { readFile } from "node:fs/promises";
import { button, dialog, expect, message, test } from "./support/fixtures";

const said = (id: string, parent: string | null, role: string, text: string, children: string[] = []) => ({
  id,
  parent,
  children,
  message: { id, author: { role }, create_time: 1_700_000_000, content: { content_type: "text", parts: [text] } },
});

const mapping = {
  q: said("q", null, "user", "Which tea?", ["a", "b"]),
  a: said("a", "q", "assistant", "🍵🍵 Try a café's oolong."),
  b: said("b", "q", "assistant", "Try sencha."),
};
const chatGPT = JSON.stringify([{ id: "teas", conversation_id: "teas", title: "Teas", create_time: 1_700_000_000, current_node: "b", mapping }]);

test("a dropped export is imported, and a search leads to another branch", async ({ page, open }) => {
  await open("data");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<i>conversations.json"));
    return transfer;
  }, chatGPT);
  await page.getByText("Drop an export here").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("region", { name: "Imports" })).toContainText(/<i>conversations\.json.*done.*3 messages/);

  await page.keyboard.press("/");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Nothing was imported")).toBeVisible();
  await page.keyboard.type("cafe ool");
  await expect(page.locator("mark")).toHaveText([/^café/, /^ool/]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(message(page, "oolong")).toBeFocused();
  await expect(page.getByText("not the active branch")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("cafe ool");
});

test("search opens the hit of what was typed, at its words, and drops what is deleted", async ({ page, open, api }) => {
  const filler = "It goes on.\n\n";
  await api.conversations.create({ id: "c", extract: false });
  await api.messages.appendMany("c", [
    { id: "apple", role: "user", content: "An apple" },
    { role: "assistant", content: `${filler.repeat(100)}A zebra.\n\n${filler.repeat(2000)}A yak.\n\n${filler.repeat(100)}` },
  ]);
  await open("search");
  const shownWord = () => {
    const [range] = (CSS.highlights.get("found") ?? []) as Iterable<Range>;
    const top = range?.getBoundingClientRect().top ?? 0;
    return top > 100 && top < innerHeight - 100 && range?.toString();
  };
  for (const word of ["zebra", "yak"]) {
    await page.getByRole("searchbox").fill("apple");
    await expect(page.locator("mark").first()).toHaveText("apple");
    await page.getByRole("searchbox").fill(word);
    await page.keyboard.press("Enter");
    await expect.poll(() => page.evaluate(shownWord)).toBe(word);
    await page.goBack();
  }
  await page.goto("/#/search?q=apple&in=messages&user=me");
  await expect(page.locator("mark")).toHaveText("apple");
  await api.messages.delete("c", "apple");
  await expect(page.getByText("Nothing matches")).toBeVisible();
});

test("a user exports, erases a speaker, and then everything", async ({ page, open, api, tenant }) => {
  await api.messages.append("c", { role: "user", author: "Alice", content: "Forget this" }, { create: true });
  await open("data", (await tenant.tokens.create({ user: "me" })).token);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Markdown").click()]);
  expect(await readFile(await saved.path(), "utf8")).toContain("Forget this");

  await button(page, "Erase a speaker…").click();
  await dialog(page).getByRole("textbox").fill("alice");
  await button(dialog(page), "Erase").click();
  await expect(dialog(page).getByRole("alert")).toContainText(/No speaker is named “alice”.*“Alice”/);
  await dialog(page).getByRole("textbox").fill("Alice");
  await button(dialog(page), "Erase").click();
  await expect(page.getByText("Erased what Alice said")).toBeVisible();
  expect((await api.messages.list("c")).data).toEqual([]);

  await button(page, "Erase everything…").click();
  await dialog(page).getByRole("textbox").fill("you");
  await button(dialog(page), "Erase").click();
  await expect(dialog(page).getByRole("alert")).toBeVisible();
  expect((await api.conversations.list()).data).toHaveLength(1);
  await dialog(page).getByRole("textbox").fill("me");
  await button(dialog(page), "Erase").click();
  await expect(page.getByRole("alert")).toContainText("erased");
  expect((await api.conversations.list()).data).toEqual([]);
});
