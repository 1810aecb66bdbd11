import { Activity } from "lucide-preact";
import { useAccount } from "../lib/account";
import { number } from "../lib/format";
import { useLoad } from "../lib/load";
import { usePages } from "../lib/pages";
import { href } from "../lib/route";
import { Curl } from "../ui/Curl";
import { Badge, Table } from "../ui/data";
import { Body, Header } from "../ui/layout";
import { Empty, Loaded, Paged } from "../ui/states";
import { DeadLetters } from "./DeadLetters";

export function WorkersView({ path: [consumer] }: { path: string[] }) {
  return consumer === undefined ? <Overview /> : <DeadLetters key={consumer} consumer={consumer} />;
}

const lag = (events: number) => (events === 0 ? <Badge tone="good">caught up</Badge> : <Badge tone="warn">{number(events)} behind</Badge>);

function Overview() {
  const { tenant } = useAccount();
  const status = useLoad((signal) => tenant.status({ signal }), [tenant], { every: 2000 });
  const consumers = usePages((page) => tenant.consumers.list(page), [tenant], { every: 5000 });
  const empty = (
    <Empty icon={Activity} title="No consumers yet">
      <p>A consumer hands this tenant's events to a worker of your own.</p>
      <Curl forTenant method="PUT" path="/v1/consumers/audit" body={{ types: ["message.completed"] }} />
    </Empty>
  );
  return (
    <>
      <Header title="Workers" detail="The events that wait for each" />
      <Body>
        <h2>Built in</h2>
        <Loaded load={status}>
          {({ workers }) => (
            <Table label="Built-in workers" rows={workers} columns={{ Worker: ({ name }) => name, Lag: ({ pending }) => lag(pending) }} />
          )}
        </Loaded>
        <h2>Your consumers</h2>
        <Paged list={consumers} empty={empty}>
          {(rows) => (
            <Table
              label="Consumers"
              rows={rows}
              columns={{
                Consumer: ({ name }) => <a href={href(["workers", name])}>{name}</a>,
                Events: ({ types }) => <code>{types.join(", ")}</code>,
                Lag: (consumer) => lag(consumer.lag),
                "Handed out": ({ unacknowledged }) => number(unacknowledged),
                "Dead letters": ({ dead_letters }) => <Badge tone={dead_letters > 0 ? "bad" : undefined}>{number(dead_letters)}</Badge>,
              }}
            />
          )}
        </Paged>
      </Body>
    </>
  );
}
