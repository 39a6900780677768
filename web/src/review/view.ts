// One game to study: step through it, try moves of one's own, and retry its errors.

import { type Place, type View, amend } from "../address";
import { Board, arrow } from "../board";
import { type Child, button, faint, fill, html } from "../dom";
import type { Game, Move, ReviewedMove } from "../model";
import { isMate, isSame, moverOf } from "../rules";
import { Stage } from "../stage";
import { capital, numbered } from "../words";
import { Graph } from "./graph";
import {
  type Spot,
  fenAt,
  find,
  inGame,
  isError,
  isReviewed,
  moveAt,
  pathAfter,
  pathOf,
  step,
  verdictAt,
} from "./lines";
import { MoveList } from "./list";
import { arrowsAt, noteOn } from "./note";

/** An engine, where the page has one. */
export interface Assistant {
  element: HTMLElement;
  /** Told of each spot that is shown, and of none when it should rest. */
  attend(subject?: { game: Game; spot: Spot; note: Element }): void;
  /** Judges a move from a spot. */
  judge(game: Game, spot: Spot, move: Move): Promise<ReviewedMove>;
}

export class ReviewView implements View {
  private readonly board = new Board(this.play.bind(this));
  private readonly graph = new Graph((ply) => this.open(String(ply)));
  private readonly list = new MoveList(this.open.bind(this));
  readonly stage: Stage;
  readonly element: HTMLElement;
  private place: Place = {};
  private spot: Spot;
  /** Said once, at the next spot to be shown. */
  private remark: Child;

  constructor(
    private game: Game,
    private readonly assistant?: Assistant,
  ) {
    const go = (to: () => Spot) => () => this.open(pathOf(to()));
    const controls = [
      { text: "«", name: "Start", key: "Home", act: go(() => step(inGame(this.spot), -Infinity)) },
      { text: "‹", name: "Back", key: "ArrowLeft", act: go(() => step(this.spot, -1)) },
      { text: "›", name: "Forward", key: "ArrowRight", act: go(() => step(this.spot, 1)) },
      { text: "»", name: "End", key: "End", act: go(() => step(this.spot, Infinity)) },
      { text: "Next error", key: "N", act: this.openError.bind(this, 1, false) },
      { text: "Retry", name: "Retry an error", key: "R", act: () => this.openError(this.place.retry ? 1 : 0, true) },
      { text: "Flip", key: "F", act: () => amend({ flip: this.place.flip ? undefined : "1" }) },
    ];
    this.stage = new Stage(
      this.board,
      controls,
      ...(assistant ? [assistant.element] : []),
      this.graph.element,
      this.list.element,
    );
    this.element = this.stage.element;
    this.spot = find(game);
    this.draw();
  }

  setGame(game: Game): void {
    if (game === this.game) return;
    this.game = game;
    this.draw();
  }

  show(place: Place): void {
    const { game } = this;
    const spot = (this.spot = find(game, place.at));
    const error = place.retry && isError(verdictAt(game, spot)) ? verdictAt(game, spot) : undefined;
    this.place = { ...place, retry: error && place.retry };
    const shown = error ? step(spot, -1) : spot;
    this.board.show({
      fen: fenAt(shown),
      chess960: game.chess960,
      orientation: place.flip ? "black" : "white",
      last: moveAt(shown),
      arrows: error ? arrow(error, "red") : arrowsAt(game, spot),
    });
    this.element.classList.toggle("retrying", Boolean(error));
    const task = error && [
      html(
        "p",
        {},
        html("strong", {}, `${capital(moverOf(error))} to play.`),
        ` Find a better move than ${numbered(error)}.`,
      ),
      html("p", {}, button("Show the answer", this.open.bind(this, pathOf(spot)), { class: "link" })),
    ];
    const hadFocus = this.stage.note.contains(document.activeElement);
    fill(this.stage.note, this.remark, ...(task ?? noteOn(game, spot, this.open.bind(this)))).scrollTop = 0;
    if (hadFocus) this.stage.note.focus();
    this.stage.note.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    this.remark = undefined;
    this.graph.point(inGame(spot).depth);
    this.list.point(spot);
    this.assistant?.attend(error ? undefined : { game, spot, note: this.stage.note });
  }

  press(key: string): boolean {
    if (key === "Escape") this.open(pathOf(inGame(this.spot)));
    return this.stage.press(key);
  }

  leave(): void {
    this.assistant?.attend();
  }

  private draw(): void {
    this.list.draw(this.game);
    this.graph.element.hidden = !isReviewed(this.game);
    this.list.element.hidden = this.game.written.moves.length === 0 && Boolean(this.assistant);
    if (isReviewed(this.game)) this.graph.draw(this.game);
  }

  private open(at: string): void {
    amend({ at, retry: undefined });
  }

  private say(text: string, mood: string): void {
    this.remark = html("p", { class: `remark ${mood}` }, text);
  }

  /** Goes to the first error that is at least `skipped` half-moves on. */
  private openError(skipped: number, isRetry: boolean): void {
    const moves = isReviewed(this.game) ? this.game.moves : undefined;
    const errors = moves?.flatMap((move, index) => (isError(move) ? [index + 1] : [])) ?? [];
    const from = inGame(this.spot).depth + (this.spot.line.parent ? 1 : skipped);
    const next = errors.find((ply) => ply >= from);
    const ply = next ?? errors[0];
    if (ply === undefined) this.say(moves ? "This game has no errors." : "This game has no review.", "");
    else if (next === undefined) this.say("There is no later error, so here is the first.", "");
    amend(ply === undefined ? {} : { at: String(ply), retry: isRetry ? "1" : undefined });
  }

  private play(move: Move): void {
    const error = verdictAt(this.game, this.spot);
    if (this.place.retry && error) void this.check(move, error);
    else this.open(pathAfter(this.spot, move));
  }

  private async check(move: Move, error: ReviewedMove): Promise<void> {
    const [game, spot, before] = [this.game, this.spot, step(this.spot, -1)];
    const isKnown = isSame(move, error.best) || isSame(move, error) || isMate(move);
    if (!isKnown && this.assistant) this.stage.note.prepend(html("p", {}, faint(`Judging ${move.san}…`)));
    const verdict = isKnown ? undefined : await this.assistant?.judge(this.game, before, move).catch(() => undefined);
    if (game !== this.game || !this.place.retry || pathOf(spot) !== pathOf(this.spot)) return;
    if (isSame(move, error.best)) {
      this.say(`Yes, ${move.san} is best.`, "right");
      this.open(`${pathOf(spot)}.best.1`);
    } else if (isMate(move) || (verdict && !isError(verdict))) {
      this.say(`Yes, ${move.san} is good too.`, "right");
      this.open(pathAfter(before, move));
    } else {
      const fault = isSame(move, error)
        ? `${move.san} is the move of the game.`
        : `${move.san} is not Lucena's choice.`;
      this.say(`${verdict ? `${move.san} is an error too.` : fault} Try again.`, "wrong");
      amend({});
    }
  }
}
