import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Store, useStore } from "../lib/store";
import { Button } from "./Button";
import { Field, Form, type Values } from "./form";

interface Dialog {
  title: string;
  body: ComponentChildren;
}

const current = new Store<Dialog | undefined>(undefined);
addEventListener("hashchange", closeDialog);

export function showDialog(title: string, body: ComponentChildren) {
  current.set({ title, body });
}

export function closeDialog() {
  current.set(undefined);
}

interface Question extends Dialog {
  /** The label of the button that goes ahead. */
  action: string;
  danger?: boolean;
  /** What must be typed to go ahead. */
  phrase?: string;
  run: (values: Values) => Promise<unknown>;
}

/** Asks before a write. The dialog stays open if the write fails. */
export function ask({ title, body, action, danger, phrase, run }: Question) {
  const submit = async (values: Values) => {
    const asking = current.value;
    if (phrase !== undefined && values.text("phrase") !== phrase.trim()) throw new Error(`Type “${phrase}” to go ahead`);
    await run(values);
    if (current.value === asking) closeDialog();
  };
  const footer = (busy: boolean) => (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button submit tone={danger ? "danger" : "primary"} disabled={busy}>
        {action}
      </Button>
    </>
  );
  showDialog(
    title,
    <Form submit={submit} footer={footer}>
      {body}
      {phrase !== undefined && <Field label={`Type “${phrase}” to confirm`} name="phrase" required />}
    </Form>,
  );
}

function Modal({ title, body }: Dialog) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={ref} aria-labelledby="dialog-title" onCancel={closeDialog}>
      <h2 id="dialog-title">{title}</h2>
      {body}
      <Button icon={X} label="Close" onClick={closeDialog} />
    </dialog>
  );
}

export function Dialogs() {
  const dialog = useStore(current);
  return dialog ? <Modal key={dialog.title} {...dialog} /> : null;
}
