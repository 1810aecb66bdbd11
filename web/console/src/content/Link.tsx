import type { ComponentChildren } from "preact";

/** Undefined unless the address is absolute and of the web or mail. */
export function safeAddress(address: string): URL | undefined {
  try {
    const url = new URL(address);
    return ["https:", "http:", "mailto:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** A link from a message. One that is not safe is only its text. */
export function Link({ to, children }: { to: string; children: ComponentChildren }) {
  const url = safeAddress(to);
  if (!url) return <>{children}</>;
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}
