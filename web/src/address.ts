// The place being shown is kept in the address, so that a reload, a link and Back all return to it.

import { html } from "./dom";

export type Place = Record<string, string | undefined>;

/** One screen, which is told of each place that it is to show. */
export interface View {
  element: HTMLElement;
  show(place: Place): void;
  /** Acts on a key, and says whether it was one of its own. */
  press?(key: string): boolean;
  /** Whether what it is made from has changed since it was shown. */
  isStale?(): boolean;
  /** Stops whatever it still has under way. */
  leave?(): void;
}

let place: Place = {};
let render: (place: Place) => View | undefined = () => undefined;
let current: View | undefined;
let retry: number | undefined;

export function linkTo(to: Place): string {
  const pairs = Object.entries(to).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return `#${new URLSearchParams(pairs).toString()}`;
}

/** In a notebook's frame, following the link itself would load the notebook. */
export function anchor(text: string, to: Place, kind?: string): HTMLAnchorElement {
  const link = html("a", { href: linkTo(to), class: kind }, text);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(to);
  });
  return link;
}

/** Shows the present place again. */
export function refresh(): void {
  const view = render(place);
  if (view !== current) current?.leave?.();
  current = view;
  view?.show(place);
}

function record(method: "pushState" | "replaceState", mayRetry = true): void {
  clearTimeout(retry);
  try {
    history[method](null, "", linkTo(place));
  } catch {
    // Safari refuses many changes in quick succession, and a notebook's frame refuses all.
    if (mayRetry) retry = setTimeout(record, 10_000, method, false);
  }
}

/** Goes to another place, from which Back returns. */
export function visit(to: Place): void {
  place = to;
  record("pushState");
  refresh();
}

/** Changes some of the present place. */
export function amend(changes: Place): void {
  place = { ...place, ...changes };
  record("replaceState");
  refresh();
}

/** Starts following the address and the keyboard. `choose` puts up the view for a place. */
export function follow(choose: typeof render): void {
  render = choose;
  const read = () => {
    place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    refresh();
  };
  addEventListener("hashchange", read);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, dialog *");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (current?.press?.(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
  });
  read();
}

/** The index that a number from 1 in the address stands for, held within a list. */
export function indexIn(list: { length: number }, number: string | undefined): number {
  return Math.max(0, Math.min(Math.trunc(Number(number)) || 1, list.length) - 1);
}
