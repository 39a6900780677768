// What the reader of a single-file page adds is kept in the browser's local storage, where it has any.

import { complain } from "../ui/overlays";
import { redraw } from "../ui/redraw";

/** The number is the version of what is stored. */
const PREFIX = "lucena page 1 ";

const values = new Map<string, unknown>();
let hasComplained = false;

addEventListener("storage", () => {
  values.clear();
  redraw();
});

export function kept<Value>(key: string, initial: Value): Value {
  try {
    if (!values.has(key)) values.set(key, JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"));
  } catch {
    // A notebook's frame has no storage.
  }
  return (values.get(key) ?? initial) as Value;
}

export function changeKept<Value>(key: string, initial: Value, change: (value: Value) => Value): void {
  values.set(key, change(kept(key, initial)));
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(values.get(key)));
  } catch {
    if (!hasComplained) complain("This browser keeps nothing for the page, so what you add lasts until it is closed.");
    hasComplained = true;
  }
  redraw();
}
