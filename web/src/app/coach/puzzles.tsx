// Puzzles from the chosen player's games. Each game is searched for them once.

import { Puzzle as PuzzleIcon } from "lucide-static";

import type { Move, Puzzle } from "../../model";
import { type PuzzleProgress, Puzzles } from "../../puzzles";

import { amend, place } from "../../ui/address";
import { memo } from "../../ui/memo";
import { complain } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { Empty, Sheet, Working } from "../../ui/widgets";
import { plural } from "../../words";
import { assistant } from "../assistant";
import { collect } from "../engine";
import { changeEntry } from "../library";
import { type Person, PlayerChooser, sideIn } from "../player";
import type { Summary } from "../records";
import { store } from "../store";
import { NoGames, type Pupil, coach, currentPupil } from "./subject";

const NO_PROGRESS: PuzzleProgress = { solved: [] };
/** No more games are searched while this many puzzles wait to be solved. */
const ENOUGH_UNSOLVED = 20;
const HOME = { tab: "puzzles" };

/** The puzzles of each game that has been looked at, for one player. */
const foundFor = memo((player: string) => ({ player, byGame: new Map<string, Puzzle[]>(), isLooking: false }));

async function puzzlesIn(game: Summary, person: Person): Promise<Puzzle[]> {
  const side = sideIn(game, person);
  const entry = side && game.puzzleCounts[side] !== 0 && (await store.database.get("games", game.id));
  if (!side || !entry) return [];
  if (entry.puzzles[side]) return entry.puzzles[side];
  const source = { pgn: entry.pgn, searches: entry.game.searches };
  const puzzles = await coach.use((engine) =>
    collect(engine.puzzles([source], { player: person.names, onWarning: () => undefined })),
  );
  await changeEntry(game.id, (old) => ({ ...old, puzzles: { ...old.puzzles, [side]: puzzles } }));
  return puzzles;
}

/** Looks at one more game for each redraw, so it stops when the user leaves. Stored puzzles come first. */
function look({ person, reviewed }: Pupil, solved: Set<string>) {
  const found = foundFor(person.names.join());
  const countIn = (game: Summary) => game.puzzleCounts[sideIn(game, person) ?? "white"];
  const hasEnough = [...found.byGame.values()].flat().filter(({ id }) => !solved.has(id)).length >= ENOUGH_UNSOLVED;
  const left = reviewed.filter((game) => !found.byGame.has(game.id) && (countIn(game) ?? Number(!hasEnough)) > 0);
  const stored = left.filter((game) => countIn(game) !== undefined);
  if (left.length > 0 && !found.isLooking) {
    found.isLooking = true;
    const lookAt = async (game: Summary) => {
      found.byGame.set(game.id, await puzzlesIn(game, person).catch((error: unknown) => (complain(error), [])));
    };
    void Promise.all((stored.length > 0 ? stored : left.slice(0, 1)).map(lookAt)).then(() => {
      found.isLooking = false;
      redraw();
    });
  }
  const withGames = reviewed.flatMap(({ id }) =>
    (found.byGame.get(id) ?? []).map((puzzle) => [puzzle.id, { ...puzzle, game: id }] as const),
  );
  return { puzzles: new Map(withGames), left: left.length };
}

async function explainTry(fen: string, move: Move): Promise<string> {
  const verdict = await assistant.why({ fen, moves: [] }, move).catch(() => undefined);
  return verdict?.fault ?? "There is a stronger move.";
}

export function PuzzlesScreen() {
  const pupil = currentPupil();
  const progress = store.setting("puzzles") ?? NO_PROGRESS;
  const { puzzles, left } = pupil
    ? look(pupil, new Set(progress.solved))
    : { puzzles: new Map<string, Puzzle & { game: string }>(), left: 0 };
  const [first, ...others] = puzzles.values();

  const toCome = left + (pupil?.waiting ?? 0);
  const status = toCome > 0 && <Working text={`Looking for puzzles in ${plural(toCome, "more game")}`} />;
  if (!first) {
    return (
      <Sheet title="Puzzles" tools={pupil && <PlayerChooser chosen={pupil.person} />}>
        {!pupil?.reviewed.length ? (
          <NoGames pupil={pupil} />
        ) : (
          status || (
            <Empty icon={PuzzleIcon} title="No puzzles">
              <p>No error in these games has one clear solution.</p>
            </Empty>
          )
        )}
      </Sheet>
    );
  }
  // Once it is in the address, a puzzle stays on the board while others are found.
  if (!place.puzzle) amend({ puzzle: puzzles.get(progress.last ?? "")?.id ?? first.id });
  return (
    <Puzzles
      puzzles={[first, ...others]}
      progress={progress}
      record={(change) => void store.changeSetting("puzzles", (old = NO_PROGRESS) => change(old))}
      home={HOME}
      back={{ to: { tab: "practice" }, label: "Back to the practice" }}
      gameOf={({ id, ply }) => ({ ...HOME, game: puzzles.get(id)?.game, at: String(ply) })}
      explain={explainTry}
      status={status}
    />
  );
}
