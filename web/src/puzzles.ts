// Puzzles to solve, each followed by its reason.

import { type Place, type View, amend, indexIn, visit } from "./address";
import { Board } from "./board";
import { type Child, button, faint, fill, html, picker } from "./dom";
import type { Move, Puzzle } from "./model";
import { isMate, isSame, opposite, turnOf } from "./rules";
import { Stage } from "./stage";
import { capital, inLine, inWords, numbered, occasionOf, titleOf } from "./words";

const REPLY_MILLISECONDS = 400;

const nameOf = (puzzle: Puzzle, index: number) => `Puzzle ${index + 1}: ${titleOf(puzzle)}`;

/** In the address, `found` counts the half-moves that have come out, and `at` those on the board. */
export class PuzzlesView implements View {
  private readonly board = new Board(this.play.bind(this));
  private readonly picker: HTMLSelectElement;
  private readonly stage: Stage;
  readonly element: HTMLElement;
  private state = { index: 0, found: 1, at: 1 };
  private awaited: string | undefined;
  private remark: Child;
  private reply: number | undefined;

  constructor(
    private readonly puzzles: [Puzzle, ...Puzzle[]],
    private readonly home: Place = {},
  ) {
    const step = (by: number) => () => this.amend({ at: String(this.state.at + by) });
    this.stage = new Stage(this.board, [
      { text: "‹", name: "Back", key: "ArrowLeft", act: step(-1) },
      { text: "›", name: "Forward", key: "ArrowRight", act: step(1) },
      {
        text: "Solution",
        key: "S",
        act: () => this.amend({ found: String(this.puzzle.moves.length), at: String(this.state.found + 1) }),
      },
      { text: "Next puzzle", key: "N", act: () => this.open((this.state.index + 1) % puzzles.length) },
    ]);
    this.element = this.stage.element;
    this.element.classList.add("solving");
    this.picker = picker("Puzzle", puzzles.map(nameOf), this.open.bind(this));
  }

  add(puzzle: Puzzle): void {
    if (this.puzzles.some(({ id }) => id === puzzle.id)) return;
    this.picker.append(html("option", {}, nameOf(puzzle, this.puzzles.push(puzzle) - 1)));
  }

  private get puzzle(): Puzzle {
    return this.puzzles[this.state.index] ?? this.puzzles[0];
  }

  show(place: Place): void {
    this.leave();
    const index = this.puzzles.findIndex(({ id }) => id === place.puzzle);
    // In the app the puzzle that the address names may be still to come.
    this.awaited = index < 0 ? place.puzzle : undefined;
    if (this.awaited) place = {};
    this.picker.selectedIndex = this.state.index = Math.max(index, 0);
    const { puzzle } = this;
    const found = indexIn(puzzle.moves, place.found) + 1;
    const isOver = found === puzzle.moves.length;
    // Afterwards the whole line of the reason can be played through.
    const moves = isOver ? [...puzzle.moves.slice(0, 1), ...puzzle.reason.line] : puzzle.moves.slice(0, found);
    const at = place.at === undefined ? found : Math.max(0, Math.min(Math.trunc(Number(place.at)) || 0, moves.length));
    this.state = { ...this.state, found, at };
    const [solver, isWaiting] = [opposite(turnOf(puzzle.fen)), !isOver && found % 2 === 0];
    const last = moves[at - 1];
    this.board.show({
      fen: last?.fen ?? puzzle.fen,
      chess960: puzzle.chess960,
      orientation: solver,
      last,
      isFrozen: isOver || isWaiting || at < found,
    });
    if (isWaiting) this.reply = setTimeout(this.reach.bind(this), REPLY_MILLISECONDS, found + 1);

    document.title = `Puzzle ${this.state.index + 1}`;
    fill(this.stage.heading, this.picker, html("p", {}, occasionOf(puzzle)));
    const task = html(
      "p",
      {},
      html("strong", {}, `${capital(solver)} to play.`),
      found > 1 ? " Go on." : " Find the one move that wins.",
    );
    const link = (move: Move, index: number) =>
      button(inLine(move, index), this.amend.bind(this, { at: String(index + 1) }), {
        class: "move",
        "aria-current": index + 1 === at && "step",
      });
    fill(this.stage.note, this.remark, ...(isOver ? this.explanation() : [task]), html("p", {}, ...moves.map(link)));
    this.remark = undefined;
  }

  isStale(): boolean {
    return this.puzzles.some(({ id }) => id === this.awaited);
  }

  private amend(changes: Place): void {
    amend({ puzzle: this.puzzle.id, found: String(this.state.found), ...changes });
  }

  press(key: string): boolean {
    return this.stage.press(key);
  }

  leave(): void {
    clearTimeout(this.reply);
  }

  private explanation(): Child[] {
    const { reason, themes, missed_with } = this.puzzle;
    return [
      html("p", {}, reason.text),
      missed_with !== null && html("p", {}, `In the game, ${missed_with} was played instead.`),
      html("p", {}, faint(`Themes: ${themes.map(inWords).join(", ")}`)),
    ];
  }

  private open(index: number): void {
    visit({ ...this.home, puzzle: this.puzzles[index]?.id });
  }

  private reach(found: number): void {
    this.amend({ found: String(found), at: undefined });
  }

  private play(move: Move): void {
    const { moves } = this.puzzle;
    const found = isMate(move) ? moves.length : this.state.found + Number(isSame(move, moves[this.state.found]));
    const isRight = found > this.state.found;
    const praise = found === moves.length ? `Solved, with ${move.san}.` : "Right.";
    this.remark = html(
      "p",
      { class: `remark ${isRight ? "right" : "wrong"}` },
      isRight ? praise : `${numbered(move)} is not it. Try again.`,
    );
    this.reach(found);
  }
}
