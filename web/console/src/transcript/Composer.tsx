import type { Message } from "@hansard-db/client";
import { SendHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { conversationLink } from "../lib/links";
import { go, route } from "../lib/route";
import { Button } from "../ui/Button";
import { Select } from "../ui/form";
import { act } from "../ui/toasts";

const roles = { user: "User", assistant: "Assistant", system: "System" };

/** Adds a message to the active branch, or after `parent`. */
export function Composer({ id, parent }: { id: string; parent: string | undefined }) {
  const { api } = useAccount();
  const [content, setContent] = useState("");
  const [role, setRole] = useState("user");
  const send = () => {
    if (!content.trim()) return;
    setContent("");
    act(async () => {
      try {
        await api.messages.append(id, { role: role as Message["role"], content, parent_id: parent });
      } catch (thrown) {
        setContent((typed) => content + typed);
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
        rows={1}
        value={content}
        onInput={(event) => setContent(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Select label="Role" value={role} options={roles} onChange={setRole} />
      <Button icon={SendHorizontal} label="Send" tone="primary" disabled={!content.trim()} onClick={send} />
    </div>
  );
}
