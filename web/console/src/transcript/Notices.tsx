import { GitBranch } from "lucide-preact";
import { useAccount } from "../lib/account";
import { conversationLink } from "../lib/links";
import { Button } from "../ui/Button";
import { Stale } from "../ui/states";
import { act } from "../ui/toasts";
import type { Reading } from "./reader";

export function Notices({ id, reading: { stretch, jump, error }, retry }: { id: string; reading: Reading; retry: () => void }) {
  const { api, canWrite } = useAccount();
  return (
    <div role="status">
      {error && <Stale error={error} retry={retry} />}
      {jump?.missing && <p class="notice bar">This conversation has no such message. These are the latest.</p>}
      {stretch?.aside && (
        <p class="notice bar">
          <GitBranch size={16} />
          <span class="grow">This is not the active branch.</span>
          <a href={conversationLink(id)}>Show the active one</a>
          {canWrite && <Button onClick={() => act(() => api.conversations.update(id, { leaf_id: stretch.aside }))}>Make it active</Button>}
        </p>
      )}
    </div>
  );
}
