// Fills a new server with the sample data, and takes the README's picture.
import { fileURLToPath } from "node:url";
import { clientOf, setting } from "../test/support/environment";
import { sampleData } from "../test/support/samples";
import { withView } from "./browser";

await sampleData(clientOf(setting("HANSARD_TENANT_KEY")).as("me"));
await withView("conversations/slow-query", async (page) => {
  await page.locator(".hljs-keyword").first().waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/images/console.png", import.meta.url)) });
});
