import { chromium, type Page } from "@playwright/test";
import { launchOptions, serverURL, setting } from "../test/support/environment";

/** Opens a view of the user `me`. */
export async function withView(view: string, work: (page: Page) => Promise<void>) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: "en-GB", timezoneId: "UTC" });
    await page.goto(`${serverURL}/#key=${setting("HANSARD_TENANT_KEY")}&user=me`);
    await page.waitForURL(/conversations/);
    await page.goto(`${serverURL}/#/${view}?user=me`);
    await work(page);
  } finally {
    await browser.close();
  }
}
