// The page that the commands write. What it shows follows it in the file, as JSON.

import "../styles/page.css";

import { GameList, type Heading } from "../games";
import { ExampleBoard, examplesIn } from "../insights/example";
import { Report } from "../insights/report";
import type { BadGame, Example, Insights, OpeningPosition, Puzzle, Review } from "../model";
import { Openings } from "../openings";
import { type PuzzleProgress, Puzzles } from "../puzzles";
import { NO_NOTES } from "../study/notes";
import { StudyBoard } from "../study/view";
import { numberIn, place } from "../ui/address";
import type { Child } from "../ui/jsx-runtime";
import { memo } from "../ui/memo";
import { mount } from "../ui/mount";
import { Sheet } from "../ui/widgets";
import { occasionOf, titleOf } from "../words";
import { changeKept, kept } from "./kept";

const NO_PROGRESS: PuzzleProgress = { solved: [] };
/** A game's heading is at the start of its JSON, and is seldom longer than this. */
const HEADING_LENGTH = 4000;

const sources = (kind: string) => [...document.querySelectorAll(`script[data-kind="${kind}"]`)];
const read = (source: Element | undefined): unknown => JSON.parse(source?.textContent ?? "null");

/** Reads only what comes before the moves, which are nearly all of a game. */
function readHeading(source: Element, index: number): Heading & { place: number; error?: string } {
  const start = (source.firstChild as Text).substringData(0, HEADING_LENGTH);
  const end = start.indexOf(',"moves":[');
  return { ...((end < 0 ? read(source) : JSON.parse(`${start.slice(0, end)}}`)) as Heading), place: index + 1 };
}

function gamesView(games: Element[]): () => Child {
  const headings = memo(() => games.map(readHeading));
  const gameAt = memo((index: number) => read(games[index]) as Review | BadGame);
  const back = games.length > 1 ? { to: {}, label: "All games" } : undefined;
  return () => {
    if (back && Object.keys(place).length === 0) {
      const rowOf = ({ place: number, error }: ReturnType<typeof readHeading>) => ({
        to: { game: String(number) },
        state: error && <span class="wrong">It cannot be read</span>,
      });
      return (
        <Sheet title="Game reviews">
          <GameList games={headings()} rowOf={rowOf} />
        </Sheet>
      );
    }
    const game = gameAt(numberIn(place.game, 1, games.length) - 1);
    if ("error" in game) {
      return (
        <Sheet title={titleOf(game)} back={back}>
          <p class="wrong" role="alert">
            This game cannot be read: {game.error}
          </p>
        </Sheet>
      );
    }
    const key = `notes ${game.id}`;
    return (
      <StudyBoard
        subject={{
          game,
          notes: kept(key, NO_NOTES),
          edit: (edit) => changeKept(key, NO_NOTES, edit),
          title: titleOf(game),
          subtitle: occasionOf(game),
          back,
        }}
      />
    );
  };
}

function insightsView(insights: Insights): () => Child {
  const examples = examplesIn(insights);
  const placeOf = (example: Example) => ({ example: String(examples.indexOf(example) + 1), at: "1" });
  return () =>
    place.example && examples.length > 0 ? (
      <ExampleBoard insights={insights} />
    ) : (
      <Sheet title={`Insights for ${insights.player}`}>
        <Report insights={insights} placeOf={placeOf} />
      </Sheet>
    );
}

function chooseView(): () => Child {
  const insights = read(sources("insights")[0]) as Insights | null;
  const [puzzle, ...puzzles] = sources("puzzle").map(read) as Puzzle[];
  const games = sources("game");
  const positions = sources("opening").map(read) as OpeningPosition[];
  if (insights) return insightsView(insights);
  if (positions.length > 0) return () => <Openings positions={positions} />;
  if (puzzle) {
    return () => (
      <Puzzles
        puzzles={[puzzle, ...puzzles]}
        progress={kept("puzzles", NO_PROGRESS)}
        record={(change) => changeKept("puzzles", NO_PROGRESS, change)}
      />
    );
  }
  return games.length > 0
    ? gamesView(games)
    : () => (
        <Sheet title="Lucena">
          <p>There is nothing to show.</p>
        </Sheet>
      );
}

addEventListener("DOMContentLoaded", () => {
  const view = chooseView();
  mount(() => <div class="screen">{view()}</div>);
});
