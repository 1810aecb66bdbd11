import { Lock, Menu, X } from "lucide-preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { disconnected, useFeed } from "../lib/feed";
import { asError } from "../lib/load";
import { go, href, useRoute } from "../lib/route";
import { useStore } from "../lib/store";
import { UsersView } from "../tenant/UsersView";
import { Button } from "../ui/Button";
import { closeDialog, Dialogs } from "../ui/dialog";
import { Empty, Failure, NotFound } from "../ui/states";
import { Brand } from "./Brand";
import { Navigation } from "./Navigation";
import { sections } from "./sections";
import { useShortcuts } from "./shortcuts";

/** The content is what is chosen from a list, if anything is. */
function focusContent() {
  (document.querySelector<HTMLElement>(".split.open > .view") ?? document.querySelector("main"))?.focus();
}

export function Shell() {
  const account = useAccount();
  const { user } = account;
  const route = useRoute();
  const [name, ...path] = route.path;
  const [menuOpen, setMenuOpen] = useState(false);
  const offline = useStore(disconnected);
  useFeed(account);
  useShortcuts();
  useEffect(() => closeDialog, []);

  useEffect(() => {
    setMenuOpen(false);
    if (route.path.length === 0) go(href([user ? "conversations" : "users"]), { replace: true });
  }, [route, user]);

  // A link that led here may be gone or hidden, and the keyboard's place with it. One in a list hands it on to what it opens.
  useEffect(() => {
    const focused = document.activeElement;
    if (focused === document.body || !focused?.checkVisibility() || focused.matches(".list a")) focusContent();
  }, [route, menuOpen]);

  return (
    <div class={menuOpen ? "shell menu-open" : "shell"} onKeyDown={(event) => event.key === "Escape" && setMenuOpen(false)}>
      <button class="button skip" onClick={focusContent}>
        Skip to the content
      </button>
      <header class="top">
        <Brand />
        <button class="button icon quiet" aria-label="Menu" aria-expanded={menuOpen} onClick={() => setMenuOpen(!menuOpen)}>
          {menuOpen ? <X size={20} /> : <Menu size={20} />}
        </button>
      </header>
      <Navigation current={name} onChoice={() => setMenuOpen(false)} />
      <main class="view" tabIndex={-1}>
        {offline && (
          <p class="notice bar" role="alert">
            The server cannot be reached, so this page may be out of date. Trying again…
          </p>
        )}
        {name && <Content key={name} name={name} path={path} />}
      </main>
      <Dialogs />
    </div>
  );
}

function Content({ name, path }: { name: string; path: string[] }) {
  const { user, isTenant } = useAccount();
  const [thrown, reset] = useErrorBoundary(reportError) as [unknown, () => void];
  const section = sections.find((section) => section.name === name);
  if (thrown) return <Failure error={asError(thrown)} retry={reset} />;
  if (!section) return <NotFound />;
  if (section.scope === "user" && !user) return <UsersView />;
  if (section.scope === "tenant" && !isTenant) {
    return (
      <Empty icon={Lock} title="This page takes a tenant key">
        <p>You are signed in as one user.</p>
        <Button onClick={() => go(href([]))}>Go to your conversations</Button>
      </Empty>
    );
  }
  return <section.View path={path} />;
}
