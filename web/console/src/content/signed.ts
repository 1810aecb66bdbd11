import type { Hansard } from "@hansard-db/client";
import { useEffect, useState } from "preact/hooks";
import { useAccount } from "../lib/account";
import { server } from "../lib/credential";

const lifetime = 3600;
type Grant = { address: Promise<string>; renewAt: number };
const grants = new WeakMap<Hansard, Map<string, Grant>>();

/** An address is used again for half its life, so that the browser's cache serves a picture that scrolls back in. */
function sign(api: Hansard, id: string): Promise<string> {
  const known = grants.get(api) ?? new Map<string, Grant>();
  grants.set(api, known);
  const grant = known.get(id);
  if (grant && grant.renewAt > Date.now()) return grant.address;
  // Behind a proxy the server may not know the address by which this page reaches it.
  const address = api.attachments.signUrl(id, { ttl: lifetime }).then(({ url }) => server + url.slice(url.lastIndexOf("/v1/signed/")));
  known.set(id, { address, renewAt: Date.now() + lifetime * 500 });
  address.catch(() => known.delete(id));
  return address;
}

/** An attachment's address, kept fresh. It is null if the server gives none. */
export function useSignedAddress(id: string): string | null | undefined {
  const { api } = useAccount();
  const [address, setAddress] = useState<string | null>();
  useEffect(() => {
    const renew = () => void sign(api, id).then(setAddress, () => setAddress(null));
    const timer = setInterval(renew, lifetime * 500);
    renew();
    return () => clearInterval(timer);
  }, [api, id]);
  return address;
}
