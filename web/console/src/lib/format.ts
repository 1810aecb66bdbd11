const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const distance = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const utcDayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const momentFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const number = (value: number) => whole.format(value);
export const compact = (value: number) => short.format(value);
export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;
export const count = (value: number, one: string, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const moment = (time: string) => momentFormat.format(new Date(time));
export const utcDay = (date: string) => (Number.isNaN(Date.parse(date)) ? date : utcDayFormat.format(new Date(date)));
export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

export function bytes(size: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(size, 1)) / 10));
  return `${Number((size / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power] ?? ""}`;
}

const units = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** "5m ago" or "in 2d", and a date beyond a month. */
export function relative(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  if (Math.abs(seconds) > 31 * 86_400) return dayFormat.format(new Date(time));
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  if (unit) return distance.format(Math.round(seconds / unit[1]), unit[0]);
  return seconds > 5 ? distance.format(Math.round(seconds), "second") : "just now";
}

/** Seconds as the API takes them, such as "30d". None is "". */
export function duration(seconds: number | null): string {
  if (!seconds) return "";
  const [name, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return `${seconds / length}${name.charAt(0)}`;
}

/** Indents a value. JSON that came as text keeps its own digits if it has long ones. */
export function json(value: unknown): string {
  if (typeof value !== "string") return JSON.stringify(value ?? null, null, 2);
  try {
    return /^\s*[[{]/.test(value) && !/\d{16}/.test(value) ? JSON.stringify(JSON.parse(value), null, 2) : value;
  } catch {
    return value;
  }
}
