import { useState } from "preact/hooks";
import { compact, number, utcDay } from "../lib/format";
import { Card } from "../ui/layout";

interface Props {
  title: string;
  days: string[];
  series: { label: string; values: number[] }[];
}

/** The top of the axis: a round number whose half is whole. */
function ceiling(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  return Math.max(2, Math.ceil(highest / unit / 2) * 2 * unit);
}

/** Stacked bars. The pointer or the arrow keys pick the day whose figures the legend gives. */
export function Chart({ title, days, series }: Props) {
  const [picked, setPicked] = useState<number>();
  const top = ceiling(Math.max(...days.map((_, day) => series.reduce((total, { values }) => total + (values[day] ?? 0), 0))));
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) setPicked(Math.min(days.length - 1, Math.max(0, (picked ?? days.length) + step)));
  };
  return (
    <Card title={title}>
      <div class="meta" aria-live="polite">
        <span>{picked === undefined ? "In all" : utcDay(days[picked] ?? "")}</span>
        {series.map(({ label, values }, index) => (
          <span key={label}>
            <i class={`swatch series-${index}`} /> {label}{" "}
            <b>{number(picked === undefined ? values.reduce((a, b) => a + b) : (values[picked] ?? 0))}</b>
          </span>
        ))}
      </div>
      <div
        class="chart"
        role="group"
        aria-label={`${title} by day; the arrow keys pick one`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerLeave={() => setPicked(undefined)}
      >
        <div class="axis">
          <span>{compact(top)}</span>
          <span>{compact(top / 2)}</span>
          <span>0</span>
        </div>
        <div class="bars">
          {days.map((date, day) => (
            <div key={date} class={day === picked ? "picked" : undefined} onPointerEnter={() => setPicked(day)}>
              {series.map(({ label, values }, index) => (
                <i key={label} class={`series-${index}`} style={{ height: `${((values[day] ?? 0) / top) * 100}%` }} />
              ))}
            </div>
          ))}
        </div>
        <div class="dates">
          <span>{utcDay(days[0] ?? "")}</span>
          <span>{utcDay(days.at(-1) ?? "")}</span>
        </div>
      </div>
    </Card>
  );
}
