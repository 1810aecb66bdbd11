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
  await page.keyboard.type("cafe ool");
  await expect(page.locator("mark")).toHaveText([/^café/, /^ool/]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(message(page, "oolong")).toBeFocused();
  await expect(page.getByText("not the active branch")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("cafe ool");
});

test("a user exports, and then erases everything", async ({ page, open, api, tenant }) => {
  await api.messages.append("c", { role: "user", content: "Forget this" }, { create: true });
  await open("data", (await tenant.tokens.create({ user: "me" })).token);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Markdown").click()]);
  expect(await readFile(await saved.path(), "utf8")).toContain("Forget this");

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
