import { defineConfig } from "vite";

const server = process.env.HANSARD_URL ?? "http://127.0.0.1:8420";

export default defineConfig({
  // Relative addresses work behind a proxy's path prefix.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    license: { fileName: "assets/licenses.txt" },
    modulePreload: { polyfill: false },
  },
  server: { proxy: { "/v1": server, "/openapi.yaml": server } },
});
