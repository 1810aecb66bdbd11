import {
  Activity,
  ArrowDownUp,
  BookOpen,
  Brain,
  ChartColumn,
  KeyRound,
  MessagesSquare,
  Search,
  Settings,
  Users,
  type LucideIcon,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { ConversationsView } from "../conversations/ConversationsView";
import { DataView } from "../data/DataView";
import { MemoryView } from "../memory/MemoryView";
import { ReferenceView } from "../reference/ReferenceView";
import { SearchView } from "../search/SearchView";
import { KeysView } from "../tenant/KeysView";
import { SettingsView } from "../tenant/SettingsView";
import { UsageView } from "../tenant/UsageView";
import { UsersView } from "../tenant/UsersView";
import { WorkersView } from "../tenant/WorkersView";

export interface Section {
  /** The first segment of its addresses. */
  name: string;
  label: string;
  icon: LucideIcon;
  /** Whether it shows one user's data, takes a tenant key, or neither. */
  scope: "user" | "tenant" | "anyone";
  /** Gets the segments after the first. */
  View: ComponentType<{ path: string[] }>;
}

export const sections: Section[] = [
  { name: "conversations", label: "Conversations", icon: MessagesSquare, scope: "user", View: ConversationsView },
  { name: "search", label: "Search", icon: Search, scope: "user", View: SearchView },
  { name: "memory", label: "Memory", icon: Brain, scope: "user", View: MemoryView },
  { name: "data", label: "Import & export", icon: ArrowDownUp, scope: "user", View: DataView },
  { name: "users", label: "Users", icon: Users, scope: "tenant", View: UsersView },
  { name: "usage", label: "Usage", icon: ChartColumn, scope: "tenant", View: UsageView },
  { name: "workers", label: "Workers", icon: Activity, scope: "tenant", View: WorkersView },
  { name: "keys", label: "Keys", icon: KeyRound, scope: "tenant", View: KeysView },
  { name: "settings", label: "Settings", icon: Settings, scope: "tenant", View: SettingsView },
  { name: "reference", label: "API reference", icon: BookOpen, scope: "anyone", View: ReferenceView },
];
