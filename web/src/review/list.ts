// The moves of a game, with the author's notes and the review's.

import { type Child, button, faint, fill, html } from "../dom";
import type { Game, WrittenMove } from "../model";
import { moverOf } from "../rules";
import { SIGNS, clock, glyphsOf, inLine, numberOf, numbered, percent, readable } from "../words";
import { type Line, type Spot, branch, isReviewed, mainLine, pathOf, verdictAt } from "./lines";

const comments = (texts?: string[]) => readable(texts).map((text) => html("span", { class: "comment" }, text));

export class MoveList {
  readonly element = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
  private readonly buttons = new Map<string, HTMLElement>();
  private current: HTMLElement | undefined;
  private clicked: HTMLElement | undefined;

  constructor(private readonly open: (path: string) => void) {}

  draw(game: Game): void {
    this.buttons.clear();
    const line = mainLine(game);
    const rows: Child[] = [this.summary(game), this.aside(comments(line.foreword))];
    let isInterrupted = true;
    line.moves.forEach((move, index) => {
      const spot = { line, depth: index + 1 };
      const verdict = verdictAt(game, spot);
      if (isInterrupted || moverOf(move) === "white")
        rows.push(html("span", { class: "number" }, String(numberOf(move))));
      const cell = this.button(spot, move, move.san, `${moverOf(move)} ${verdict?.judgement ?? ""}`);
      const sign = verdict && SIGNS[verdict.judgement];
      if (sign && sign !== glyphsOf(move.glyphs))
        cell.append(html("b", { title: "Lucena's verdict" }, move.glyphs ? `\u00a0(${sign})` : sign));
      if (move.clock !== undefined) cell.append(html("time", {}, clock(move.clock)));
      const notes = [
        verdict?.reason && html("p", { class: `reason ${verdict.judgement}` }, html("span", {}, verdict.reason.text)),
        this.aside(comments(move.comments)),
        ...this.variations(game, spot, move).map((variation) => this.aside(variation)),
      ].filter(Boolean);
      rows.push(cell, ...notes);
      isInterrupted = notes.length > 0;
    });
    // Spreading tens of thousands of arguments would overflow the stack.
    fill(this.element).scrollTop = 0;
    for (const row of [...rows, this.aside(comments(line.afterword))]) if (row) this.element.append(row);
  }

  /** Marks the move at a spot, or else the one that its line branches from. */
  point(spot: Spot): void {
    const cell = this.buttons.get(pathOf(spot));
    if (!cell && spot.line.parent) {
      this.point(spot.line.parent);
      return;
    }
    this.current?.removeAttribute("aria-current");
    (this.current = cell)?.setAttribute("aria-current", "step");
    // What has just been clicked stays under the pointer. Nothing but the list ever scrolls.
    const top = (cell?.offsetTop ?? 0) - this.element.scrollTop;
    const isInSight = top >= 0 && top + 2 * (cell?.offsetHeight ?? 0) <= this.element.clientHeight;
    if (!isInSight && (!cell || cell !== this.clicked)) this.element.scrollTop += top - this.element.clientHeight / 4;
    this.clicked = undefined;
  }

  private summary(game: Game): Child {
    if (!isReviewed(game)) return undefined;
    const turns = game.turning_points.map((index) => {
      const move = game.moves[index];
      return (
        move &&
        button(numbered(move) + SIGNS[move.judgement], this.open.bind(this, String(index + 1)), {
          class: `move ${move.judgement}`,
        })
      );
    });
    const accuracy = `Accuracy: White ${percent(game.accuracy.white)}, Black ${percent(game.accuracy.black)}. `;
    return html("p", { class: "summary" }, accuracy, turns.length > 0 && faint("Turning points:"), ...turns);
  }

  private aside(children: Child[]): Child {
    return children.length > 0 && html("p", { class: "aside" }, ...children);
  }

  private variations(game: Game, spot: Spot, move: WrittenMove): Child[][] {
    const lines = (move.variations ?? []).flatMap((_, index) => branch(game, spot, `v${index}`) ?? []);
    return lines.map((line) => [
      "(",
      ...comments(line.foreword),
      ...this.inline(game, line),
      ")",
      ...comments(line.afterword),
    ]);
  }

  private inline(game: Game, line: Line): Child[] {
    return line.moves.flatMap((move, index) => {
      const spot = { line, depth: index + 1 };
      return [
        this.button(spot, move, inLine(move, index), ""),
        ...comments(move.comments),
        ...this.variations(game, spot, move).flat(),
      ];
    });
  }

  private button(spot: Spot, move: WrittenMove, text: string, classes: string): HTMLElement {
    const open = () => {
      this.clicked = cell;
      this.open(pathOf(spot));
    };
    // The arrow keys reach every move, so Tab need not stop at each.
    const cell = button(text + glyphsOf(move.glyphs), open, {
      class: `move ${classes}`,
      tabindex: spot.depth > 1 && -1,
    });
    this.buttons.set(pathOf(spot), cell);
    return cell;
  }
}
