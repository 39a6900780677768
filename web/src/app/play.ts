// A game against the engine. All of it is in the address.

import type { Lucena } from "../../../bindings/wasm/js/index";
import { type Place, type View, amend, visit } from "../address";
import { Board } from "../board";
import { faint, fill, html, picker } from "../dom";
import type { Analysis, Color, Move } from "../model";
import { START, moverOf, playAll, turnOf } from "../rules";
import { Stage } from "../stage";
import { capital, inLine } from "../words";

const LEVELS = ["600", "900", "1200", "1500", "1800", "2100", "2400", "2700", "3000", "full"];
const SIDES: Color[] = ["white", "black"];
/** A reply that comes at once is hard to follow. */
const LEAST_MILLISECONDS = 300;

const nameOf = (level: string) => (level === "full" ? "Full strength" : `Level ${level}`);

export class PlayView implements View {
  private readonly board = new Board((move) => this.reach([...this.moves, move]));
  private readonly levels = picker("Level", LEVELS.map(nameOf), (index) => amend({ level: LEVELS[index] }));
  private readonly sides = picker(
    "Side",
    SIDES.map((side) => `Play ${capital(side)}`),
    (index) => amend({ side: SIDES[index] }),
  );
  private readonly stage: Stage;
  readonly element: HTMLElement;
  private moves: Move[] = [];
  private level = "1500";
  private side: Color = "white";
  private result = "*";
  private thought = new AbortController();

  constructor(
    private readonly engine: Lucena,
    review: (pgn: string) => void,
  ) {
    const lastOwn = () => this.moves.findLastIndex((move) => moverOf(move) === this.side);
    this.stage = new Stage(this.board, [
      { text: "Take back", key: "T", act: () => this.reach(this.moves.slice(0, Math.max(lastOwn(), 0))) },
      { text: "New game", key: "G", act: () => visit({ tab: "play", level: this.level, side: this.side }) },
      { text: "Review the game", key: "R", act: () => review(this.pgn()) },
    ]);
    this.element = this.stage.element;
    this.element.classList.add("solving");
    fill(this.stage.heading, html("div", { class: "choices" }, this.levels, this.sides));
  }

  show(place: Place): void {
    document.title = "Play Lucena";
    this.level = LEVELS.find((level) => level === place.level) ?? "1500";
    this.side = place.side === "black" ? "black" : "white";
    this.levels.selectedIndex = LEVELS.indexOf(this.level);
    this.sides.selectedIndex = SIDES.indexOf(this.side);
    this.moves = playAll(START, place.moves?.split("-") ?? []);
    this.draw(null);
    this.leave();
    const { signal } = (this.thought = new AbortController());
    this.think(signal).catch((error: unknown) => {
      if (!signal.aborted) this.stage.note.prepend(html("p", { class: "error" }, (error as Error).message));
    });
  }

  press(key: string): boolean {
    return this.stage.press(key);
  }

  leave(): void {
    this.thought.abort();
  }

  private get isOwnTurn(): boolean {
    return turnOf(this.moves.at(-1)?.fen ?? START) === this.side;
  }

  private draw(ending: Analysis["ending"]): void {
    const last = this.moves.at(-1);
    this.result = ending?.result ?? "*";
    this.board.show({
      fen: last?.fen ?? START,
      chess960: false,
      orientation: this.side,
      last,
      isFrozen: Boolean(ending) || !this.isOwnTurn,
    });
    const state = ending
      ? `${capital(ending.text)}, ${ending.result}.`
      : this.isOwnTurn
        ? "Your move."
        : "Lucena is thinking…";
    fill(
      this.stage.note,
      html("p", {}, html("strong", {}, state)),
      html("p", {}, faint(this.moves.map(inLine).join(" "))),
    );
  }

  /** On the user's turn the search only tells whether the game has ended. */
  private async think(signal: AbortSignal): Promise<void> {
    const [moves, elo] = [this.moves.map((move) => move.san), this.level === "full" ? undefined : Number(this.level)];
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
    const { ending, lines } = await this.engine.analyse({
      moves,
      elo,
      signal,
      ...(this.isOwnTurn ? { depth: 1 } : { time: 1 }),
    });
    const reply = lines[0]?.moves[0];
    if (ending) {
      this.draw(ending);
    } else if (reply && !this.isOwnTurn) {
      await pause;
      if (!signal.aborted) this.reach([...this.moves, reply]);
    }
  }

  private reach(moves: Move[]): void {
    amend({ moves: moves.map((move) => move.uci).join("-") || undefined });
  }

  private pgn(): string {
    const names = ["You", `Lucena, ${nameOf(this.level).toLowerCase()}`];
    const [White, Black] = this.side === "white" ? names : names.reverse();
    const tags = Object.entries({
      Date: new Date().toLocaleDateString("sv").replaceAll("-", "."),
      White,
      Black,
      Result: this.result,
    });
    return `${tags.map(([name, value = ""]) => `[${name} "${value}"]\n`).join("")}\n${this.moves.map(inLine).join(" ")} ${this.result}\n`;
  }
}
