import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { concerns, onChanges, spaced, type Concern } from "./changes";
import { isTransient } from "./errors";

export interface Load<T> {
  /** It outlasts a reload that fails for a passing reason. */
  data: T | undefined;
  error: Error | undefined;
  /** The data is not yet that of the present inputs. */
  pending: boolean;
  reload: () => void;
}

export interface LoadOptions {
  /** The events that make it read again, as every write from this page does. */
  on?: Concern;
  /** Those among them that can wait a few seconds when they come thick. */
  lazily?: Concern;
  /** Milliseconds between readings, for what has no events. */
  every?: number;
  /** Milliseconds to wait for the inputs to settle. The last data stays meanwhile. */
  debounce?: number;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** Reads when the inputs change. A reload waits for the reading under way, so that a busy feed cannot starve it. */
export function useLoad<T>(read: (signal: AbortSignal) => Promise<T>, inputs: unknown[], { on, lazily, every, debounce }: LoadOptions = {}): Load<T> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- The inputs are checked where this hook is called.
  const reader = useMemo(() => read, inputs);
  const [result, setResult] = useState<{ reader: unknown; data?: T; error?: Error }>();
  const rerun = useRef<() => void>(undefined);
  const reload = useCallback(() => rerun.current?.(), []);

  useEffect(() => {
    const stop = new AbortController();
    let asked = 0;
    const run = async () => {
      for (let answered = 0; answered < asked;) {
        answered = asked;
        const outcome = await reader(stop.signal).then(
          (data) => ({ data }),
          (thrown: unknown) => ({ error: asError(thrown) }),
        );
        if (stop.signal.aborted) return;
        const passing = "error" in outcome && isTransient(outcome.error);
        setResult((last) => ({ reader, data: passing && last?.reader === reader ? last.data : undefined, ...outcome }));
      }
      asked = 0;
    };
    rerun.current = () => {
      if (asked++ === 0) void run();
    };
    const timer = setTimeout(reload, debounce);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [reader, reload, debounce]);

  const wanted = useRef({ on, lazily });
  wanted.current = { on, lazily };
  useEffect(() => {
    const reloadSoon = spaced(reload);
    return onChanges((changes) => {
      const { on, lazily } = wanted.current;
      if (concerns(changes, (event) => on?.(event) === true && !lazily?.(event))) reload();
      else if (concerns(changes, on)) reloadSoon();
    });
  }, [reload]);

  useEffect(() => {
    const timer = every ? setInterval(() => document.hidden || reload(), every) : undefined;
    return () => clearInterval(timer);
  }, [every, reload]);

  const pending = result?.reader !== reader;
  const shown = pending && debounce === undefined ? undefined : result;
  return { data: shown?.data, error: shown?.error, pending, reload };
}
