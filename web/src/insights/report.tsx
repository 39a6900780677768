// What keeps going wrong for one player.

import { Dumbbell } from "lucide-static";

import { arrowFor } from "../board/arrows";
import { Diagram } from "../board/diagram";
import type { Example, Habit, Insights, OpeningTally, Tally } from "../model";
import { moverOf } from "../rules";
import { signed } from "../study/verdict";
import type { Place } from "../ui/address";
import type { Child } from "../ui/jsx-runtime";
import { Button, Link } from "../ui/widgets";
import { capital, plural } from "../words";
import { AccuracyPlot, Bar, SPAN, Table, TooFew, TrendPlot } from "./plots";

export interface ReportProperties {
  insights: Insights;
  /** Where an example is shown on a board. */
  placeOf: (example: Example) => Place;
  /** Starts the drills of a habit, where there is an engine. */
  drill?: (habit: string) => void;
}

const TREND_CLASSES = { better: "right", worse: "wrong", unclear: "faint" };

const Section = ({ title, children }: { title: string; children: Child }) => (
  <section class="card">
    <h2>{title}</h2>
    {children}
  </section>
);

const errorsIn100 = (tally: Tally) => (100 * tally.errors) / Math.max(tally.moves, 1);

function Tallies({ title, column, rows }: { title: string; column: string; rows: Tally[] }) {
  const most = Math.max(...rows.map(errorsIn100));
  const cells = (row: Tally) => [
    [capital(row.name), <TooFew of={row} />],
    row.moves,
    <Bar value={errorsIn100(row)} most={most} text={errorsIn100(row).toFixed(1)} />,
    row.points.toFixed(1),
  ];
  return (
    rows.length > 0 && (
      <Section title={title}>
        <Table columns={[column, "Moves", "Errors in 100", "Points lost"]} rows={rows.map(cells)} />
      </Section>
    )
  );
}

function HabitCard({ habit, insights, placeOf, drill }: ReportProperties & { habit: Habit }) {
  const example = (shown: Example) => (
    <li>
      <Link to={placeOf(shown)}>
        <Diagram fen={shown.fen} orientation={moverOf(shown.move)} arrows={arrowFor(shown.move, "red")} />
        <b class={shown.move.judgement}>{signed(shown.move)}</b>
        <small>{shown.game}</small>
      </Link>
    </li>
  );
  const most = Math.max(...insights.habits.map(({ points }) => points));
  return (
    <article class="card habit">
      <h3>
        {habit.title}
        <TooFew of={habit} />
      </h3>
      <Bar
        kind="made"
        value={habit.points}
        most={most}
        text={`${plural(habit.errors, "error")}, ${habit.points.toFixed(1)} points`}
      />
      <p>{habit.advice}</p>
      <ul class="examples">{habit.examples.map(example)}</ul>
      <TrendPlot trend={habit.trend} />
      <p class={TREND_CLASSES[habit.trend.direction]}>{habit.trend.text}</p>
      {drill && (
        <Button icon={Dumbbell} act={() => drill(habit.id)}>
          Drill it
        </Button>
      )}
    </article>
  );
}

function Motifs({ motifs }: Pick<Insights, "motifs">) {
  const most = Math.max(...motifs.flatMap(({ made, missed }) => [made, missed]));
  const rows = motifs.map((motif) => [
    [capital(motif.name), <TooFew of={motif} />],
    <Bar kind="made" value={motif.made} most={most} text={String(motif.made)} />,
    <Bar value={motif.missed} most={most} text={String(motif.missed)} />,
  ]);
  return (
    rows.length > 0 && (
      <Section title="Errors by motif">
        <Table columns={["Motif", "Allowed", "Missed"]} rows={rows} />
      </Section>
    )
  );
}

function Chances({ insights: { won_positions: won, lost_positions: lost } }: { insights: Insights }) {
  const rows = [
    [
      ["Won positions that were won", <TooFew of={won} />],
      <Bar value={won.won} most={won.games} text={`${won.won} of ${won.games}`} />,
    ],
    [
      ["Lost positions that were saved", <TooFew of={lost} />],
      <Bar value={lost.saved} most={lost.games} text={`${lost.saved} of ${lost.games}`} />,
    ],
  ];
  return (
    <Section title="Winning and saving">
      <Table columns={["Chance", "Games"]} rows={rows} />
    </Section>
  );
}

function Openings({ insights, placeOf }: ReportProperties) {
  const cells = ({ first_error: first, ...opening }: OpeningTally) => [
    [`${opening.name} as ${capital(opening.color)}`, <TooFew of={opening} />],
    <Bar value={opening.score} most={opening.finished} text={`${opening.score} of ${opening.finished}`} />,
    errorsIn100(opening).toFixed(1),
    first ? (
      <Link to={placeOf(first.example)} class={first.example.move.judgement}>
        {signed(first.example.move)}
        {first.times > 1 && ` ×${first.times}`}
      </Link>
    ) : (
      "–"
    ),
  ];
  const rows = insights.openings.map(cells);
  return (
    rows.length > 0 && (
      <Section title="Openings">
        <Table columns={["Opening", "Score", "Errors in 100", "First bad move"]} rows={rows} />
      </Section>
    )
  );
}

export function Report(properties: ReportProperties) {
  const { insights } = properties;
  const { games, total, habits } = insights;
  const figures = { Games: games, Moves: total.moves, Errors: total.errors, Blunders: total.blunders };
  return (
    <div class="insights">
      <dl class="figures">
        {Object.entries(figures).map(([name, count]) => (
          <div>
            <dt>{name}</dt>
            <dd>{count.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <h2>The habits that cost most</h2>
      <p class="faint">
        {habits.length > 0 ? "A point is the winning chances of a whole game." : "These games show no habit."}
      </p>
      <div class="cards">
        {habits.map((habit) => (
          <HabitCard key={habit.title} habit={habit} {...properties} />
        ))}
      </div>
      {insights.time_trouble.errors > 0 && (
        <p class="faint">
          Time trouble cost {insights.time_trouble.points.toFixed(1)} points more, in{" "}
          {plural(insights.time_trouble.errors, "error")} made with seconds left.
        </p>
      )}
      <h2>In detail</h2>
      <div class="cards">
        <Section title="Accuracy over time">
          <AccuracyPlot history={insights.history} />
          <p class="faint">A dot for each game. The line is the mean of {SPAN}.</p>
        </Section>
        <Chances insights={insights} />
        <Tallies title="By phase" column="Phase" rows={insights.by_phase} />
        <Tallies title="By colour" column="Colour" rows={insights.by_color} />
        <Tallies title="By time left" column="Clock" rows={insights.by_clock} />
        <Motifs motifs={insights.motifs} />
        <Openings {...properties} />
      </div>
    </div>
  );
}
