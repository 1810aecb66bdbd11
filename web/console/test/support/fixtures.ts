import type { Hansard } from "@hansard-db/client";
import { test as base, expect, type Page } from "@playwright/test";
import { randomUUID } from "node:crypto";
import { clientOf, setting } from "./environment";

interface Fixtures {
  /** The key of a tenant that no other test uses. */
  key: string;
  tenant: Hansard;
  /** Acts for that tenant's user `me`. */
  api: Hansard;
  /** Signs in by a link, with the tenant's key unless another is given, and goes to a view. */
  open: (view: string, credential?: string) => Promise<void>;
  /** The console errors that a test brings about on purpose. Any other fails it. */
  tolerated: RegExp[];
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  key: async ({}, use) => use((await clientOf(setting("HANSARD_OPERATOR_KEY")).tenants.create({ id: randomUUID() })).key ?? ""),
  tenant: ({ key }, use) => use(clientOf(key)),
  api: ({ tenant }, use) => use(tenant.as("me")),
  open: ({ page, key }, use) =>
    use(async (view, credential = key) => {
      await page.goto(`/#key=${credential}&user=me`);
      await expect(page).toHaveURL(/#\/conversations/);
      await page.goto(`/#/${view}${view.includes("?") ? "&" : "?"}user=me`);
    }),
  tolerated: [
    async ({ page }, use) => {
      const tolerated: RegExp[] = [];
      const errors: string[] = [];
      // Chromium reports a violation of the Content-Security-Policy as a console error.
      page.on("console", (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`));
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && errors.push(`requested ${request.url()}`));
      await use(tolerated);
      expect(errors.filter((error) => !tolerated.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (within: Pick<Page, "getByRole">, name: string) => within.getByRole("button", { name, exact: true });
export const message = (page: Page, text: string | RegExp) => page.getByRole("article").filter({ hasText: text });
export const dialog = (page: Page) => page.getByRole("dialog");
export { expect };
