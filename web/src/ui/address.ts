// The place being shown is kept in the address, so that a reload, a link and Back all return to it.

import { redraw } from "./redraw";

export type Place = Readonly<Record<string, string | undefined>>;

const RETRY_MILLISECONDS = 10_000;

const readAddress = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Every change makes a new object. */
export let place = readAddress();
let retry: number | undefined;

addEventListener("hashchange", () => {
  place = readAddress();
  redraw();
});

export function linkTo(to: Place): string {
  const pairs = Object.entries(to).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return `#${new URLSearchParams(pairs).toString()}`;
}

function record(method: "pushState" | "replaceState", mayRetry = true): void {
  clearTimeout(retry);
  try {
    history[method](null, "", linkTo(place));
  } catch {
    // Safari refuses many changes in quick succession, and a notebook's frame refuses all.
    if (mayRetry) retry = setTimeout(record, RETRY_MILLISECONDS, method, false);
  }
}

/** Goes to another place, from which Back returns. */
export function visit(to: Place): void {
  place = to;
  record("pushState");
  redraw();
}

/** Changes some of the present place. */
export function amend(changes: Place): void {
  place = { ...place, ...changes };
  record("replaceState");
  redraw();
}

/** A number in the address, held between two others. */
export function numberIn(text: string | undefined, least: number, most: number): number {
  return Math.max(least, Math.min(Math.trunc(Number(text)) || 0, most));
}
