// The page that `review`, `insights` and `puzzles` write. What it shows follows it in the file.

import "./styles/page.css";

import { type View, follow } from "./address";
import { fill, html } from "./dom";
import { InsightsView } from "./insights/view";
import type { BadGame, Insights, Puzzle, Review } from "./model";
import { PuzzlesView } from "./puzzles";
import { GamesView } from "./review/games";
import { titleOf } from "./words";

const sources = (kind: string) => [...document.querySelectorAll(`script[data-kind="${kind}"]`)];
const read = (source: Element | undefined): unknown => JSON.parse(source?.textContent ?? "null");

function view(): View | undefined {
  const [insights, games] = [read(sources("insights")[0]) as Insights | null, sources("game")];
  const [puzzle, ...puzzles] = sources("puzzle").map(read) as Puzzle[];
  if (insights) return new InsightsView(insights);
  if (puzzle) return new PuzzlesView([puzzle, ...puzzles]);
  let open: { index: number; game: Review | BadGame } | undefined;
  const game = (index: number) =>
    (open = open?.index === index ? open : { index, game: read(games[index]) as Review | BadGame }).game;
  return games.length ? new GamesView({ titles: games.map((_, index) => titleOf(game(index))), game }) : undefined;
}

addEventListener("DOMContentLoaded", () => {
  const shown = view();
  const screen = html("div", { class: "screen" });
  document.body.prepend(fill(screen, shown?.element ?? html("main", { class: "sheet" }, "There is nothing to show.")));
  follow(() => shown);
});
