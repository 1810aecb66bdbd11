import { Braces, ChevronRight, CornerDownRight, FileX, Lightbulb, Link2, Wrench, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Badge } from "../ui/data";
import { AttachmentView } from "./AttachmentView";
import type { Block } from "./blocks";
import { Value } from "./Code";
import { Link, safeAddress } from "./Link";
import { Markdown, Plain } from "./Markdown";
import { RemoteImage } from "./RemoteImage";

/** `verbatim` shows text as a model gets it, and not as Markdown. `children` come first. */
export function Blocks({ of, verbatim, children }: { of: Block[]; verbatim?: boolean; children?: ComponentChildren }) {
  return (
    <div class="blocks">
      {children}
      {of.map((block, index) =>
        verbatim && block.kind === "text" ? <Plain key={index} text={block.text} /> : <BlockView key={index} block={block} />,
      )}
    </div>
  );
}

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "text":
      return <Markdown text={block.text} />;
    case "reasoning":
      return (
        <Fold icon={Lightbulb} title="Reasoning" glimpse={block.text}>
          <Markdown text={block.text} />
        </Fold>
      );
    case "call":
    case "result": {
      const title = block.kind === "call" ? `Call ${block.name}` : `Result${block.name && ` of ${block.name}`}`;
      return (
        <Fold icon={block.kind === "call" ? Wrench : CornerDownRight} title={title} glimpse={block.value} failed={block.failed}>
          <Value of={block.value} />
        </Fold>
      );
    }
    case "attachment":
      return <AttachmentView key={block.file.id} file={block.file} />;
    case "remote":
      if (block.image) return <RemoteImage address={block.address} alt={block.name} />;
      return (
        <span class="chip">
          <Link2 size={16} />
          <Link to={block.address}>{block.name || (safeAddress(block.address)?.href ?? "A file that is not stored here")}</Link>
        </span>
      );
    case "missing":
      return (
        <span class="chip">
          <FileX size={16} />
          {block.name}
          <small>not in the export</small>
        </span>
      );
    case "other":
      return (
        <Fold icon={Braces} title={block.name}>
          <Value of={block.value} />
        </Fold>
      );
  }
}

interface FoldProps {
  icon: LucideIcon;
  title: string;
  glimpse?: unknown;
  failed?: boolean;
  children: ComponentChildren;
}

/** Its content is made only once it is opened. */
export function Fold({ icon: Icon, title, glimpse = "", failed, children }: FoldProps) {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon size={15} />
        <b class="clip">{title}</b>
        {failed && <Badge tone="bad">failed</Badge>}
        <span class="grow clip">{!open && (typeof glimpse === "string" ? glimpse : JSON.stringify(glimpse)).slice(0, 160)}</span>
        <ChevronRight size={15} class="chevron" />
      </summary>
      {open && children}
    </details>
  );
}
