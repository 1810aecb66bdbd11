import { useState } from "preact/hooks";
import { Markdown } from "../content/Markdown";
import { useAccount } from "../lib/account";
import { server } from "../lib/credential";
import { useLoad } from "../lib/load";
import { href } from "../lib/route";
import { Filter } from "../ui/Filter";
import { Body, Card, Header, Split } from "../ui/layout";
import { Loaded, NotFound } from "../ui/states";
import { Reference } from "./openapi";
import { Method, OperationView } from "./OperationView";

export function ReferenceView({ path: [id] }: { path: string[] }) {
  const { tenant } = useAccount();
  const load = useLoad((signal) => Reference.read(tenant, signal), [tenant]);
  return (
    <Loaded load={load}>
      {(reference) => (
        <Split label="Routes" open={id !== undefined} list={<Routes reference={reference} current={id} />}>
          <Page key={id} reference={reference} id={id} />
        </Split>
      )}
    </Loaded>
  );
}

function Page({ reference, id = "overview" }: { reference: Reference; id: string | undefined }) {
  const operation = reference.operations.find(({ operationId }) => operationId === id);
  if (operation) return <OperationView reference={reference} operation={operation} />;
  if (id !== "overview") return <NotFound />;
  return (
    <>
      <Header title="API reference" detail={<a href={`${server}/openapi.yaml`}>openapi.yaml</a>} back={href(["reference"])} />
      <Body>
        <Card>
          <Markdown text={reference.document.info.description} wrapped />
        </Card>
        <Card title="Errors">
          <Markdown
            text={reference.resolve<{ $ref: string; description?: string }>({ $ref: "#/components/responses/Error" }).description ?? ""}
            wrapped
          />
        </Card>
      </Body>
    </>
  );
}

function Routes({ reference, current = "overview" }: { reference: Reference; current: string | undefined }) {
  const [filter, setFilter] = useState("");
  const matching = reference.operations.filter(({ method, path, summary }) =>
    `${method} ${path} ${summary}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const groups = reference.document.tags.map(({ name }) => ({ name, operations: matching.filter(({ tags }) => tags.includes(name)) }));
  return (
    <>
      <div class="list-head">
        <Filter label="Filter routes" value={filter} onChange={setFilter} />
      </div>
      <div class="list-body">
        <a class="item" href={href(["reference", "overview"])} aria-current={current === "overview" && "page"}>
          <b>Overview</b>
        </a>
        {matching.length === 0 && <p class="none">No route matches.</p>}
        {groups
          .filter(({ operations }) => operations.length > 0)
          .map(({ name, operations }) => (
            <div key={name} role="group" aria-label={name}>
              <p class="label">{name}</p>
              {operations.map(({ operationId, method, path, summary }) => (
                <a
                  key={operationId}
                  class="place"
                  title={path}
                  href={href(["reference", operationId])}
                  aria-current={operationId === current && "page"}
                >
                  <Method name={method} />
                  <span class="clip">{summary}</span>
                </a>
              ))}
            </div>
          ))}
      </div>
    </>
  );
}
