// Writes src/generated from the server's reference. With --check it fails if those files are stale.
import { readFile, writeFile } from "node:fs/promises";
import openapiTS, { astToString, type OpenAPI3 } from "openapi-typescript";
import ts from "typescript";
import { parse } from "yaml";

type Paths = Record<string, Record<string, { operationId?: string }>>;
type Reference = { paths: Paths; components: Record<string, Record<string, unknown>> };

const banner = "// Generated from handlers/openapi.yaml by `npm run generate`. Do not edit.\n\n";

/** Keeps the paths under /v1 and the reference's own, and the components that they use. */
function ownPart(whole: Reference): Reference {
  const paths = Object.fromEntries(Object.entries(whole.paths).filter(([path]) => path.startsWith("/v1/") || path === "/openapi.yaml"));
  const components: Reference["components"] = {};
  const pending: unknown[] = [paths];
  for (const value of pending) {
    for (const [, kind = "", name = ""] of JSON.stringify(value).matchAll(/"#\/components\/(\w+)\/([^"]+)"/g)) {
      const kept = (components[kind] ??= {});
      if (!(name in kept)) pending.push((kept[name] = whole.components[kind]?.[name]));
    }
  }
  return { ...whole, paths, components };
}

async function schema(reference: Reference): Promise<string> {
  const nodes = await openapiTS(reference as unknown as OpenAPI3, { defaultNonNullable: false, emptyObjectsUnknown: true, alphabetize: true });
  return astToString(nodes.filter((node) => ts.isInterfaceDeclaration(node) && node.name.text !== "paths"));
}

function routes(paths: Paths): string {
  const lines = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, { operationId }]) => (operationId ? `  ${operationId}: ["${method.toUpperCase()}", "${path}"],\n` : [])),
  );
  return `export const routes = {\n${lines.join("")}} as const;\n`;
}

const reference = ownPart(parse(await readFile(new URL("../../../handlers/openapi.yaml", import.meta.url), "utf8")) as Reference);
for (const [name, text] of Object.entries({ "schema.ts": await schema(reference), "routes.ts": routes(reference.paths) })) {
  const file = new URL(`../src/generated/${name}`, import.meta.url);
  if (!process.argv.includes("--check")) {
    await writeFile(file, banner + text);
  } else if ((await readFile(file, "utf8")) !== banner + text) {
    console.error(`src/generated/${name} is stale; run "npm run --prefix web generate"`);
    process.exitCode = 1;
  }
}
