import { ChevronsUpDown, LogOut, Moon, Sun, UserRound } from "lucide-preact";
import { useAccount } from "../lib/account";
import { signOutOfAllTabs } from "../lib/credential";
import { go, href } from "../lib/route";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Badge, Time } from "../ui/data";
import { sections, type Section } from "./sections";
import { theme, toggleTheme } from "./theme";

function leave() {
  go("#/");
  signOutOfAllTabs();
}

export function Navigation({ current, onChoice }: { current: string | undefined; onChoice: () => void }) {
  const { caller, user, isTenant } = useAccount();
  const dark = useStore(theme) === "dark";
  const links = (scope: Section["scope"]) =>
    sections
      .filter((section) => section.scope === scope)
      .map(({ name, label, icon: Icon }) => (
        <a key={name} class="place" href={href([name])} aria-current={name === current && "page"} onClick={onChoice}>
          <Icon size={17} />
          {label}
        </a>
      ));
  const who = (
    <>
      <UserRound size={17} />
      <span class="grow clip">{user ?? "Pick a user"}</span>
    </>
  );
  return (
    <nav class="navigation" aria-label="Main">
      {isTenant ? (
        <a class="who" href={href(["users"])} title="Pick a user" onClick={onChoice}>
          {who}
          <ChevronsUpDown size={15} />
        </a>
      ) : (
        <div class="who">{who}</div>
      )}
      {links("user")}
      {isTenant && <p class="label clip">Tenant · {caller.tenant}</p>}
      {isTenant && links("tenant")}
      <div class="grow" />
      {links("anyone")}
      <div class="meta standing">
        {caller.read_only && <Badge tone="warn">Read-only</Badge>}
        {caller.expires_at && (
          <span>
            Expires <Time at={caller.expires_at} />
          </span>
        )}
      </div>
      <div class="row foot">
        <Button icon={LogOut} tone="quiet" onClick={leave}>
          Sign out
        </Button>
        <Button icon={dark ? Sun : Moon} label={dark ? "Use the light theme" : "Use the dark theme"} onClick={toggleTheme} />
      </div>
    </nav>
  );
}
