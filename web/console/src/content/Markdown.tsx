import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useClamp } from "./clamp";
import { Code } from "./Code";
import { Link } from "./Link";
import { RemoteImage } from "./RemoteImage";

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
      return <blockquote>{renderAll(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{renderAll(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "checkbox":
      return <input type="checkbox" checked={token.checked} disabled aria-label={token.checked ? "Done" : "To do"} />;
    case "code":
      return <Code text={token.text} language={token.lang?.split(/\s/)[0]?.toLowerCase()} />;
    case "table":
      return renderTable(token);
    case "strong":
    case "em":
    case "del":
      return <token.type>{renderAll(token.tokens)}</token.type>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return <Link to={token.href}>{renderAll(token.tokens)}</Link>;
    case "image":
      return <RemoteImage address={token.href} alt={token.text} />;
    case "br":
    case "hr":
      return <token.type />;
    case "html":
      return token.block ? <p class="plain">{token.raw.trimEnd()}</p> : token.raw;
    case "text":
      return token.tokens ? renderAll(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return null;
  }
}

function renderTable({ header, rows }: Tokens.Table) {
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
    <table tabIndex={0}>
      <thead>{row(header, "th")}</thead>
      <tbody>{rows.map((cells) => row(cells, "td"))}</tbody>
    </table>
  );
}

/** Text that nests too deeply for the stack is shown plain. */
function parse(text: string, breaks: boolean): ComponentChildren {
  try {
    if (!/^[ >]{100}/m.test(text)) return renderAll(Lexer.lex(text, { gfm: true, breaks }));
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
  }
  return <Plain text={text} />;
}

function Plain({ text }: { text: string }) {
  return <p class="plain">{text}</p>;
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
