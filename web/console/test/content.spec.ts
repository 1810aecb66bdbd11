import { button, expect, message, test } from "./support/fixtures";
import { png, wav } from "./support/samples";

const markup = `<img src=x onerror="alert(1)"><b>bold</b>`;

test("markup in a title, a message, a speaker and a file name shows as text", async ({ page, open, api }) => {
  await api.conversations.create({ id: "c", title: markup });
  const content = `${markup}\n\n<script>alert(2)</script>\n\n[bad](javascript:alert(3)) [local](#key=x) [good](https://example.com/) a < b & c`;
  await api.messages.append("c", { role: "user", author: markup, content, attachments: [{ name: `${markup}.txt`, data: btoa("text") }] });
  await open("conversations/c");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  const prose = page.getByRole("article").locator(".prose");
  await expect(prose).toHaveText(`${markup}<script>alert(2)</script>[bad](javascript:alert(3)) [local](#key=x) good a < b & c`);
  await expect(prose.getByRole("link")).toHaveText(["good"]);
  await expect(page.getByRole("figure")).toContainText(`${markup}.txt`);
  await expect(page.getByRole("main").locator("img, script")).toHaveCount(0);
  await page.goto("/#/search?q=bold&user=me");
  await expect(page.locator("mark").first()).toHaveText("bold");
  await expect(page.getByRole("main").locator("img, script")).toHaveCount(0);
});

test("Markdown drops no text, and the exact text can be seen", async ({ page, open, api }) => {
  const kept = ["[todo]: groceries", "[todo]: again", "[^1]: Footnote", "calls[0](x)", "| a |\n|---|\n| b | spare |"];
  const others = ["```sh title\nls\n```", "[Docs][1]", "[1]: https://example.com/", "- شاي\n\n- قهوة", "2*3*4 __init__.py C:\\_x"];
  const content = [...kept, ...others].join("\n\n");
  await api.messages.append("c", { role: "user", content }, { create: true });
  await open("conversations/c");
  const article = page.getByRole("article");
  for (const text of [...kept, "sh title"]) await expect(article).toContainText(text);
  await expect(article.getByRole("link", { name: "Docs" })).toHaveAttribute("href", "https://example.com/");
  await expect(article.getByRole("list")).toHaveCSS("direction", "rtl");
  await button(article, "Show the exact text").click();
  await expect(article.locator(".blocks")).toHaveJSProperty("textContent", content);
});

test("a remote image loads only when asked", async ({ page, open, api, tolerated }) => {
  let requests = 0;
  await page.route("https://pictures.example/**", (route) => {
    requests++;
    return route.fulfill({ contentType: "image/png", body: Buffer.from(png, "base64") });
  });
  await api.messages.append("c", { role: "assistant", content: "![A dot](https://pictures.example/dot.png)" }, { create: true });
  await open("conversations/c");
  await expect(button(page, "Load from pictures.example")).toBeVisible();
  expect(requests).toBe(0);
  tolerated.push(/^requested https:\/\/pictures\.example/);
  await button(page, "Load from pictures.example").click();
  await expect(page.getByAltText("A dot")).toHaveJSProperty("naturalWidth", 1);
});

test("each vendor's parts are shown", async ({ page, open, api }) => {
  await page.setViewportSize({ width: 1280, height: 1400 });
  const url = `data:image/png;base64,${png}`;
  const openAI = [
    { type: "text", text: "From OpenAI" },
    { type: "image_url", image_url: { url } },
    { type: "input_audio", input_audio: { data: wav(), format: "wav" } },
  ];
  const anthropic = [
    { type: "thinking", thinking: "Look it up" },
    { type: "text", text: "From Anthropic\n```go\nfunc main() {}\n```" },
    { type: "tool_use", id: "t1", name: "lookup", input: { word: "tea" } },
  ];
  const aiSDK = [
    { type: "step-start" },
    { type: "text", text: "From the AI SDK" },
    { type: "tool-weather", toolCallId: "t2", state: "output-available", input: {}, output: { sky: "clear" } },
    { type: "file", mediaType: "image/png", url },
  ];
  await api.conversations.create({ id: "c" });
  await api.messages.appendMany("c", [
    { role: "user", content: openAI },
    { role: "assistant", content: anthropic },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: "No such word", is_error: true }] },
    { role: "assistant", parts: aiSDK },
  ]);
  await open("conversations/c");
  for (const text of ["From OpenAI", "From the AI SDK"]) await expect(message(page, text).locator("img")).toHaveJSProperty("naturalWidth", 1);
  await expect(page.locator("audio")).toHaveJSProperty("duration", 1);
  await expect(page.locator(".hljs-keyword")).toHaveText("func");
  await expect(page.locator("summary b")).toHaveText(["Reasoning", "Call lookup", "Result", "Call weather", "Result of weather"]);
  await page.getByText("Result of weather").click();
  await expect(message(page, "From the AI SDK").locator("pre")).toContainText('"sky": "clear"');
});
