import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { download } from "../lib/download";
import { Button } from "../ui/Button";
import { Card } from "../ui/layout";
import { toastFailure } from "../ui/toasts";

const formats = [
  ["zip", "ZIP"],
  ["jsonl", "JSON Lines"],
  ["markdown", "Markdown"],
] as const;

export function Export() {
  const { api } = useAccount();
  const [busy, setBusy] = useState(false);
  const save = async (format: (typeof formats)[number][0]) => {
    setBusy(true);
    await download(api.export({ format })).catch(toastFailure);
    setBusy(false);
  };
  return (
    <Card title="Export">
      <p class="muted">The ZIP holds every conversation, file and entry, and can be imported again whole.</p>
      <div class="row wrap">
        {formats.map(([format, label]) => (
          <Button key={format} icon={Download} disabled={busy} onClick={() => void save(format)}>
            {label}
          </Button>
        ))}
        <small role="status">{busy && "Exporting…"}</small>
      </div>
    </Card>
  );
}
