import { keep, recall } from "../lib/storage";
import { Store } from "../lib/store";

const system = matchMedia("(prefers-color-scheme: dark)");
const preferred = () => recall("theme") ?? (system.matches ? "dark" : "light");

/** The system's, until one is chosen. */
export const theme = new Store(preferred());

function apply(name: string) {
  document.documentElement.dataset.theme = name;
  theme.set(name);
}

export function toggleTheme() {
  const other = theme.value === "dark" ? "light" : "dark";
  keep("theme", other);
  apply(other);
}

apply(preferred());
system.addEventListener("change", () => apply(preferred()));
