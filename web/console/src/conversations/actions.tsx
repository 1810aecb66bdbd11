import type { Conversation, Hansard, Message } from "@hansard-db/client";
import { count } from "../lib/format";
import { conversationLink, conversationsLink, titleOf } from "../lib/links";
import { go } from "../lib/route";
import { ask } from "../ui/dialog";
import { askToEdit } from "../ui/edit";
import { Check, Field } from "../ui/form";

export function createConversation(api: Hansard) {
  ask({
    title: "New conversation",
    action: "Create",
    body: (
      <>
        <Field label="Title" name="title" hint="Without one, it is named after what is said." />
        <Field label="Namespace" name="namespace" placeholder="default" hint="Where what is learned from it goes." />
      </>
    ),
    run: async (values) => {
      const { id } = await api.conversations.create({ title: values.text("title"), namespace: values.text("namespace") });
      go(conversationLink(id));
    },
  });
}

export function renameConversation(api: Hansard, { id, title }: Conversation) {
  ask({
    title: "Rename the conversation",
    action: "Rename",
    body: <Field label="Title" name="title" value={title} required />,
    run: (values) => api.conversations.update(id, { title: values.text("title") }),
  });
}

export function deleteConversation(api: Hansard, { id, title, message_count }: Conversation) {
  ask({
    title: "Delete the conversation?",
    action: "Delete",
    danger: true,
    body: (
      <>
        <p>
          <b>{titleOf(title)}</b> goes for good, with its {count(message_count, "message")} and what was learned only from it.
        </p>
        <Check label="Keep what was learned" name="keep" />
      </>
    ),
    run: async (values) => {
      await api.conversations.delete(id, { keep_entries: values.checked("keep") });
      go(conversationsLink([]), { replace: true });
    },
  });
}

export function editMessage(api: Hansard, { conversation_id, id, content, revision }: Message) {
  askToEdit({
    title: "Edit the message",
    revision,
    body: <Field label="Text" name="content" value={content} rows={10} hint="The present text is kept as a revision." />,
    save: (values, ifMatch) => api.messages.update(conversation_id, id, { content: values.raw("content") }, { ifMatch }),
    readLatest: () => api.messages.get(conversation_id, id).then(({ revision, content }) => ({ revision, text: content })),
  });
}

export function deleteMessage(api: Hansard, message: Message, onDeleted: (message: Message) => void) {
  ask({
    title: "Delete the message?",
    action: "Delete",
    danger: true,
    body: (
      <>
        <p>It goes for good, with its revisions.</p>
        <Check label="Also delete all that follows it" name="subtree" />
      </>
    ),
    run: async (values) => {
      await api.messages.delete(message.conversation_id, message.id, { subtree: values.checked("subtree") });
      onDeleted(message);
    },
  });
}
