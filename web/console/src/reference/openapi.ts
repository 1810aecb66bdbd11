import type { Hansard } from "@hansard-db/client";

export interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  nullable?: boolean;
  enum?: unknown[];
  default?: unknown;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Payload {
  $ref?: string;
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

interface Declared {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security?: unknown[];
  parameters?: Parameter[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

export type Operation = Declared & { method: string; path: string; parameters: Parameter[] };

interface Document {
  info: { description: string };
  tags: { name: string; description?: string }[];
  paths: Record<string, Record<string, Declared | Parameter[]>>;
  components: Record<string, Record<string, object>>;
}

/** The server's own openapi.yaml. */
export class Reference {
  readonly operations: Operation[];

  constructor(readonly document: Document) {
    this.operations = Object.entries(document.paths).flatMap(([path, { parameters: shared = [], ...methods }]) =>
      Object.entries(methods as Record<string, Declared>).map(([method, declared]) => {
        const parameters = [...(shared as Parameter[]), ...(declared.parameters ?? [])].map((parameter) => this.resolve(parameter));
        return { ...declared, method: method.toUpperCase(), path, parameters };
      }),
    );
  }

  static async read(client: Hansard, signal: AbortSignal): Promise<Reference> {
    const [{ parse }, text] = await Promise.all([import("./yaml"), client.reference({ signal })]);
    return new Reference(parse(text) as Document);
  }

  resolve<T extends { $ref?: string }>(value: T): T {
    const [, , kind = "", name = ""] = value.$ref?.split("/") ?? [];
    return (this.document.components[kind]?.[name] as T | undefined) ?? value;
  }

  /** A schema with its reference followed, and its `allOf` merged in. */
  flatten(given: Schema): Schema {
    const { allOf = [], ...own } = this.resolve(given);
    return allOf
      .map((part) => this.flatten(part))
      .reduce(
        (a, b) => ({ ...b, ...a, properties: { ...a.properties, ...b.properties }, required: [...(a.required ?? []), ...(b.required ?? [])] }),
        own,
      );
  }

  /** A type in a few words, such as "list of Message". */
  describe(given: Schema): string {
    const schema = this.flatten(given);
    const choices = schema.enum?.map((value) => JSON.stringify(value)) ?? (schema.oneOf ?? schema.anyOf)?.map((choice) => this.describe(choice));
    const name = schema.properties && given.$ref?.split("/").at(-1);
    const type = name ?? choices?.join(" | ") ?? (schema.items ? `list of ${this.describe(schema.items)}` : (schema.type ?? "any"));
    return schema.nullable ? `${type} | null` : type;
  }
}
