import { useAccount } from "../lib/account";
import { signOut } from "../lib/credential";
import { go, href } from "../lib/route";
import { Button } from "../ui/Button";
import { ask } from "../ui/dialog";
import { Field } from "../ui/form";
import { Card } from "../ui/layout";
import { toast } from "../ui/toasts";
import { findSpeaker, noSuchSpeaker } from "./speakers";

export function Erase() {
  const { api, user = "", isTenant } = useAccount();
  const eraseUser = () =>
    ask({
      title: "Erase everything?",
      action: "Erase",
      danger: true,
      phrase: user,
      body: (
        <p>
          All conversations, files and memory of <b>{user}</b> are destroyed, and their keys revoked. This cannot be undone.
        </p>
      ),
      run: async () => {
        await api.erasure.self();
        go(href(isTenant ? ["users"] : [], { user: "" }), { replace: true });
        if (isTenant) toast(`Erased ${user}`);
        else signOut("Your data has been erased, and your keys revoked.");
      },
    });
  const eraseAuthor = () =>
    ask({
      title: "Erase a speaker?",
      action: "Erase",
      danger: true,
      body: (
        <>
          <p>Their messages in these conversations are destroyed, with what is remembered about them. This cannot be undone.</p>
          <Field
            label="Speaker"
            name="author"
            required
            hint="The messages' author, with the same capitals. “User” and “Assistant” label messages that have none."
          />
        </>
      ),
      run: async (values) => {
        const name = values.raw("author");
        const { found, others } = await findSpeaker(api, name);
        // Old revisions and running imports can hold a name that no list shows, so the erasure is asked for either way.
        await api.erasure.author(name);
        if (!found) throw new Error(noSuchSpeaker(name, others));
        toast(`Erased what ${name} said`);
      },
    });
  return (
    <Card title="Erase">
      <p class="muted">What is erased cannot be brought back, so export first.</p>
      <div class="row wrap">
        <Button onClick={eraseAuthor}>Erase a speaker…</Button>
        <Button tone="danger" onClick={eraseUser}>
          Erase everything…
        </Button>
      </div>
    </Card>
  );
}
