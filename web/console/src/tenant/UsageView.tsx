import type { Hansard, Usage } from "@hansard-db/client";
import { ChartColumn } from "lucide-preact";
import { useAccount } from "../lib/account";
import { bytes, number } from "../lib/format";
import { useLoad } from "../lib/load";
import { all } from "../lib/pages";
import { setQuery, useRoute } from "../lib/route";
import { Curl, firstMessage } from "../ui/Curl";
import { Facts, Table } from "../ui/data";
import { Select } from "../ui/form";
import { Body, Header } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Chart } from "./Chart";

const periods = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", 365: "Last year" };

type Figure = "messages" | "bytes" | "input_tokens" | "output_tokens" | "total_tokens";
const sum = (rows: Usage[], figure: Figure) => rows.reduce((total, row) => total + row[figure], 0);

async function read(tenant: Hansard, length: number, user: string | undefined, signal: AbortSignal) {
  const days = Array.from({ length }, (_, index) => new Date(Date.now() - (length - 1 - index) * 86_400_000).toISOString().slice(0, 10));
  const listing = tenant.usage({ since: days[0], user, limit: 1000, signal });
  return { days, stored: (await listing).stored, rows: await all(listing) };
}

export function UsageView() {
  const { tenant, user } = useAccount();
  const { query } = useRoute();
  const period = Object.keys(periods).find((days) => days === query.get("days")) ?? "30";
  const only = query.get("of") === "user" ? user : undefined;
  const load = useLoad((signal) => read(tenant, Number(period), only, signal), [tenant, period, only], { every: 15_000 });
  return (
    <>
      <Header title="Usage" detail="By day, in UTC">
        {user && (
          <Select label="Whose" value={only ? "user" : ""} options={{ "": "All users", user: `Only ${user}` }} onChange={(of) => setQuery({ of })} />
        )}
        <Select label="Period" value={period} options={periods} onChange={(days) => setQuery({ days })} />
      </Header>
      <Body>
        <Loaded load={load}>
          {({ days, stored, rows }) => (
            <>
              <Facts
                large
                of={{
                  Conversations: number(stored.conversations),
                  Messages: number(stored.messages),
                  Stored: bytes(stored.bytes),
                  "Tokens in the period": number(sum(rows, "total_tokens")),
                }}
              />
              <small>Imported and forked messages count as stored, but not in the charts. Deleting does not lower the charts.</small>
              {rows.length > 0 ? <Figures days={days} rows={rows} /> : <NoUsage user={user ?? "me"} />}
            </>
          )}
        </Loaded>
      </Body>
    </>
  );
}

function Figures({ days, rows }: { days: string[]; rows: Usage[] }) {
  const byDay = days.map((day) => rows.filter((row) => row.day === day));
  const series = (label: string, figure: Figure) => ({ label, values: byDay.map((rows) => sum(rows, figure)) });
  const total = (model: string | null, figure: Figure) =>
    sum(
      rows.filter((row) => row.model === model),
      figure,
    );
  return (
    <>
      <Chart title="Messages" days={days} series={[series("Messages", "messages")]} />
      <Chart title="Tokens" days={days} series={[series("Input", "input_tokens"), series("Output", "output_tokens")]} />
      <Table
        label="By model"
        rows={[...new Set(rows.map(({ model }) => model))]}
        columns={{
          Model: (model) => model ?? <span class="muted">No model</span>,
          Messages: (model) => number(total(model, "messages")),
          Text: (model) => bytes(total(model, "bytes")),
          "Input tokens": (model) => number(total(model, "input_tokens")),
          "Output tokens": (model) => number(total(model, "output_tokens")),
        }}
      />
    </>
  );
}

function NoUsage({ user }: { user: string }) {
  return (
    <Empty icon={ChartColumn} title="Nothing in this period">
      <p>Tokens are counted from the stats that messages bring.</p>
      <Curl user={user} path={firstMessage.path} body={{ role: "assistant", content: "Hello.", stats: { input_tokens: 12, output_tokens: 2 } }} />
    </Empty>
  );
}
