import { GitBranch } from "lucide-preact";
import { useAccount } from "../lib/account";
import { conversationLink } from "../lib/links";
import { Button } from "../ui/Button";
import { explain } from "../ui/states";
import { act } from "../ui/toasts";
import type { Reading } from "./reader";

export function Notices({ id, reading: { stretch, jump, error }, retry }: { id: string; reading: Reading; retry: () => void }) {
  const { api, canWrite } = useAccount();
  return (
    <div role="status">
      {error && (
        <p class="notice bar bad">
          <span class="grow">{explain(error)}</span>
          <Button onClick={retry}>Try again</Button>
        </p>
      )}
      {jump?.missing && <p class="notice bar">That message has been deleted. These are the latest.</p>}
      {stretch?.aside && (
        <p class="notice bar">
          <GitBranch size={16} />
          <span class="grow">This is not the active branch.</span>
          <a href={conversationLink(id)}>Show the active one</a>
          {canWrite && (
            <Button onClick={() => act(() => api.conversations.update(id, { leaf_id: stretch.messages.at(-1)?.id }))}>Make it active</Button>
          )}
        </p>
      )}
    </div>
  );
}
