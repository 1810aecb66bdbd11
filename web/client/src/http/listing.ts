export interface Page<Item = unknown> {
  data: Item[];
  next_cursor: string | null;
}

/** Await it for one page. Iterate over it for the items of that page and all later ones, which are fetched as needed. */
export interface Listing<P extends Page> extends Promise<P>, AsyncIterable<P["data"][number]> {
  pages(): AsyncIterable<P>;
}

/** `backwards` is for lists whose cursor walks against the order within a page. */
export function listing<P extends Page>(read: (cursor?: string) => Promise<P>, backwards = false): Listing<P> {
  const first = read();
  async function* pages() {
    let page = await first;
    yield page;
    while (page.next_cursor !== null) yield (page = await read(page.next_cursor));
  }
  async function* items() {
    for await (const { data } of pages()) yield* backwards ? [...data].reverse() : data;
  }
  return Object.assign(first, { pages, [Symbol.asyncIterator]: items });
}
