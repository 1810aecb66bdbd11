import { Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useClamp } from "./clamp";
import { Code } from "./Code";
import { Link, safeAddress } from "./Link";
import { RemoteImage } from "./RemoteImage";

/** A definition such as `[todo]: groceries` stays in the text. One of a web address also serves the links that name it. */
class KeepingTokenizer extends Tokenizer {
  override def(source: string): undefined {
    const found = super.def(source);
    if (found && safeAddress(found.href)) this.lexer.tokens.links[found.tag] ??= { href: found.href };
  }
}

/** `dir="auto"` would skip the paragraphs inside, which have a direction of their own. */
const directionOf = (text = "") => (/^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u.test(text) ? "rtl" : "ltr");

const renderAll = (tokens: Token[]) => (tokens as MarkedToken[]).map(render);

/** Tokens become elements directly. No text is ever parsed as HTML, so HTML in a message shows as it was written. */
function render(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p dir="auto">{renderAll(token.tokens)}</p>;
    case "heading":
      return (
        <p class={`heading level-${token.depth}`} dir="auto">
          {renderAll(token.tokens)}
        </p>
      );
    case "blockquote":
      return <blockquote dir={directionOf(token.text)}>{renderAll(token.tokens)}</blockquote>;
    case "list":
      return renderList(token);
    case "checkbox":
      return <input type="checkbox" checked={token.checked} disabled aria-label={token.checked ? "Done" : "To do"} />;
    case "code":
      return (
        <>
          {/[^\w+#-]/.test(token.lang ?? "") && <Plain text={token.lang ?? ""} />}
          <Code text={token.text} language={token.lang?.split(/\s/)[0]?.toLowerCase()} />
        </>
      );
    case "table":
      return hasSpareCells(token) ? <Plain text={token.raw.trimEnd()} /> : renderTable(token);
    case "strong":
    case "em":
    case "del":
      return <token.type>{renderAll(token.tokens)}</token.type>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      if (!safeAddress(token.href)) return token.raw;
      return withTitle(<Link to={token.href}>{token.text.trim() ? renderAll(token.tokens) : token.href}</Link>, token);
    case "image":
      if (!safeAddress(token.href) && !token.href.startsWith("data:image/")) return token.raw;
      return withTitle(<RemoteImage address={token.href} alt={token.text} />, token);
    case "br":
    case "hr":
      return <token.type />;
    case "html":
      return token.block ? <p class="plain">{token.raw.trimEnd()}</p> : token.raw;
    case "text":
      return token.tokens ? renderAll(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "space":
      return null;
    default:
      return token.raw;
  }
}

const withTitle = (element: ComponentChildren, { title }: { title?: string | null }) => [element, title && ` (${title})`];

/** A list keeps its own numbers, unless they are all the same. */
function renderList({ items, ordered, start }: Tokens.List) {
  const numbered = ordered && items.some(({ raw }) => parseInt(raw) !== start);
  const children = items.map(({ raw, tokens }, index) => (
    <li key={index} value={numbered ? parseInt(raw) : undefined}>
      {renderAll(tokens)}
    </li>
  ));
  const List = ordered ? "ol" : "ul";
  return (
    <List dir={directionOf(items[0]?.text)} {...(ordered && { start: Number(start) })}>
      {children}
    </List>
  );
}

/** The lexer drops the cells of a row that outnumber the header's. */
function hasSpareCells({ raw, header }: Tokens.Table): boolean {
  return raw.split("\n").some((row) => row.replace(/^\s*\||\\.|\|\s*$/g, "").split("|").length > header.length);
}

function renderTable({ header, rows, raw }: Tokens.Table) {
  const row = (cells: Tokens.TableCell[], Cell: "th" | "td") => (
    <tr>
      {cells.map((cell, index) => (
        <Cell key={index} style={{ textAlign: cell.align ?? "start" }}>
          {renderAll(cell.tokens)}
        </Cell>
      ))}
    </tr>
  );
  return (
    <table dir={directionOf(raw)} tabIndex={0}>
      <thead>{row(header, "th")}</thead>
      <tbody>{rows.map((cells) => row(cells, "td"))}</tbody>
    </table>
  );
}

/** Text that nests too deeply for the stack is shown plain. */
function parse(text: string, breaks: boolean): ComponentChildren {
  try {
    if (!/^[ >]{100}/m.test(text)) return renderAll(Lexer.lex(text, { gfm: true, breaks, tokenizer: new KeepingTokenizer() }));
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
  }
  return <Plain text={text} />;
}

export function Plain({ text }: { text: string }) {
  return (
    <p class="plain" dir="auto">
      {text}
    </p>
  );
}

/** A single line break is kept, as in a chat, unless the text is `wrapped` by hand. */
export function Markdown({ text, wrapped = false }: { text: string; wrapped?: boolean }) {
  const { shown, whole, rest } = useClamp(text);
  const content = useMemo(() => (whole ? <Plain text={shown} /> : parse(shown, !wrapped)), [shown, whole, wrapped]);
  return (
    <div class="prose">
      {content}
      {rest}
    </div>
  );
}
