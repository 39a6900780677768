// Keyboard shortcuts. A view declares them as it is drawn, so they are always those of what is on the screen.

import { redraw } from "./redraw";

const shortcuts = new Map<string, () => void>();

export const forgetShortcuts = () => shortcuts.clear();

/** `key` is a letter in lower case, or a name such as `ArrowLeft`. */
export function shortcut(key: string, act: () => void): void {
  shortcuts.set(key, act);
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select, dialog, dialog *");
  const act = shortcuts.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
  redraw();
});
