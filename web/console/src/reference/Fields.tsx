import { Braces } from "lucide-preact";
import { Fold } from "../content/Blocks";
import { Markdown } from "../content/Markdown";
import { Badge } from "../ui/data";
import type { Reference, Schema } from "./openapi";

interface Props {
  reference: Reference;
  schema: Schema;
}

/** The objects that a schema can be, or holds a list of. */
function shapesOf(reference: Reference, given: Schema): Schema[] {
  const { properties, items, oneOf, anyOf } = reference.flatten(given);
  return properties ? [given] : (items ? [items] : (oneOf ?? anyOf ?? [])).flatMap((inner) => shapesOf(reference, inner));
}

export function Fields({ reference, schema }: Props) {
  const { properties, required } = reference.flatten(schema);
  if (!properties) return <Shapes reference={reference} schema={schema} />;
  return (
    <div>
      {Object.entries(properties).map(([name, field]) => (
        <Property key={name} reference={reference} name={name} schema={field} required={required?.includes(name)} />
      ))}
    </div>
  );
}

function Shapes({ reference, schema }: Props) {
  return shapesOf(reference, schema).map((shape, index) => (
    <Fold key={index} icon={Braces} title={`Fields of ${reference.describe(shape)}`}>
      <Fields reference={reference} schema={shape} />
    </Fold>
  ));
}

export function Property({
  reference,
  schema,
  name,
  place,
  required,
  description,
}: Props & { name: string; place?: string; required?: boolean; description?: string }) {
  const flat = reference.flatten(schema);
  const text = description ?? flat.description;
  return (
    <div class="property">
      <div class="meta">
        <code>
          <b>{name}</b>
        </code>
        <span>{reference.describe(schema)}</span>
        {place && <Badge>{place}</Badge>}
        {required && <Badge tone="warn">required</Badge>}
        {flat.default !== undefined && <span>default {JSON.stringify(flat.default)}</span>}
      </div>
      {text && <Markdown text={text} wrapped />}
      <Shapes reference={reference} schema={schema} />
    </div>
  );
}
