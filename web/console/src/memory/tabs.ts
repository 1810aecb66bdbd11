import type { Namespace } from "@hansard-db/client";
import type { ComponentType } from "preact";
import { Briefing } from "../tasks/Briefing";
import { Tasks } from "../tasks/Tasks";
import { DailyLog } from "./DailyLog";
import { Decisions } from "./Decisions";
import { Entries } from "./Entries";
import { NamespaceSettings } from "./NamespaceSettings";

export interface TabProps {
  name: string;
  /** Undefined for a label that only has namespaces below it. */
  namespace: Namespace | undefined;
  /** The segments after the tab's name. */
  path: string[];
}

/** The views of a namespace, each at `#/memory/NAMESPACE/NAME`. The first is the default. */
export const tabs: { name: string; label: string; View: ComponentType<TabProps> }[] = [
  { name: "entries", label: "Entries", View: Entries },
  { name: "tasks", label: "Tasks", View: Tasks },
  { name: "briefing", label: "Briefing", View: Briefing },
  { name: "decisions", label: "Decisions", View: Decisions },
  { name: "daily", label: "Daily log", View: DailyLog },
  { name: "settings", label: "Settings", View: NamespaceSettings },
];
