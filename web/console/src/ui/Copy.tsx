import { Check, Copy as CopyIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { toast } from "./toasts";

export function Copy({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser does not let this page copy. Select the text instead.", true);
    }
  };
  return <Button icon={copied ? Check : CopyIcon} label={copied ? "Copied" : label} onClick={() => void copy()} />;
}
