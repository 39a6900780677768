// What lies over a screen: one dialogue at most, and messages.

import { X } from "lucide-static";
import type { VNode } from "snabbdom";

import type { Child } from "./jsx-runtime";
import { redraw } from "./redraw";
import { Button, classes } from "./widgets";

export interface Action {
  name: string;
  icon?: string;
  act: () => unknown;
}

interface Dialogue {
  title: string;
  view: () => Child;
  onCancel?: (() => void) | undefined;
}

interface Message {
  text: string;
  isTrouble?: boolean;
  action?: Action;
}

const NEWS_MILLISECONDS = 4000;

let dialogue: Dialogue | undefined;
const messages = new Map<string, Message>();

export function openDialogue(title: string, view: () => Child, onCancel?: () => void): void {
  dialogue = { title, view, onCancel };
  redraw();
}

export function closeDialogue(): void {
  dialogue = undefined;
  redraw();
}

function cancelDialogue(): void {
  dialogue?.onCancel?.();
  closeDialogue();
}

addEventListener("hashchange", cancelDialogue);

const closeAnd = (act: () => unknown) => () => {
  closeDialogue();
  act();
};

export function openMenu(title: string, actions: (Action | false | undefined)[]): void {
  openDialogue(title, () => (
    <div class="menu">
      {actions.map(
        (action) =>
          action && (
            <Button class="plain" icon={action.icon} act={closeAnd(action.act)}>
              {action.name}
            </Button>
          ),
      )}
    </div>
  ));
}

/** Asks before something that cannot be undone. */
export function confirm(question: string, detail: string, { name, act }: Action): void {
  openDialogue(question, () => (
    <>
      <p>{detail}</p>
      <div class="actions">
        <Button act={closeDialogue}>Cancel</Button>
        <Button class="danger" act={closeAnd(act)}>
          {name}
        </Button>
      </div>
    </>
  ));
}

/** It stays until it is closed or withdrawn, or another on the same topic replaces it. */
export function announce(topic: string, message: Message): void {
  messages.set(topic, message);
  redraw();
}

export function withdraw(topic: string): void {
  messages.delete(topic);
  redraw();
}

/** Good news, which goes by itself. */
export function tell(text: string): void {
  const message = { text };
  announce("news", message);
  setTimeout(() => messages.get("news") === message && withdraw("news"), NEWS_MILLISECONDS);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message || error.name : String(error));

export const complain = (error: unknown) => announce("trouble", { text: messageOf(error), isTrouble: true });

const modal = {
  insert: ({ elm }: VNode) => {
    (elm as HTMLDialogElement).showModal();
  },
  // Closing it gives the focus back.
  destroy: ({ elm }: VNode) => {
    (elm as HTMLDialogElement).close();
  },
};

export const Overlays = () => (
  <>
    {dialogue && (
      <dialog
        key={dialogue.title}
        aria-label={dialogue.title}
        hook={modal}
        oncancel={cancelDialogue}
        onmousedown={(event) => event.target === event.currentTarget && cancelDialogue()}
      >
        <div>
          <h2>{dialogue.title}</h2>
          {dialogue.view()}
          <Button class="plain close" icon={X} label="Close" act={cancelDialogue} />
        </div>
      </dialog>
    )}
    <div class="messages" role="status">
      {[...messages].map(([topic, { text, isTrouble, action }]) => (
        <div key={topic} class={classes("message", isTrouble && "trouble")}>
          <p>{text}</p>
          {action && <Button act={action.act}>{action.name}</Button>}
          {topic !== "news" && <Button class="plain" icon={X} label="Dismiss" act={() => withdraw(topic)} />}
        </div>
      ))}
    </div>
  </>
);
