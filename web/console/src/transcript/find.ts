import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

function rangesOf(word: string, within: Element): Range[] {
  const pattern = new RegExp(`(?<![a-z\\d])${word.replace(/[^\w\x80-\uffff]/g, "\\$&")}`, "gi");
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  const ranges: Range[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest("summary, .byline, .avatar")) continue;
    for (const { index } of (node.nodeValue ?? "").matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      ranges.push(range);
    }
  }
  return ranges;
}

/** It holds on for some frames, while the list measures a message that has grown. */
function scrollTo(range: Range, frames = 12) {
  if (range.collapsed) return;
  if (frames > 0) requestAnimationFrame(() => scrollTo(range, frames - 1));
  for (const box of ["pre", ".virtual"].map((selector) => range.startContainer.parentElement?.closest(selector))) {
    if (!box) continue;
    const depth = range.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (depth < 0 || depth > box.clientHeight * 0.8) box.scrollBy({ top: depth - box.clientHeight / 3 });
  }
}

/** The jumps that have scrolled to their words. A message that scrolls back in must not do so again. */
const arrived = new WeakSet<object>();

/** Highlights the words that a search found in a message, and scrolls to the rarest. `onHidden` hears of one that is not drawn. */
export function useFound(article: RefObject<HTMLElement | null>, jump: object | undefined, find: string | null | undefined, onHidden: () => void) {
  useEffect(() => {
    const element = article.current;
    if (!element || !jump || !find?.trim() || !("highlights" in CSS)) return;
    let reported = false;
    const paint = () => {
      const words = find.trim().split(/\s+/);
      const found = words.map((word) => rangesOf(word, element)).sort((a, b) => a.length - b.length);
      CSS.highlights.set("found", new Highlight(...found.flat().slice(0, 1000)));
      const rarest = found[0]?.[0];
      if (arrived.has(jump)) return;
      if (rarest ?? reported) arrived.add(jump);
      if (rarest) scrollTo(rarest);
      else if (!reported) onHidden();
      reported = true;
    };
    const observer = new MutationObserver(paint);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    paint();
    return () => {
      observer.disconnect();
      CSS.highlights.delete("found");
    };
  }, [article, jump, find, onHidden]);
}
