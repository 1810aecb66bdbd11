// Scrolls back through a conversation of 100,000 messages, and prints frame times and the size of the page.
import { clientOf, setting } from "../test/support/environment";
import { longConversation } from "../test/support/samples";
import { withView } from "./browser";

async function scroll({ step, frames }: { step: number; frames: number }) {
  const list = document.querySelector(".virtual") as HTMLElement;
  const times: number[] = [];
  const shown: number[] = [];
  let [elements, stalls] = [0, 0];
  for (let last = await new Promise(requestAnimationFrame); times.length < frames;) {
    if (list.scrollTop === 0) stalls++;
    list.scrollBy({ top: -step });
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
    elements = Math.max(elements, document.getElementsByTagName("*").length);
    shown.push(Number(/Message (\d+)/.exec(list.querySelector(".prose")?.textContent ?? "")?.[1]));
  }
  times.sort((a, b) => a - b);
  const [median, p95, p99] = [0.5, 0.95, 0.99].map((rank) => times[Math.floor(rank * frames)]?.toFixed(1));
  const jumps = shown.filter((number, frame) => Math.abs(number - (shown[frame - 1] ?? number)) > 10).length;
  return { "px a frame": step, messages: (shown[0] ?? 0) - (shown.at(-1) ?? 0), median, p95, p99, elements, stalls, jumps };
}

await longConversation(clientOf(setting("HANSARD_TENANT_KEY")).as("me"), "long", 100_000);
await withView("conversations/long", async (page) => {
  await page.getByRole("article").getByText("Message 99999.").waitFor();
  // The thread's own time leaves out what other programs take of the processor.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const [rows, frames] = [[] as object[], 900];
  for (const step of [50, 200]) {
    const before = await busy();
    const row = await page.evaluate(scroll, { step, frames });
    rows.push({ ...row, "main thread, ms a frame": ((((await busy()) - before) * 1000) / frames).toFixed(1) });
  }
  console.table(rows);
});
