import type { Attachment } from "@hansard-db/client";
import { Paperclip } from "lucide-preact";
import { useState } from "preact/hooks";
import { bytes } from "../lib/format";
import { useSignedAddress } from "./signed";

export function AttachmentView({ file }: { file: Attachment }) {
  const address = useSignedAddress(file.id);
  const [unplayable, setUnplayable] = useState(false);
  const name = file.name || "Unnamed file";
  const media = { src: address ?? undefined, onError: () => setUnplayable(true) };
  const type = unplayable || address === null ? "file" : file.type;
  return (
    <figure class="attachment">
      {type === "image" && <img class="picture" {...media} alt={file.caption || name} {...fitted(file)} />}
      {type === "audio" && <audio {...media} controls preload="metadata" aria-label={name} />}
      {type === "video" && <video class="picture" {...media} controls preload="metadata" aria-label={name} />}
      <figcaption class={type === "file" ? "chip" : "meta"}>
        {type === "file" && <Paperclip size={16} />}
        <a href={address ? `${address}&download=true` : undefined} download>
          {name}
        </a>
        <small>{address === null ? "unavailable" : bytes(file.size)}</small>
        {file.caption && <span>{file.caption}</span>}
      </figcaption>
    </figure>
  );
}

/** A size that is known before the picture comes keeps the transcript from jumping. */
function fitted({ width, height }: Attachment) {
  if (!width || !height) return {};
  const scale = Math.min(1, 480 / width, 320 / height);
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}
