import type { ComponentChildren } from "preact";
import { moment, percent, relative } from "../lib/format";

export type Tone = "good" | "warn" | "bad" | "info";

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone ?? ""}`}>{children}</span>;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={moment(at)}>
      {relative(at)}
    </time>
  );
}

export function Meter({ label, value }: { label: string; value: number }) {
  return (
    <span class="meter" title={label}>
      <progress aria-label={label} value={value} />
      {percent(value)}
    </span>
  );
}

/** Labelled values. Those that are empty are left out. */
export function Facts({ of, large }: { of: Record<string, ComponentChildren>; large?: boolean }) {
  const given = Object.entries(of).filter(([, value]) => value || value === 0);
  return (
    <dl class={large ? "facts large" : "facts"}>
      {given.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TableProps<T> {
  label: string;
  rows: T[];
  columns: Record<string, (row: T) => ComponentChildren>;
}

/** On a phone each row becomes a block of labelled values. */
export function Table<T>({ label, rows, columns }: TableProps<T>) {
  const cells = Object.entries(columns);
  return (
    <table class="table" aria-label={label}>
      <thead>
        <tr>
          {cells.map(([name]) => (
            <th key={name} data-label={name}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {cells.map(([name, cell]) => (
              <td key={name} data-label={name}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
