// Servers behind one proxy share an origin, so names start with the page's path.
export const named = (name: string) => `hansard:${location.pathname}:${name}`;

/** A browser that refuses storage just forgets. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function recall(name: string): string | undefined {
  return attempt(() => sessionStorage.getItem(named(name)) ?? localStorage.getItem(named(name))) ?? undefined;
}

/** Keeps a value for this tab, or if `lasting` for this browser. */
export function keep(name: string, value: string, lasting = true) {
  forget(name);
  attempt(() => (lasting ? localStorage : sessionStorage).setItem(named(name), value));
}

/** Given a value, it spares any other, which another tab may have kept since. */
export function forget(name: string, value?: string) {
  attempt(() => {
    for (const storage of [sessionStorage, localStorage]) {
      if (value === undefined || storage.getItem(named(name)) === value) storage.removeItem(named(name));
    }
  });
}
