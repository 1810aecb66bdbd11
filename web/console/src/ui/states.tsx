import { HansardError, type Page } from "@hansard-db/client";
import { CircleAlert, SearchX, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { explain, isTransient } from "../lib/errors";
import { disconnected } from "../lib/feed";
import type { Load } from "../lib/load";
import type { Pages } from "../lib/pages";
import { useStore } from "../lib/store";
import { Button } from "./Button";

export function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <span class="spinner" />
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="emblem">
        <Icon size={22} />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function NotFound({ reason = "There is no such page." }: { reason?: string }) {
  return (
    <Empty icon={SearchX} title="Not found">
      <p>{reason}</p>
    </Empty>
  );
}

/** Says that what is shown could not be read again, unless the whole page already says so. */
export function Stale({ error, retry }: { error: Error; retry: () => void }) {
  if (useStore(disconnected) && isTransient(error)) return null;
  return (
    <p class="notice bar bad" role="status">
      <span class="grow">{explain(error)}</span>
      <Button onClick={retry}>Try again</Button>
    </p>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => void }) {
  const details = error instanceof HansardError ? error : undefined;
  if (details?.code === "not_found") return <NotFound reason={explain(error)} />;
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="That did not work">
        <p>{explain(error)}</p>
        {details?.requestId && details.status >= 500 && <p>The server's log has it as {details.requestId}.</p>}
        <Button onClick={retry}>Try again</Button>
      </Empty>
    </div>
  );
}

/** Shows a reading's data, or that it is awaited, or why it failed. */
export function Loaded<T>({ load, children }: { load: Load<T>; children: (data: T) => ComponentChildren }) {
  const { data, error, reload } = load;
  if (data === undefined) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  return (
    <>
      {error && <Stale error={error} retry={reload} />}
      {children(data)}
    </>
  );
}

interface PagedProps<P extends Page> {
  list: Pages<P>;
  empty: ComponentChildren;
  children: (items: P["data"]) => ComponentChildren;
}

export function Paged<P extends Page>({ list, empty, children }: PagedProps<P>) {
  return (
    <Loaded load={list}>
      {({ items }) => (
        <>
          {items.length > 0 ? children(items) : !list.more && empty}
          {list.more && (
            <div class="more">
              <Button onClick={list.more}>Show more</Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
