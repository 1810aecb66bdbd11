import { AxeBuilder } from "@axe-core/playwright";
import { button, expect, test } from "./support/fixtures";
import { sampleData } from "./support/samples";

const views = {
  "conversations/slow-query": "sequential scan",
  "memory/default/entries/database": "Version 2",
  "memory/work/tasks": "Waits for",
  "memory/work.releases/briefing": "Write the changelog",
  data: "Erase a speaker",
  usage: "small-1",
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
] as const) {
  test(`views have labels and contrast, and fit, in the ${colorScheme} theme at ${width} pixels`, async ({ page, open, api }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await sampleData(api);
    await open("search");
    for (const [view, text] of Object.entries(views)) {
      await page.goto(`/#/${view}?user=me`);
      await expect(page.getByText(text).last()).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
      expect(violations.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0]?.html ?? ""}`)).toEqual([]);
      expect(
        await page.evaluate(() => [...document.querySelectorAll("html, .body, .virtual")].some((box) => box.scrollWidth > box.clientWidth)),
      ).toBe(false);
    }
    if (width < 600) await button(page, "Menu").click();
    await expect(page.getByRole("link", { name: "Memory" })).toBeVisible();
  });
}
