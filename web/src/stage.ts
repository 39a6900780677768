// The layout of every view that has a board: a heading, the board, a row of buttons and a panel.

import type { Board } from "./board";
import { button, html } from "./dom";

export interface Control {
  text: string;
  name?: string;
  key: string;
  act: () => void;
}

export class Stage {
  readonly heading = html("header");
  readonly note = html("div", { class: "note", "aria-live": "polite", tabindex: 0 });
  readonly element: HTMLElement;

  constructor(
    private readonly board: Board,
    private readonly controls: Control[],
    ...below: Element[]
  ) {
    const buttons = controls.map(({ text, name = text, key, act }) =>
      button(text, act, {
        "aria-label": name,
        title: `${name} (${key.replace("Arrow", "")})`,
        "aria-keyshortcuts": key,
      }),
    );
    const panel = html("div", { class: "panel" }, this.note, ...below);
    this.element = html("main", { class: "stage" }, this.heading, board.element, html("nav", {}, ...buttons), panel);
  }

  press(key: string): boolean {
    const control = this.controls.find((it) => it.key.toLowerCase() === key.toLowerCase());
    control?.act();
    if (key === "m") this.board.entry.focus();
    return Boolean(control) || key === "m";
  }
}
