import type { Namespace } from "@hansard-db/client";
import { bytes, count } from "../lib/format";
import { href } from "../lib/route";
import { NewTask } from "../tasks/actions";
import { Body, Header, Tabs } from "../ui/layout";
import { NotFound } from "../ui/states";
import { NewEntry } from "./actions";
import { tabs, type TabProps } from "./tabs";

export function NamespaceView({ name, namespace, known, path: [tab = "entries", ...path] }: TabProps & { known: Namespace[] }) {
  const View = tabs.find(({ name }) => name === tab)?.View;
  const below = known.filter(({ id }) => id.startsWith(`${name}.`)).length;
  if (!namespace && below === 0) return <NotFound reason={`There is no namespace ${name}.`} />;
  const detail = (
    <>
      {namespace && <span>{count(namespace.stats.active, "entry", "entries")}</span>}
      {namespace && <span>{bytes(namespace.stats.bytes)}</span>}
      {below > 0 && <span>{count(below, "namespace")} below</span>}
    </>
  );
  return (
    <>
      <Header title={name} detail={detail} back={href(["memory"])}>
        {tab === "tasks" ? <NewTask namespace={name} /> : <NewEntry namespace={name} />}
      </Header>
      <Tabs
        label="Namespace"
        tabs={tabs.map((each) => ({ label: each.label, href: href(["memory", name, each.name]), current: each.name === tab }))}
      />
      <Body key={[tab, ...path].join("/")}>{View ? <View name={name} namespace={namespace} path={path} /> : <NotFound />}</Body>
    </>
  );
}
