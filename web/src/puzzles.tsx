// Puzzles to solve, each followed by its reason.
//
// In the address, `found` counts the half-moves that have come out, and `at` those on the board.

import { ArrowRight, Check, List, Swords } from "lucide-static";

import { LineOfMoves, Stage, Steps } from "./board/stage";
import type { Move, Puzzle } from "./model";
import { isMate, isSame, opposite, turnOf } from "./rules";
import { type Place, amend, numberIn, place, visit } from "./ui/address";
import type { Child } from "./ui/jsx-runtime";
import { closeDialogue, openDialogue } from "./ui/overlays";
import { Button, Icon, type WayBack } from "./ui/widgets";
import { capital, inWords, numbered, titleOf } from "./words";

const REPLY_MILLISECONDS = 400;

/** The user's place among the puzzles. */
export interface PuzzleProgress {
  last?: string;
  solved: string[];
}

interface Properties {
  puzzles: readonly [Puzzle, ...Puzzle[]];
  progress: PuzzleProgress;
  record: (change: (progress: PuzzleProgress) => PuzzleProgress) => void;
  /** What every puzzle's place has. */
  home?: Place;
  back?: WayBack;
  /** Where a puzzle's position is in its game. */
  gameOf?: (puzzle: Puzzle) => Place;
  /** Why a wrong try fails, where there is an engine. */
  explain?: (fen: string, move: Move) => Promise<string>;
  status?: Child;
}

/** The last try, and the place that it led to. */
let remark: { place: Place; isRight: boolean; move: Move; why?: string } | undefined;
let replyingAt: Place | undefined;

function replySoon(found: number): void {
  if (replyingAt === place) return;
  const waiting = (replyingAt = place);
  setTimeout(() => {
    if (place !== waiting) return;
    amend({ found: String(found + 1), at: undefined });
    if (remark?.place === waiting) remark.place = place;
  }, REPLY_MILLISECONDS);
}

function choosePuzzle({ puzzles, progress }: Properties, open: (puzzle: Puzzle) => void): void {
  const solved = new Set(progress.solved);
  const choose = (puzzle: Puzzle) => () => {
    closeDialogue();
    open(puzzle);
  };
  openDialogue("All puzzles", () => (
    <div class="menu">
      {puzzles.map((puzzle, index) => (
        <Button class="plain" act={choose(puzzle)}>
          {index + 1}. {titleOf(puzzle)}
          {solved.has(puzzle.id) && (
            <span class="right" role="img" aria-label="solved">
              <Icon svg={Check} />
            </span>
          )}
        </Button>
      ))}
    </div>
  ));
}

function Explanation({ puzzle: { reason, themes, error } }: { puzzle: Puzzle }) {
  return (
    <>
      <p>
        {reason.text} {error}
      </p>
      <p class="faint">Themes: {themes.map(inWords).join(", ")}</p>
    </>
  );
}

function Heading({ puzzle, isOver, isSolved }: { puzzle: Puzzle; isOver: boolean; isSolved: boolean }) {
  const tried = remark?.place === place ? remark : undefined;
  const task = `${capital(opposite(turnOf(puzzle.fen)))} to play`;
  const praise = tried?.isRight && (isOver ? `Solved, with ${tried.move.san}` : "Right. Go on");
  return (
    <>
      <div class="heading">
        {tried ? (
          <h2 class={praise ? "right" : "wrong"}>{praise || `${numbered(tried.move)} is not it`}</h2>
        ) : (
          <h2>{isOver ? "The solution" : task}</h2>
        )}
        {isSolved && !tried && <span class="tag">Solved</span>}
      </div>
      {!isOver && !praise && (
        <p>
          {tried
            ? `${tried.why ?? ""} Try again.`
            : `${puzzle.is_opponents_side ? "You have your opponent's side. " : ""}Find the one move that wins.`}
        </p>
      )}
    </>
  );
}

export function Puzzles(properties: Properties) {
  const { puzzles, progress, record, home, back, gameOf, explain, status } = properties;
  const index = Math.max(
    puzzles.findIndex(({ id }) => id === (place.puzzle ?? progress.last)),
    0,
  );
  const puzzle = puzzles[index] ?? puzzles[0];
  const asked = place.puzzle === puzzle.id ? place : {};
  const found = numberIn(asked.found, 1, puzzle.moves.length);
  const isOver = found === puzzle.moves.length;
  // Afterwards the whole line of the reason can be played through.
  const moves = isOver ? [...puzzle.moves.slice(0, 1), ...puzzle.reason.line] : puzzle.moves.slice(0, found);
  const at = numberIn(asked.at ?? String(found), 0, moves.length);
  const last = moves[at - 1];
  const fen = last?.fen ?? puzzle.fen;
  const isWaiting = !isOver && found % 2 === 0;
  if (isWaiting) replySoon(found);

  const show = (newAt: number, newFound = found) =>
    amend({ puzzle: puzzle.id, found: String(newFound), at: String(newAt) });
  const open = ({ id }: Puzzle) => {
    record((old) => ({ ...old, last: id }));
    visit({ ...home, puzzle: id });
  };
  const play = (move: Move) => {
    const reached = isMate(move) ? puzzle.moves.length : found + Number(isSame(move, puzzle.moves[found]));
    if (reached === puzzle.moves.length)
      record((old) => ({ last: puzzle.id, solved: [...new Set([...old.solved, puzzle.id])] }));
    show(reached, reached);
    const tried: typeof remark = (remark = { place, isRight: reached > found, move });
    if (!tried.isRight) void explain?.(fen, move).then((why) => (tried.why = why));
  };
  const inTurn = [...puzzles.slice(index + 1), ...puzzles.slice(0, index + 1)];
  const next = inTurn.find(({ id }) => id !== puzzle.id && !progress.solved.includes(id)) ?? inTurn[0] ?? puzzle;
  return (
    <Stage
      title={`Puzzle ${index + 1} of ${puzzles.length}`}
      subtitle={titleOf(puzzle)}
      back={back}
      menu={[
        { name: "All puzzles", icon: List, act: () => choosePuzzle(properties, open) },
        gameOf && { name: "Open its game", icon: Swords, act: () => visit(gameOf(puzzle)) },
      ]}
      scene={{
        fen,
        chess960: puzzle.chess960,
        orientation: opposite(turnOf(puzzle.fen)),
        last,
        onMove: isOver || isWaiting || at < found ? undefined : play,
      }}
      topic={puzzle.id}
      note={[
        <Heading puzzle={puzzle} isOver={isOver} isSolved={progress.solved.includes(puzzle.id)} />,
        isOver && <Explanation puzzle={puzzle} />,
        <LineOfMoves moves={moves} current={at - 1} open={(ply) => show(ply + 1)} />,
        status,
      ]}
      controls={[
        <Steps back={at > 0 && (() => show(at - 1))} forward={at < moves.length && (() => show(at + 1))} />,
        !isOver && (
          <Button class="wide" shortcut="s" act={() => show(found + 1, puzzle.moves.length)}>
            Solution
          </Button>
        ),
        <Button
          class={isOver ? "primary wide" : "wide"}
          icon={isOver ? ArrowRight : undefined}
          shortcut="n"
          act={() => open(next)}
        >
          {isOver ? "Next puzzle" : "Skip"}
        </Button>,
      ]}
    />
  );
}
