import type { Message } from "@hansard-db/client";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { conversationLink } from "../lib/links";
import { go } from "../lib/route";
import { Button } from "../ui/Button";

/** Shows a sibling's branch. Looking changes nothing: the active branch stays what the bot follows. */
export function BranchSwitcher({ message: { conversation_id, id, sibling_ids } }: { message: Message }) {
  if (sibling_ids.length < 2) return null;
  const place = sibling_ids.indexOf(id);
  const to = (sibling: string | undefined) => ({ disabled: sibling === undefined, onClick: () => go(conversationLink(conversation_id, sibling)) });
  return (
    <span class="branches" role="group" aria-label="Branches">
      <Button icon={ChevronLeft} label="Previous branch" {...to(sibling_ids[place - 1])} />
      {place + 1} / {sibling_ids.length}
      <Button icon={ChevronRight} label="Next branch" {...to(sibling_ids[place + 1])} />
    </span>
  );
}
