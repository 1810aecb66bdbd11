import { Upload, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { bytes } from "../lib/format";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Meter } from "../ui/data";
import { Card } from "../ui/layout";
import { upload, uploads } from "./uploads";

export function Importer() {
  const { api, user } = useAccount();
  const [extract, setExtract] = useState(false);
  const take = (files: FileList | null | undefined) => void upload(api, user, [...(files ?? [])], extract);
  const over = useDrop(take);
  const choose = (input: HTMLInputElement) => {
    take(input.files);
    input.value = "";
  };
  return (
    <Card title="Import">
      <label class={over ? "drop over" : "drop"}>
        <Upload size={22} />
        <b>Drop an export here, or choose a file</b>
        <small>ChatGPT, Claude, Open WebUI, LibreChat, Telegram, Slack, Discord, WhatsApp or Hansard's own. A repeat adds nothing.</small>
        <input type="file" class="unseen" multiple onChange={(event) => choose(event.currentTarget)} />
      </label>
      <label class="check">
        <input type="checkbox" checked={extract} onChange={(event) => setExtract(event.currentTarget.checked)} />
        Learn facts and preferences from it
      </label>
      {useStore(uploads)
        .filter((item) => item.user === user)
        .map(({ file, sent, stop }) => (
          <div key={stop} class="row">
            <span class="grow clip">
              Uploading {file.name} ({bytes(file.size)})
            </span>
            <Meter label="Uploaded" value={sent / (file.size || 1)} />
            <Button icon={X} label="Cancel the upload" onClick={() => stop.abort()} />
          </div>
        ))}
    </Card>
  );
}

/** Takes files that are dropped anywhere on the page, and says whether some hover. */
function useDrop(take: (files: FileList | undefined) => void): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const hear = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") take(event.dataTransfer.files);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, hear, { signal: stop.signal, capture: true });
    return () => stop.abort();
  }, [take]);
  return over;
}
