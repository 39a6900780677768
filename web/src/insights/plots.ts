// Tables with bars in them, and a line over time.

import { type Child, faint, html, svg } from "../dom";
import type { Insights } from "../model";

export const tooFew = (isTooFew: boolean) => isTooFew && faint(" (too few to tell)");

export function bar(value: number, most: number, text: string, kind = ""): Child {
  const width = `width: ${most > 0 ? (100 * value) / most : 0}%`;
  return html("div", { class: `bar ${kind}` }, html("span", {}, text), html("div", {}, html("i", { style: width })));
}

export function table(columns: string[], rows: Child[][][]): HTMLElement {
  const row = (cells: Child[][]) =>
    html(
      "tr",
      {},
      ...cells.map((cell, index) => (index ? html("td", {}, ...cell) : html("th", { scope: "row" }, ...cell))),
    );
  const head = html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(row)));
}

/** How many games each point of the line is the mean of. */
export const SPAN = 10;

/** A dot for each game, and a running mean. */
export function accuracyPlot(history: Insights["history"]): Child {
  const games = history.flatMap(({ accuracy, date }) =>
    accuracy === null ? [] : [{ accuracy, date: date.slice(0, 10) }],
  );
  const least = Math.floor(games.reduce((low, game) => Math.min(low, game.accuracy), 80) / 20) * 20;
  const x = (index: number) => 44 + (346 * (index + 0.5)) / games.length;
  const y = (accuracy: number) => 10 + (140 * (100 - accuracy)) / (100 - least);
  const mean = (end: number) =>
    games.slice(end + 1 - SPAN, end + 1).reduce((sum, game) => sum + game.accuracy, 0) / SPAN;
  const line = games.flatMap((_, index) => (index + 1 < SPAN ? [] : [`${x(index)},${y(mean(index))}`]));
  const rule = (level: number) => [
    svg("path", { class: "rule", d: `M44 ${y(level)}H390` }),
    svg("text", { x: 38, y: y(level) + 4, "text-anchor": "end" }, `${level}%`),
  ];
  const dot = (game: (typeof games)[number], index: number) =>
    svg("circle", { cx: x(index), cy: y(game.accuracy), r: 2.2 }, svg("title", {}, `${game.date} ${game.accuracy}%`));
  return svg(
    "svg",
    { class: "plot", viewBox: "0 0 400 172", role: "img", "aria-label": "Accuracy in each game, oldest first" },
    ...[least, (least + 100) / 2, 100].flatMap(rule),
    svg("g", {}, ...games.map(dot)),
    svg("polyline", { points: line.join(" ") }),
    svg("text", { x: 44, y: 168 }, games[0]?.date),
    svg("text", { x: 390, y: 168, "text-anchor": "end" }, games.at(-1)?.date),
  );
}
