// The board, on which moves are made by dragging, tapping or typing.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key, MoveMetadata } from "@lichess-org/chessground/types";
import type { VNode } from "snabbdom";

import type { Color, Judgement, Move } from "../model";
import { destinations, isInCheck, play, squaresOf, turnOf } from "../rules";
import { shortcut } from "../ui/keys";
import { closeDialogue, openDialogue } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import { SIGNS, capital } from "../words";
import type { Arrow, Brush } from "./arrows";
import { PieceImage, cornerOf } from "./diagram";

export interface Scene {
  fen: string;
  chess960: boolean;
  orientation: Color;
  last?: Move | undefined;
  /** Shown on the square that the last move reached. */
  mark?: Judgement | "right" | "wrong" | undefined;
  arrows?: Arrow[];
  /** Without it the pieces cannot be moved. */
  onMove?: ((move: Move) => void) | undefined;
  /** The user's side in a game, which may move ahead while the other thinks. */
  premover?: Color | undefined;
  onArrow?: (arrow: Arrow) => void;
  /** For setting up a position. Pieces are dragged anywhere, unless taps are wanted. */
  editor?: { onChange: (placement: string) => void; onTap: ((square: Key) => void) | undefined };
}

const PROMOTIONS = { q: "queen", r: "rook", b: "bishop", n: "knight" };
const MARKS = { ...SIGNS, right: "✓", wrong: "✗" };

const shapesOf = ({ arrows = [] }: Scene): DrawShape[] =>
  arrows.map(({ from, to, brush }) => ({ orig: from, dest: from === to ? undefined : to, brush }));

/** It sits on the corner of its square, but never beyond the board's edge. */
function Mark({ scene: { last, mark, orientation } }: { scene: Scene }) {
  const square = last && squaresOf(last)?.[1];
  if (!square || !mark || !MARKS[mark]) return undefined;
  const { x, y } = cornerOf(square, orientation);
  const style = `left: ${12.5 * Math.min(x + 0.7, 7.54)}%; top: ${12.5 * Math.max(y - 0.16, 0)}%`;
  return (
    <span class={`mark ${mark}`} style={style} aria-hidden>
      {MARKS[mark]}
    </span>
  );
}

/** Chessground owns its elements, and is told only of what has changed, so that a redraw never ends a drag. */
class Ground {
  private readonly api: Api;
  private shownPosition = "";
  private shownShapes = "";

  constructor(
    element: HTMLElement,
    private scene: Scene,
  ) {
    this.api = Chessground(element, {
      fen: scene.fen,
      orientation: scene.orientation,
      ranksPosition: "left",
      disableContextMenu: true,
      // It would guess wrongly in Chess960, and the next scene moves the rook anyway.
      autoCastle: false,
      animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 160 },
      draggable: { deleteOnDropOff: Boolean(scene.editor) },
      movable: { events: { after: this.drop.bind(this) } },
      drawable: { onChange: this.draw.bind(this) },
      events: {
        change: () => this.edit(() => this.scene.editor?.onChange(this.api.getFen())),
        select: (square) => this.edit(() => this.scene.editor?.onTap?.(square)),
      },
    });
    // It draws a frame later, when the board may be off the screen, and divides by the board's size.
    const { dom } = this.api.state;
    const measure = dom.bounds;
    dom.bounds = Object.assign(() => (measure().width ? measure() : new DOMRect(0, 0, 1, 1)), { clear: measure.clear });
    // It remembers where it is, and the things above it may change in height.
    for (const start of ["mousedown", "touchstart"])
      element.addEventListener(start, measure.clear, { capture: true, passive: true });
    this.show(scene);
  }

  show(scene: Scene): void {
    this.scene = scene;
    const { fen, orientation, last, onMove, premover, editor } = scene;
    const position = JSON.stringify([fen, orientation, last?.uci, Boolean(onMove), premover, Boolean(editor?.onTap)]);
    if (position !== this.shownPosition) {
      this.shownPosition = position;
      const mover = premover ?? (onMove && turnOf(fen));
      this.api.set({
        fen,
        orientation,
        turnColor: turnOf(fen),
        check: !editor && isInCheck(fen),
        lastMove: (last && squaresOf(last)) ?? [],
        premovable: { enabled: Boolean(premover) },
        movable: editor
          ? { free: true, color: editor.onTap ? undefined : "both" }
          : { free: false, color: mover, dests: onMove ? destinations(fen, scene.chess960) : new Map() },
      });
      if (!premover) this.api.cancelPremove();
      else if (onMove) this.api.playPremove();
    }
    const shapes = shapesOf(scene);
    if (JSON.stringify(shapes) !== this.shownShapes) this.api.setAutoShapes(shapes);
    this.shownShapes = JSON.stringify(shapes);
  }

  destroy(): void {
    this.api.destroy();
  }

  /** Whatever the user did to the pieces, the next scene decides where they stand. */
  private reset(): void {
    this.shownPosition = "";
    redraw();
  }

  private edit(change: () => void): void {
    if (!this.scene.editor) return;
    change();
    redraw();
  }

  private draw([shape]: DrawShape[]): void {
    if (!shape || !this.scene.onArrow) return;
    this.api.setShapes([]);
    this.scene.onArrow({ from: shape.orig, to: shape.dest ?? shape.orig, brush: shape.brush as Brush });
    redraw();
  }

  private drop(from: Key, to: Key, { premove }: MoveMetadata): void {
    const { fen } = this.scene;
    const finish = (move?: Move) => {
      if (move && this.scene.fen === fen) this.scene.onMove?.(move);
      this.reset();
    };
    const promotion = play(fen, `${from}${to}q`);
    if (!promotion || premove || this.scene.editor) {
      finish(promotion ?? play(fen, from + to));
      return;
    }
    const choice = ([letter, role]: [string, string]) => {
      const choose = () => {
        closeDialogue();
        finish(play(fen, from + to + letter));
      };
      return (
        <button type="button" class="button" aria-label={capital(role)} onclick={choose}>
          <PieceImage color={turnOf(fen)} role={role} />
        </button>
      );
    };
    openDialogue("Promote to", () => <div class="promotion">{Object.entries(PROMOTIONS).map(choice)}</div>, finish);
  }
}

const grounds = new WeakMap<object, Ground>();

function typeMove(entry: HTMLInputElement, { fen, onMove }: Scene): void {
  const text = entry.value.trim();
  // What was typed comes first, so that bxc3 is the pawn's capture wherever there is one.
  const spellings = [text, capital(text.toLowerCase()), text.toUpperCase(), text.toLowerCase(), `${text}q`];
  const move = spellings.map((spelling) => play(fen, spelling)).find(Boolean);
  if (move && onMove) {
    entry.value = "";
    onMove(move);
    return;
  }
  entry.setCustomValidity(
    onMove ? `${text} is not one legal move here. Moves look like e4, Nbd2, O-O or e2e4.` : "No move can be made now.",
  );
  entry.reportValidity();
}

/** For those who use no pointer. It is shown while it has the focus. */
function MoveEntry({ scene }: { scene: Scene }) {
  shortcut("m", () => document.querySelector<HTMLElement>(".entry")?.focus());
  const press = ({ key, target }: KeyboardEvent) => {
    const entry = target as HTMLInputElement;
    entry.setCustomValidity("");
    if (key === "Escape") entry.blur();
    if (key === "Enter") typeMove(entry, scene);
  };
  return (
    <input
      class="entry"
      aria-label="Type a move"
      placeholder="A move, such as Nf3"
      autocapitalize="off"
      autocomplete="off"
      onkeydown={press}
    />
  );
}

export function Board({ scene }: { scene: Scene }) {
  const hook = {
    insert: ({ elm }: VNode) => grounds.set(elm as Node, new Ground(elm as HTMLElement, scene)),
    postpatch: (_: VNode, { elm }: VNode) => grounds.get(elm as Node)?.show(scene),
    destroy: ({ elm }: VNode) => grounds.get(elm as Node)?.destroy(),
  };
  return (
    <div class="board">
      <div role="img" aria-label={scene.fen} hook={hook} />
      <Mark scene={scene} />
      {!scene.editor && <MoveEntry scene={scene} />}
    </div>
  );
}
