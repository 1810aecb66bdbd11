import { useEffect } from "preact/hooks";
import { go, href, route } from "../lib/route";

/** "/" and Ctrl+K go to the search box. */
export function useShortcuts() {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
      const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
      if (!wanted || document.querySelector("dialog")) return;
      event.preventDefault();
      if (route.value.path[0] !== "search") go(href(["search"]));
      document.getElementById("search")?.focus();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
