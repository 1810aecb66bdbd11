import bash from "highlight.js/lib/languages/bash";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import json from "highlight.js/lib/languages/json";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";
import type { ComponentChildren } from "preact";

const lowlight = createLowlight({ bash, cpp, csharp, css, diff, go, ini, java, json, python, ruby, rust, sql, typescript, xml, yaml });
lowlight.registerAlias({ bash: ["shell", "console"], cpp: ["c"], typescript: ["javascript", "js", "jsx"] });

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

function render(node: Node): ComponentChildren {
  if (node.type === "element") return <span class={[node.properties.className].flat().join(" ")}>{node.children.map(render)}</span>;
  return node.type === "text" ? node.value : null;
}

/** Code in a language that is not known stays plain. */
export function highlight(language: string, text: string): ComponentChildren {
  return lowlight.registered(language) ? lowlight.highlight(language, text).children.map(render) : text;
}
