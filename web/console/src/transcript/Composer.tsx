import type { Message } from "@hansard-db/client";
import { SendHorizontal } from "lucide-preact";
import { useAccount } from "../lib/account";
import { conversationLink } from "../lib/links";
import { go, route } from "../lib/route";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Select } from "../ui/form";
import { act } from "../ui/toasts";
import { endOfBranch } from "./branch";
import { draftOf } from "./drafts";

const roles = { user: "User", assistant: "Assistant", system: "System" };

/** Adds a message to the end of the active branch, or of the one through the message `aside`. */
export function Composer({ id, aside }: { id: string; aside: string | undefined }) {
  const { api } = useAccount();
  const draft = draftOf(api, id);
  const { content, role } = useStore(draft);
  const setContent = (content: string) => draft.set({ ...draft.value, content });
  const send = () => {
    if (!content.trim()) return;
    setContent("");
    act(async () => {
      try {
        await api.messages.append(id, { role: role as Message["role"], content, parent_id: aside && (await endOfBranch(api, id, aside)) });
      } catch (thrown) {
        setContent([content, draft.value.content].filter(Boolean).join("\n"));
        throw thrown;
      }
      if (route.value.path[1] === id) go(conversationLink(id));
    });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  };
  return (
    <div class="composer">
      <textarea
        aria-label="Add a message"
        placeholder="Add a message"
        dir="auto"
        rows={1}
        value={content}
        onInput={(event) => setContent(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Select label="Role" value={role} options={roles} onChange={(role) => draft.set({ ...draft.value, role })} />
      <Button icon={SendHorizontal} label="Send" tone="primary" disabled={!content.trim()} onClick={send} />
    </div>
  );
}
