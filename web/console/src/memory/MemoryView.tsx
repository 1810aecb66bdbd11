import { Brain } from "lucide-preact";
import { useAccount } from "../lib/account";
import { anyMemory } from "../lib/changes";
import { useLoad } from "../lib/load";
import { all } from "../lib/pages";
import { Curl } from "../ui/Curl";
import { Body, Header, Split } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { NewEntry } from "./actions";
import { NamespaceTree } from "./NamespaceTree";
import { NamespaceView } from "./NamespaceView";

export function MemoryView({ path: [name, ...path] }: { path: string[] }) {
  const { api } = useAccount();
  const load = useLoad((signal) => all(api.namespaces.list({ limit: 1000, signal })), [api], { on: anyMemory });
  return (
    <Loaded load={load}>
      {(namespaces) => {
        const shown = name ?? (namespaces.find(({ id }) => id === "default") ?? namespaces[0])?.id;
        if (shown === undefined) return <NoMemory />;
        return (
          <Split label="Namespaces" open={name !== undefined} list={<NamespaceTree namespaces={namespaces} current={shown} />}>
            <NamespaceView key={shown} name={shown} namespace={namespaces.find(({ id }) => id === shown)} known={namespaces} path={path} />
          </Split>
        );
      }}
    </Loaded>
  );
}

function NoMemory() {
  return (
    <>
      <Header title="Memory">
        <NewEntry namespace="default" />
      </Header>
      <Body>
        <Empty icon={Brain} title="Nothing is remembered yet">
          <p>Entries are learned from what the user says, or written directly.</p>
          <Curl path="/v1/namespaces/default/entries" body={{ content: "Takes tea without milk" }} />
        </Empty>
      </Body>
    </>
  );
}
