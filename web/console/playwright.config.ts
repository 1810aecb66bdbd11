import { defineConfig } from "@playwright/test";
import { launchOptions, serverURL } from "./test/support/environment";

export default defineConfig({
  testDir: "test",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { baseURL: serverURL, launchOptions },
});
