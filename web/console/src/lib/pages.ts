import type { Listing, Page } from "@hansard-db/client";
import { useMemo } from "preact/hooks";
import { useLoad, type Load, type LoadOptions } from "./load";

interface Read<P extends Page> {
  items: P["data"];
  pages: P[];
}

export interface Pages<P extends Page> extends Load<Read<P>> {
  /** Reads one more page. It is undefined after the last. */
  more: (() => void) | undefined;
}

/** Reads a list a page at a time. A reload reads all the pages that are shown. */
export function usePages<P extends Page>(
  read: (options: { cursor?: string; signal: AbortSignal }) => Promise<P>,
  inputs: unknown[],
  options?: LoadOptions,
): Pages<P> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- The inputs are checked where this hook is called.
  const list = useMemo(() => ({ read, kept: [] as P[], wanted: 1 }), inputs);
  const load = useLoad(
    async (signal) => {
      const pages = list.kept.splice(0);
      while (pages.length < list.wanted && pages.at(-1)?.next_cursor !== null) {
        pages.push(await list.read({ cursor: pages.at(-1)?.next_cursor ?? undefined, signal }));
      }
      return { pages, items: pages.flatMap((page) => page.data) };
    },
    [list],
    options,
  );
  const pages = load.data?.pages ?? [];
  const more = () => {
    if (load.pending || list.wanted > pages.length) return;
    list.kept = [...pages];
    list.wanted = pages.length + 1;
    load.reload();
  };
  return { ...load, more: pages.at(-1)?.next_cursor ? more : undefined };
}

export async function all<P extends Page>(listing: Listing<P>): Promise<P["data"]> {
  const items: P["data"] = [];
  for await (const item of listing) items.push(item);
  return items;
}
