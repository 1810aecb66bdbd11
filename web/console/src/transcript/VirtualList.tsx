import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props<T> {
  label: string;
  items: T[];
  /** The item to start at. Without one it starts at the end. */
  start: string | undefined;
  /** Whether to stay at the end as items are added. */
  follow: boolean;
  onView: (first: number, last: number, atEnd: boolean) => void;
  /** It is `settled` once it has come to its start. */
  children: (item: T, settled: boolean) => ComponentChildren;
}

/** Draws only the items near the screen, and holds its place when items come and go at either end. */
export function VirtualList<T extends { id: string }>({ label, items, start, follow, onView, children }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const getItemKey = useCallback((index: number) => items[index]?.id ?? index, [items]);
  const options = {
    count: items.length,
    getItemKey,
    getScrollElement: () => scroller.current,
    estimateSize: () => 110,
    overscan: 5,
    paddingStart: 12,
    paddingEnd: 12,
    anchorTo: "end" as const,
    followOnAppend: follow,
    scrollEndThreshold: 40,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    useAnimationFrameWithResizeObserver: true,
    onChange: () => redraw({}),
  };
  const [list] = useState(() => new Virtualizer<HTMLDivElement, HTMLDivElement>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());

  const [startIndex] = useState(() => items.findIndex(({ id }) => id === start));
  const [settled, setSettled] = useState(false);
  useLayoutEffect(() => {
    const onSettled = () => setSettled(true);
    if (startIndex < 0) list.scrollToEnd({ onSettled });
    else list.scrollToIndex(startIndex, { align: "start", onSettled });
  }, [list, startIndex]);

  useLayoutEffect(() => {
    if (settled && list.range) onView(list.range.startIndex, list.range.endIndex, list.isAtEnd());
  });

  const shown = list.getVirtualItems();
  return (
    <div ref={scroller} class="virtual" role="region" aria-label={label} aria-busy={!settled} tabIndex={0}>
      <div style={{ height: `${list.getTotalSize()}px` }}>
        <div style={{ transform: `translateY(${shown[0]?.start ?? 0}px)` }}>
          {shown.map(({ key, index }) => (
            <div key={key} data-index={index} ref={list.measureElement}>
              {items[index] && children(items[index], settled)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
