// Tables with bars in them, and lines over time.

import type { Insights, Trend } from "../model";
import type { Child } from "../ui/jsx-runtime";

const MOST_LABELLED_PERIODS = 10;

export const TooFew = ({ of }: { of: { too_few: boolean } }) =>
  of.too_few && <small class="faint"> (too few to tell)</small>;

export const Bar = ({ value, most, text, kind = "" }: { value: number; most: number; text: string; kind?: string }) => (
  <div class={`bar ${kind}`}>
    <span>{text}</span>
    <div>
      <i style={`width: ${most > 0 ? (100 * value) / most : 0}%`} />
    </div>
  </div>
);

export const Table = ({ columns, rows }: { columns: string[]; rows: Child[][] }) => (
  <table>
    <thead>
      <tr>
        {columns.map((name) => (
          <th scope="col">{name}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([name, ...cells]) => (
        <tr>
          <th scope="row">{name}</th>
          {cells.map((cell) => (
            <td>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

/** How many games each point of the line is the mean of. */
export const SPAN = 10;

/** A dot for each game, and a running mean. */
export function AccuracyPlot({ history }: { history: Insights["history"] }) {
  const games = history.flatMap(({ accuracy, date }) =>
    accuracy === null ? [] : [{ accuracy, date: date.slice(0, 10) }],
  );
  const least = Math.floor(games.reduce((low, game) => Math.min(low, game.accuracy), 80) / 20) * 20;
  const x = (index: number) => (44 + (346 * (index + 0.5)) / games.length).toFixed(1);
  const y = (accuracy: number) => 10 + (140 * (100 - accuracy)) / (100 - least);
  const mean = (end: number) =>
    games.slice(end + 1 - SPAN, end + 1).reduce((sum, game) => sum + game.accuracy, 0) / SPAN;
  const line = games.flatMap((_, index) => (index + 1 < SPAN ? [] : [`${x(index)},${y(mean(index))}`]));
  return (
    <svg class="plot" viewBox="0 0 400 172" role="img" aria-label="Accuracy in each game, oldest first">
      {[least, (least + 100) / 2, 100].map((level) => [
        <path class="rule" d={`M44 ${y(level)}H390`} />,
        <text x={38} y={y(level) + 4} text-anchor="end">
          {level}%
        </text>,
      ])}
      <path class="dots" d={games.map(({ accuracy }, index) => `M${x(index)} ${y(accuracy)}h0`).join("")} />
      <polyline points={line.join(" ")} />
      <text x={44} y={168}>
        {games[0]?.date}
      </text>
      <text x={390} y={168} text-anchor="end">
        {games.at(-1)?.date}
      </text>
    </svg>
  );
}

/** How often the habit showed, out of its chances, in each period. */
export function TrendPlot({ trend: { periods, unit, direction } }: { trend: Trend }) {
  const rates = periods.map(({ failures, chances }) => failures / Math.max(chances, 1));
  const most = Math.max(...rates);
  const words = periods.map(({ label, failures, chances }) => `${label}: ${failures} of ${chances} ${unit}`);
  return (
    periods.length > 1 && (
      <figure class={`trend ${direction}`} role="img" aria-label={words.join(", ")}>
        <div>
          {rates.map((rate, index) => (
            <i title={words[index]} style={`height: ${most > 0 ? (100 * rate) / most : 0}%`}>
              {periods.length <= MOST_LABELLED_PERIODS && <span>{(100 * rate).toFixed(most < 0.1 ? 1 : 0)}</span>}
            </i>
          ))}
        </div>
        <figcaption>
          <span>{periods[0]?.label}</span>
          <span>Errors in 100 {unit}</span>
          <span>{periods.at(-1)?.label}</span>
        </figcaption>
      </figure>
    )
  );
}
