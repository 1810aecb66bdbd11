import { useAccount } from "../lib/account";
import { Body, Header } from "../ui/layout";
import { Erase } from "./Erase";
import { Export } from "./Export";
import { Importer } from "./Importer";
import { Imports } from "./Imports";

export function DataView() {
  const { canWrite } = useAccount();
  return (
    <>
      <Header title="Import & export" />
      <Body>
        {canWrite ? <Importer /> : <p class="notice">Your key is read-only, so it can export, but not import or erase.</p>}
        <Imports />
        <Export />
        {canWrite && <Erase />}
      </Body>
    </>
  );
}
