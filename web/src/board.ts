// The board, on which moves are made by dragging, tapping or typing.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";

import { button, html } from "./dom";
import type { Color, Move } from "./model";
import { START, destinations, isInCheck, play, squaresOf, turnOf } from "./rules";
import { capital } from "./words";

export interface Arrow {
  squares: [Key, Key] | undefined;
  brush: "green" | "red" | "blue";
}

export interface Scene {
  fen: string;
  chess960: boolean;
  orientation: Color;
  last?: Move | undefined;
  arrows?: Arrow[];
  isFrozen?: boolean;
}

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

export const arrow = (move: Move | null | undefined, brush: Arrow["brush"]): Arrow[] =>
  move ? [{ squares: squaresOf(move), brush }] : [];

export class Board {
  private readonly ground = html("div", { role: "img" });
  private readonly promotion = html("dialog", { "aria-label": "Promote to" });
  readonly element = html("div", { class: "board" }, this.ground, this.promotion);
  /** For those who use no pointer. It is shown while it has the focus. */
  readonly entry = html("input", {
    class: "entry",
    "aria-label": "Type a move",
    placeholder: "A move, such as Nf3",
    autocapitalize: "off",
  });
  private scene: Scene = { fen: START, chess960: false, orientation: "white" };
  private api: Api | undefined;

  constructor(private readonly onMove: (move: Move) => void) {
    this.element.append(this.entry);
    this.promotion.addEventListener("close", () => this.show(this.scene));
    this.entry.addEventListener("input", () => this.entry.setCustomValidity(""));
    this.entry.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.entry.blur();
      if (key === "Enter") this.readEntry();
    });
    // Chessground remembers where it is, and the things above it may change in height.
    for (const start of ["mousedown", "touchstart"]) {
      this.element.addEventListener(start, () => this.api?.state.dom.bounds.clear(), { capture: true, passive: true });
    }
  }

  show(scene: Scene): void {
    this.scene = scene;
    const { fen, orientation, last } = scene;
    this.ground.setAttribute("aria-label", fen);
    this.api ??= this.mount(orientation);
    this.api.set({
      fen,
      orientation,
      turnColor: turnOf(fen),
      check: isInCheck(fen),
      lastMove: (last && squaresOf(last)) ?? [],
      movable: { color: turnOf(fen), dests: scene.isFrozen ? new Map() : destinations(fen, scene.chess960) },
    });
    const shapes = (scene.arrows ?? []).flatMap(({ squares, brush }) =>
      squares ? [{ orig: squares[0], dest: squares[1], brush }] : [],
    );
    this.api.setAutoShapes(shapes);
  }

  private mount(orientation: Color): Api {
    const api = Chessground(this.ground, {
      orientation,
      // It would guess wrongly in Chess960, and the next scene moves the rook anyway.
      autoCastle: false,
      animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 150 },
      premovable: { enabled: false },
      movable: { free: false, events: { after: this.drop.bind(this) } },
    });
    // It draws a frame later, when the board may be off the screen, and divides by the board's size.
    const { dom } = api.state;
    const measure = dom.bounds;
    dom.bounds = Object.assign(() => (measure().width ? measure() : new DOMRect(0, 0, 1, 1)), { clear: measure.clear });
    return api;
  }

  private drop(from: Key, to: Key): void {
    if (this.attempt(from + to)) return;
    const choice = ([letter, name]: [string, string]) =>
      button(name, () => {
        this.promotion.close();
        this.attempt(from + to + letter);
      });
    this.promotion.replaceChildren(...Object.entries(PROMOTIONS).map(choice));
    this.promotion.showModal();
  }

  private readEntry(): void {
    const text = this.entry.value.trim();
    // What was typed comes first, so that bxc3 is the pawn's capture wherever there is one.
    const spellings = [text, capital(text.toLowerCase()), text.toUpperCase(), text.toLowerCase(), `${text}q`];
    if (!this.scene.isFrozen && spellings.some((spelling) => this.attempt(spelling))) {
      this.entry.value = "";
    } else {
      this.entry.setCustomValidity(
        this.scene.isFrozen
          ? "It is not your move."
          : `${text} is not one legal move here. Moves look like e4, Nbd2, O-O or e2e4.`,
      );
      this.entry.reportValidity();
    }
  }

  private attempt(text: string): boolean {
    const move = play(this.scene.fen, text);
    if (move) this.onMove(move);
    return Boolean(move);
  }
}
