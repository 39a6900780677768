// What keeps going wrong for one player. Each example opens on a board.

import { type Place, type View, anchor, indexIn } from "../address";
import { type Child, faint, fill, html } from "../dom";
import type { Example, Insights, OpeningTally, Review, Tally } from "../model";
import { ReviewView } from "../review/view";
import { moverOf } from "../rules";
import { SIGNS, capital, numbered, plural } from "../words";
import { SPAN, accuracyPlot, bar, table, tooFew } from "./plots";

const section = (title: string, ...children: Child[]) => html("section", {}, html("h2", {}, title), ...children);
const rate = (tally: Tally) => (100 * tally.errors) / Math.max(tally.moves, 1);

function asGame({ fen, chess960, move, eval: before }: Example): Review {
  const written = { foreword: [], moves: [{ uci: move.uci, san: move.san, fen: move.fen }], afterword: [] };
  const blank = { number: 1, tags: {}, result: "*", opening: null, warnings: [], comments: [], turning_points: [] };
  const nobody = { white: null, black: null };
  return {
    ...blank,
    id: "",
    player_ids: nobody,
    fen,
    chess960,
    written,
    eval: before,
    accuracy: nobody,
    moves: [move],
  };
}

function tallies(title: string, column: string, rows: Tally[]): Child {
  const most = Math.max(...rows.map(rate));
  const cells = (row: Tally) => [
    [capital(row.name), tooFew(row.too_few)],
    [String(row.moves)],
    [bar(rate(row), most, rate(row).toFixed(1))],
    [row.points.toFixed(1)],
  ];
  return rows.length > 0 && section(title, table([column, "Moves", "Errors in 100", "Points lost"], rows.map(cells)));
}

export class InsightsView implements View {
  readonly element = html("div", { class: "screen" });
  private readonly examples: { example: Example; game: Review }[] = [];
  private readonly report: HTMLElement;
  private review: ReviewView | undefined;
  private scrolled = 0;

  /** `home` is the report's own place. */
  constructor(
    private readonly insights: Insights,
    private readonly home: Place = {},
  ) {
    const { player, games, total } = insights;
    const overall = `${plural(games, "game")} and ${plural(total.moves, "move")}, with ${plural(total.errors, "error")}, of them ${plural(total.blunders, "blunder")}. A point is the winning chances of a whole game.`;
    this.report = html(
      "main",
      { class: "sheet insights" },
      html("header", {}, html("h1", {}, `Insights for ${player}`), html("p", {}, overall)),
      this.habits(),
      this.motifs(),
      tallies("By phase", "Phase", insights.by_phase),
      tallies("By colour", "Colour", insights.by_color),
      tallies("By time left", "Clock", insights.by_clock),
      this.chances(),
      this.openings(),
      section(
        "Accuracy over time",
        accuracyPlot(insights.history),
        html("p", { class: "faint" }, `A dot for each game. The line is the mean of ${SPAN}.`),
      ),
    );
  }

  show(place: Place): void {
    if (this.report.isConnected) this.scrolled = this.report.scrollTop;
    document.title = `Insights for ${this.insights.player}`;
    const chosen = place.example === undefined ? undefined : this.examples[indexIn(this.examples, place.example)];
    if (!chosen) {
      fill(this.element, this.report);
      this.report.scrollTop = this.scrolled;
      return;
    }
    const review = (this.review ??= new ReviewView(chosen.game));
    review.setGame(chosen.game);
    review.element.classList.add("example");
    if (!this.element.contains(review.element)) fill(this.element, review.element);
    fill(
      review.stage.heading,
      html("h1", {}, chosen.example.game),
      html("p", {}, anchor("Back to the insights", this.home)),
    );
    review.show(place);
  }

  press(key: string): boolean {
    return !this.report.isConnected && Boolean(this.review?.press(key));
  }

  private link(example: Example): Child {
    const { move } = example;
    const number = String(this.examples.push({ example, game: asGame(example) }));
    return anchor(
      numbered(move) + SIGNS[move.judgement],
      { ...this.home, example: number, at: "1", flip: moverOf(move) === "black" ? "1" : undefined },
      move.judgement,
    );
  }

  private habits(): Child {
    const { habits } = this.insights;
    const most = habits[0]?.points ?? 0;
    const example = (it: Example) =>
      html("li", {}, this.link(it), faint(` ${it.game}`), html("p", {}, it.move.reason?.text));
    const cards = habits.map((habit) =>
      html(
        "article",
        {},
        html("h3", {}, habit.title, tooFew(habit.too_few)),
        bar(habit.points, most, `${plural(habit.errors, "error")}, ${habit.points.toFixed(1)} points`, "made"),
        html("ul", {}, ...habit.examples.map(example)),
      ),
    );
    return section(
      "The habits that cost most",
      cards.length ? html("div", { class: "cards" }, ...cards) : html("p", {}, "These games have no errors."),
    );
  }

  private motifs(): Child {
    const { motifs } = this.insights;
    const most = Math.max(...motifs.flatMap((it) => [it.made, it.missed]));
    const rows = motifs.map((it) => [
      [capital(it.name), tooFew(it.too_few)],
      [bar(it.made, most, String(it.made), "made")],
      [bar(it.missed, most, String(it.missed))],
    ]);
    return rows.length > 0 && section("Errors by motif", table(["Motif", "Allowed", "Missed"], rows));
  }

  private chances(): Child {
    const { won_positions: won, lost_positions: lost } = this.insights;
    const rows = [
      [["Won positions that were won", tooFew(won.too_few)], [bar(won.won, won.games, `${won.won} of ${won.games}`)]],
      [
        ["Lost positions that were saved", tooFew(lost.too_few)],
        [bar(lost.saved, lost.games, `${lost.saved} of ${lost.games}`)],
      ],
    ];
    return section("Winning and saving", table(["Chance", "Games"], rows));
  }

  private openings(): Child {
    const cells = (it: OpeningTally) => [
      [`${it.name} as ${capital(it.color)}`, tooFew(it.too_few)],
      [bar(it.score, it.finished, `${it.score} of ${it.finished}`)],
      [rate(it).toFixed(1)],
      it.first_error
        ? [this.link(it.first_error.example), it.first_error.times > 1 && faint(` ${it.first_error.times} times`)]
        : ["–"],
    ];
    const rows = this.insights.openings.map(cells);
    return rows.length > 0 && section("Openings", table(["Opening", "Score", "Errors in 100", "First bad move"], rows));
  }
}
