import { ArrowLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Children {
  children?: ComponentChildren;
}

interface HeaderProps extends Children {
  title: string;
  detail?: ComponentChildren;
  /** Where the list is, which a phone does not show beside this. */
  back?: string;
}

/** Names the view, in the page and in the tab. Its children are its actions. */
export function Header({ title, detail, back, children }: HeaderProps) {
  useEffect(() => {
    document.title = `${title} · Hansard`;
    return () => {
      document.title = "Hansard";
    };
  }, [title]);
  return (
    <header class="header">
      {back && (
        <a class="button icon quiet back" href={back} aria-label="Back to the list">
          <ArrowLeft size={18} />
        </a>
      )}
      <div class="grow">
        <h1 dir="auto" title={title}>
          {title}
        </h1>
        {detail && <div class="meta">{detail}</div>}
      </div>
      <div class="row">{children}</div>
    </header>
  );
}

/** The part of a view that scrolls. */
export function Body({ children }: Children) {
  return (
    <div class="body" tabIndex={0}>
      <div class="column">{children}</div>
    </div>
  );
}

/** A list beside what is chosen from it. A phone shows the second if it is `open`, and else the first. */
export function Split({ label, list, open, children }: Children & { label: string; list: ComponentChildren; open: boolean }) {
  return (
    <div class={open ? "split open" : "split"}>
      <section class="list" aria-label={label}>
        {list}
      </section>
      <div class="view" tabIndex={-1}>
        {children}
      </div>
    </div>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: { label: string; href: string; current: boolean }[] }) {
  const nav = useRef<HTMLElement>(null);
  const current = tabs.find((tab) => tab.current)?.label;
  useEffect(() => {
    nav.current?.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  return (
    <nav ref={nav} class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.label} href={tab.href} aria-current={tab.current && "page"}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

export function Card({ title, actions, children }: Children & { title?: string; actions?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <div class="row">
          <h2 class="grow">{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}
