import { MessagesSquare } from "lucide-preact";
import { useAccount } from "../lib/account";
import { useLoad } from "../lib/load";
import { Curl, firstMessage } from "../ui/Curl";
import { href } from "../lib/route";
import { Split } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { ConversationList } from "./ConversationList";
import { ConversationView } from "./ConversationView";

export function ConversationsView({ path: [id, tab] }: { path: string[] }) {
  const { api } = useAccount();
  const any = useLoad(async (signal) => (await api.conversations.list({ limit: 1, archived: "all", signal })).data.length > 0, [api], {
    on: ({ type }) => type === "conversation.created" || type === "conversation.deleted",
  });
  const list = <ConversationList current={id} whenNone={any.data === false && <NoConversations />} />;
  return (
    <Split label="Conversations" open={id !== undefined} list={list}>
      {id === undefined ? (
        <Loaded load={any}>
          {(found) =>
            found ? (
              <Empty icon={MessagesSquare} title="Choose a conversation">
                <p>
                  Or press <kbd>/</kbd> to search all of them.
                </p>
              </Empty>
            ) : (
              <NoConversations />
            )
          }
        </Loaded>
      ) : (
        <ConversationView key={id} id={id} tab={tab} />
      )}
    </Split>
  );
}

function NoConversations() {
  return (
    <Empty icon={MessagesSquare} title="No conversations yet">
      <p>
        <a href={href(["data"])}>Import an export</a>, or store a first message. It shows here as it arrives.
      </p>
      <Curl {...firstMessage} />
    </Empty>
  );
}
