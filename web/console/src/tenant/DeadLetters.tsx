import type { FeedEvent } from "@hansard-db/client";
import { MailCheck, RotateCw, Trash2 } from "lucide-preact";
import { useAccount } from "../lib/account";
import { usePages } from "../lib/pages";
import { href } from "../lib/route";
import { Button } from "../ui/Button";
import { Table, Time } from "../ui/data";
import { ask } from "../ui/dialog";
import { Body, Header } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { act } from "../ui/toasts";

function subject({ user, conversation_id, message_id, namespace, key }: FeedEvent) {
  if (namespace && key) return <a href={href(["memory", namespace, "entries", key], { user })}>{key}</a>;
  return conversation_id && <a href={href(["conversations", conversation_id], { user, message: message_id })}>{conversation_id}</a>;
}

export function DeadLetters({ consumer }: { consumer: string }) {
  const { tenant, canWrite } = useAccount();
  const list = usePages((page) => tenant.consumers.deadLetters(consumer, page), [tenant, consumer], { every: 5000 });
  const redrive = (ids?: string[]) => act(() => tenant.consumers.redrive(consumer, ids), "Queued for delivery");
  const discard = (id: string) =>
    ask({
      title: "Discard the event?",
      action: "Discard",
      danger: true,
      body: <p>This consumer will never get it.</p>,
      run: () => tenant.consumers.ack(consumer, [id]),
    });
  const actions = ({ delivery_id = "" }: FeedEvent) =>
    canWrite && (
      <>
        <Button icon={RotateCw} label="Deliver again" onClick={() => redrive([delivery_id])} />
        <Button icon={Trash2} label="Discard" onClick={() => discard(delivery_id)} />
      </>
    );
  const empty = (
    <Empty icon={MailCheck} title="No dead letters">
      <p>An event comes here when this consumer has failed on it too often.</p>
    </Empty>
  );
  return (
    <>
      <Header title={consumer} detail="Dead letters" back={href(["workers"])}>
        {canWrite && Boolean(list.data?.items.length) && (
          <Button icon={RotateCw} tone="primary" onClick={() => redrive()}>
            Deliver all again
          </Button>
        )}
      </Header>
      <Body>
        <Paged list={list} empty={empty}>
          {(events) => (
            <Table
              label="Dead letters"
              rows={events}
              columns={{
                Event: ({ type }) => <code>{type}</code>,
                User: ({ user }) => user,
                About: subject,
                Attempts: ({ attempt }) => attempt,
                When: ({ created_at }) => <Time at={created_at} />,
                Actions: actions,
              }}
            />
          )}
        </Paged>
      </Body>
    </>
  );
}
