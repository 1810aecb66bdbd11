import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { write } from "../lib/changes";
import { explain } from "../lib/errors";
import { asError } from "../lib/load";

/** What a form holds, by its fields' names. */
export class Values {
  constructor(
    private readonly data: FormData,
    private readonly touched: Set<string>,
  ) {}

  /** The part of a patch whose fields were edited, so that saving it leaves others' changes alone. */
  edited<T extends object>(patch: T): Partial<T> {
    return Object.fromEntries(Object.entries(patch).filter(([name]) => this.touched.has(name))) as Partial<T>;
  }

  /** As it was typed. */
  raw(name: string): string {
    const value = this.data.get(name);
    return typeof value === "string" ? value.replaceAll("\r\n", "\n") : "";
  }

  /** Undefined if it is blank. */
  text(name: string): string | undefined {
    return this.raw(name).trim() || undefined;
  }

  number(name: string): number | undefined {
    return this.text(name) === undefined ? undefined : Number(this.raw(name));
  }

  /** The lines that are not blank. */
  lines(name: string): string[] {
    return this.raw(name)
      .split("\n")
      .filter((line) => line.trim());
  }

  checked(name: string): boolean {
    return this.data.has(name);
  }
}

interface FormProps {
  submit: (values: Values) => Promise<unknown>;
  footer: (busy: boolean) => ComponentChildren;
  children: ComponentChildren;
}

/** Shows why a submission failed, and keeps what was typed. */
export function Form({ submit, footer, children }: FormProps) {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const element = useRef<HTMLFormElement>(null);
  const edits = useRef({ touched: new Set<string>(), saved: false }).current;
  // Once saved, the fields follow what is stored again.
  useLayoutEffect(() => {
    if (edits.saved && edits.touched.size === 0) element.current?.reset();
  }, [edits, children]);
  const send = (form: HTMLFormElement) => {
    const sent = edits.touched;
    const values = new Values(new FormData(form), sent);
    Object.assign(edits, { touched: new Set(), saved: false });
    setState({ busy: true });
    write(() => submit(values)).then(
      () => {
        edits.saved = true;
        setState({ busy: false });
      },
      (thrown: unknown) => {
        sent.forEach((name) => edits.touched.add(name));
        setState({ busy: false, error: asError(thrown) });
      },
    );
  };
  return (
    <form
      ref={element}
      class="form"
      onInput={({ target }) => edits.touched.add((target as HTMLInputElement).name)}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) send(event.currentTarget);
      }}
    >
      {children}
      {error && (
        <p class="notice bad plain" role="alert">
          {explain(error)}
        </p>
      )}
      <div class="buttons">{footer(busy)}</div>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  value?: string | number | null;
  hint?: ComponentChildren;
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
  type?: "number" | "password";
  /** Makes it a text area. */
  rows?: number;
  /** Makes it a choice, of values and their labels. */
  options?: Record<string, string>;
}

export function Field({ label, value, hint, type, rows, options, ...rest }: FieldProps) {
  const id = useId();
  const control = { ...rest, id, "aria-describedby": hint ? `${id}-hint` : undefined };
  const initial = String(value ?? "");
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {options && (
        <select {...control}>
          <Choices of={options} initial={initial} />
        </select>
      )}
      {rows && <textarea {...control} dir="auto" rows={rows} defaultValue={initial} />}
      {type === "number" && <input {...control} type="number" step="any" min={0} defaultValue={initial} />}
      {type === "password" && <input {...control} type="password" autocomplete="off" />}
      {!options && !rows && !type && <input {...control} defaultValue={initial} autocomplete="off" autocapitalize="off" />}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check({ label, name, checked, disabled }: { label: string; name: string; checked?: boolean; disabled?: boolean }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} defaultChecked={checked} disabled={disabled} />
      {label}
    </label>
  );
}

function Choices({ of, initial }: { of: Record<string, string>; initial?: string }) {
  return Object.entries(of).map(([value, label]) => (
    <option key={value} value={value} {...(value === initial && { defaultSelected: true })}>
      {label}
    </option>
  ));
}

/** A choice that takes effect at once. */
export function Select({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: string;
  options: Record<string, string>;
  onChange: (value: string) => void;
}) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      <Choices of={options} />
    </select>
  );
}
