import { Markdown } from "../content/Markdown";
import { href } from "../lib/route";
import { Body, Card, Header } from "../ui/layout";
import { Fields, Property } from "./Fields";
import type { Operation, Payload, Reference } from "./openapi";

export function Method({ name }: { name: string }) {
  return <span class={`method ${name.toLowerCase()}`}>{name}</span>;
}

export function OperationView({ reference, operation }: { reference: Reference; operation: Operation }) {
  const { method, path, summary, description, parameters, requestBody, responses, tags } = operation;
  const note =
    operation.security?.length === 0 ? "It needs no credential." : reference.document.tags.find(({ name }) => tags.includes(name))?.description;
  return (
    <>
      <Header title={summary} detail={tags.join(", ")} back={href(["reference"])} />
      <Body>
        <Card>
          <div class="row">
            <Method name={method} />
            <code class="lead">{path}</code>
          </div>
          {description && <Markdown text={description} wrapped />}
          {note && <Markdown text={note} wrapped />}
        </Card>
        {parameters.length > 0 && (
          <Card title="Parameters">
            <div>
              {parameters.map(({ name, schema = {}, ...rest }) => (
                <Property
                  key={name}
                  reference={reference}
                  name={name}
                  schema={schema}
                  place={rest.in}
                  required={rest.required}
                  description={rest.description}
                />
              ))}
            </div>
          </Card>
        )}
        {requestBody && <PayloadCard reference={reference} title="Request body" payload={requestBody} />}
        {Object.entries(responses).map(([status, payload]) => (
          <PayloadCard key={status} reference={reference} title={status === "default" ? "Other replies" : `Reply ${status}`} payload={payload} />
        ))}
      </Body>
    </>
  );
}

function PayloadCard({ reference, title, payload }: { reference: Reference; title: string; payload: Payload }) {
  const { description, content = {} } = reference.resolve(payload);
  const schema = Object.values(content).find((type) => type.schema)?.schema;
  const note = schema && reference.flatten(schema).description;
  return (
    <Card title={title} actions={<small>{Object.keys(content).join(", ")}</small>}>
      {description && <Markdown text={description} wrapped />}
      {note && <Markdown text={note} wrapped />}
      {schema && <Fields reference={reference} schema={schema} />}
    </Card>
  );
}
