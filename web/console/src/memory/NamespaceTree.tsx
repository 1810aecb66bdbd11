import type { Namespace } from "@hansard-db/client";
import { ChevronRight, Folder } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { number } from "../lib/format";
import { href } from "../lib/route";
import { Filter } from "../ui/Filter";

interface Branch {
  id: string;
  /** Its own, and those below it. */
  entries: number;
  children: Map<string, Branch>;
}

/** A label with nothing of its own, such as `work` above `work.notes`, gets a branch too. */
function grow(namespaces: Namespace[]): Branch {
  const root: Branch = { id: "", entries: 0, children: new Map() };
  for (const { id, stats } of namespaces) {
    let parent = root;
    for (const label of id.split(".")) {
      const branch = parent.children.get(label) ?? {
        id: parent === root ? label : `${parent.id}.${label}`,
        entries: 0,
        children: new Map<string, Branch>(),
      };
      branch.entries += stats.active;
      parent.children.set(label, branch);
      parent = branch;
    }
  }
  return root;
}

export function NamespaceTree({ namespaces, current }: { namespaces: Namespace[]; current: string }) {
  const [filter, setFilter] = useState("");
  const root = useMemo(() => grow(namespaces.filter(({ id }) => id.toLowerCase().includes(filter.toLowerCase()))), [namespaces, filter]);
  return (
    <>
      <div class="list-head">
        <Filter label="Filter namespaces" value={filter} onChange={setFilter} />
      </div>
      <div class="list-body">{root.children.size > 0 ? <Branches parent={root} current={current} /> : <p class="none">No namespace matches.</p>}</div>
    </>
  );
}

function Branches({ parent, current }: { parent: Branch; current: string }) {
  return (
    <ul class="tree">
      {[...parent.children].map(([label, branch]) => (
        <Node key={label} label={label} branch={branch} current={current} />
      ))}
    </ul>
  );
}

function Node({ label, branch, current }: { label: string; branch: Branch; current: string }) {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? (branch.children.size <= 20 || current.startsWith(`${branch.id}.`));
  return (
    <li>
      <div class="row">
        <a class="place grow" href={href(["memory", branch.id])} aria-current={branch.id === current && "page"}>
          <Folder size={16} />
          <span class="grow clip">{label}</span>
          {branch.entries > 0 && <small title="Entries">{number(branch.entries)}</small>}
        </a>
        {branch.children.size > 0 && (
          <button class="button icon quiet" aria-label={`Namespaces below ${branch.id}`} aria-expanded={open} onClick={() => setToggled(!open)}>
            <ChevronRight size={15} class="chevron" />
          </button>
        )}
      </div>
      {open && branch.children.size > 0 && <Branches parent={branch} current={current} />}
    </li>
  );
}
