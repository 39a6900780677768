// The engine beside the board: its lines as they deepen, and why a move is bad.

import type { Lucena, Position } from "../../../bindings/wasm/js/index";
import { amend } from "../address";
import { button, faint, fill, html } from "../dom";
import type { AnalysedLine, Analysis, Game, Move, ReviewedMove } from "../model";
import { type Spot, moveAt, movesTo, pathAfter, pathOf } from "../review/lines";
import { verdictWords } from "../review/note";
import type { Assistant } from "../review/view";
import { inLine, score } from "../words";

const LINES = 3;
/** A page that is left open must not drain the battery. */
const SECONDS = 20;

function positionAt(game: Game, spot: Spot): Position {
  const moves = movesTo(spot);
  const lastPass = moves.findLastIndex((move) => move.uci === "0000");
  return { fen: moves[lastPass]?.fen ?? game.fen, moves: moves.slice(lastPass + 1).map((move) => move.san) };
}

export class LiveAssistant implements Assistant {
  private readonly lines = html("div", { role: "group", "aria-label": "The engine's lines" });
  private readonly why = button("Why?", () => void this.explain(), { title: "Judge the last move" });
  readonly element = html("div", { class: "assistant" }, this.lines, this.why);
  private subject: { game: Game; spot: Spot; note: Element } | undefined;
  private search = new AbortController();

  constructor(private readonly engine: Lucena) {}

  attend(subject?: typeof this.subject): void {
    const [old, isSameSpot] = [
      this.subject,
      subject && this.subject && pathOf(subject.spot) === pathOf(this.subject.spot),
    ];
    this.subject = subject;
    this.why.disabled = !subject || !moveAt(subject.spot);
    if (!isSameSpot || old?.game.written !== subject?.game.written) {
      fill(this.lines);
      this.analyse();
    }
  }

  judge(game: Game, spot: Spot, move: Move): Promise<ReviewedMove> {
    return this.engine.why(move.san, positionAt(game, spot));
  }

  private analyse(): void {
    this.search.abort();
    if (!this.subject) return;
    const [{ game, spot }, { signal }] = [this.subject, (this.search = new AbortController())];
    const row = ({ moves, eval: assessment, depth }: AnalysedLine) => {
      const text = html("span", {}, html("b", {}, score(assessment)), ` ${moves.slice(0, 12).map(inLine).join(" ")}`);
      return button(text, () => moves[0] && amend({ at: pathAfter(spot, moves[0]) }), {
        class: "move",
        title: `Depth ${depth}`,
      });
    };
    const onProgress = ({ lines, ending }: Analysis) =>
      fill(this.lines, ending && faint(ending.text), ...lines.map(row));
    this.engine
      .analyse({ ...positionAt(game, spot), lines: LINES, time: SECONDS, signal, onProgress })
      .then(onProgress, (error: unknown) => {
        if (!signal.aborted) fill(this.lines, faint((error as Error).message));
      });
  }

  private async explain(): Promise<void> {
    const { subject } = this;
    const move = subject && moveAt(subject.spot);
    if (!subject || !move) return;
    const { game, spot, note } = subject;
    const answer = html("div", { class: "answer" }, faint(`Judging ${move.san}…`));
    note.querySelector(".answer")?.remove();
    note.prepend(answer);
    note.scrollTop = 0;
    this.search.abort();
    try {
      const verdict = await this.engine.why(move.san, withoutLast(game, spot));
      const { reason, summary = "", judgement } = verdict;
      const line = (name: string, moves?: Move[]) => moves && html("p", {}, faint(name), moves.map(inLine).join(" "));
      fill(
        answer,
        html("p", {}, html("strong", { class: judgement }, verdictWords(verdict)), ` ${summary.replace("\n", " ")}`),
        line("Then ", reason?.line),
        line("Best ", reason?.better),
      );
    } catch (error) {
      fill(answer, html("p", { class: "error" }, (error as Error).message));
    }
    this.analyse();
  }
}

function withoutLast(game: Game, spot: Spot): Position {
  const { fen, moves = [] } = positionAt(game, spot);
  return { fen, moves: moves.slice(0, -1) };
}
