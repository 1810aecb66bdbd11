import { ImageOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Link, safeAddress } from "./Link";

/** Loading an image tells its host that it was read, and its address can carry stolen text. So it waits to be asked. */
export function RemoteImage({ address, alt }: { address: string; alt: string }) {
  const [allowed, setAllowed] = useState<string>();
  const [failed, setFailed] = useState(false);
  const url = safeAddress(address);
  if (!failed && (allowed === address || /^data:image\/(png|jpeg|gif|webp);/.test(address))) {
    return <img class="picture" src={address} alt={alt} onError={() => setFailed(true)} />;
  }
  return (
    <span class="chip">
      <ImageOff size={16} />
      <Link to={address}>{alt || "Image"}</Link>
      {url?.protocol === "https:" && !failed ? (
        <Button onClick={() => setAllowed(address)}>Load from {url.host}</Button>
      ) : (
        <small>{failed ? "failed to load" : "not shown"}</small>
      )}
    </span>
  );
}
