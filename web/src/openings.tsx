// A player's opening tree, walked on the board. In the address, `color` is their side and `line` the moves in UCI.

import { arrowFor } from "./board/arrows";
import { LineOfMoves, Stage, Steps } from "./board/stage";
import { Bar } from "./insights/plots";
import type { Color, Departure, Move, OpeningMove, OpeningPosition } from "./model";
import { SIDES, START, isChess960, isSame, play } from "./rules";
import { type Place, amend, numberIn, place } from "./ui/address";
import type { Child } from "./ui/jsx-runtime";
import { shortcut } from "./ui/keys";
import { memo } from "./ui/memo";
import type { Action } from "./ui/overlays";
import { Button, Link, type WayBack } from "./ui/widgets";
import { capital, listed, percent, plural, score } from "./words";

const MOST_ARROWS = 3;
const MOST_DEPARTURES = 10;

interface Properties {
  positions: OpeningPosition[];
  back?: WayBack;
  /** For the position after some moves from a FEN. */
  menu?: (start: string, moves: Move[]) => (Action | false)[];
  gameOf?: (departure: Departure, ply: number) => Place;
  status?: Child;
}

/** The move counters make no other position. */
const keyOf = (fen: string) => fen.split(" ", 4).join(" ");

const treeOf = memo((positions: OpeningPosition[], color: Color) => {
  const own = positions.filter((position) => position.color === color);
  const byKey = new Map(own.map((position) => [keyOf(position.fen), position]));
  const start = own.filter(({ ply }) => ply === 0).sort((a, b) => b.games - a.games)[0]?.fen ?? START;
  const walk = (texts: string[]): Move[] => {
    const moves: Move[] = [];
    for (const text of texts) {
      const fen = moves.at(-1)?.fen ?? start;
      const move = play(fen, text);
      if (!move) break;
      moves.push({ ...move, fen: byKey.get(keyOf(fen))?.moves.find((known) => isSame(known, move))?.fen ?? move.fen });
    }
    return moves;
  };
  const weakSpots = own
    .flatMap(({ weak_spot, line, fen }) =>
      weak_spot ? [{ ...weak_spot, fen, moves: walk(line.split(" ").filter((word) => !/^\d/.test(word))) }] : [],
    )
    .filter(({ moves, fen }) => keyOf(moves.at(-1)?.fen ?? start) === keyOf(fen))
    .sort((a, b) => a.rank - b.rank);
  return { start, walk, weakSpots, at: (fen: string) => byKey.get(keyOf(fen)) };
});

const follow = (moves: Move[]) => amend({ line: moves.map(({ uci }) => uci).join("-") || undefined, at: undefined });
const scoreOf = ({ score, finished }: OpeningMove | OpeningPosition) =>
  percent(finished > 0 ? (100 * score) / finished : null);

function Continuations({ position, open }: { position: OpeningPosition; open: (move: Move) => void }) {
  const isInRepertoire = (move: Move) => position.repertoire.some((uci) => isSame(move, play(position.fen, uci)));
  return (
    <div class="continuations" role="group" aria-label="What was played here">
      <p aria-hidden>
        <span>Move</span>
        <span>Games</span>
        <span>Score</span>
        <span>Evaluation</span>
      </p>
      {position.moves.map((move) => (
        <button key={move.uci} type="button" class="move" onclick={() => open(move)}>
          <b class={move.errors > 0 ? "blunder" : undefined}>
            {move.san}
            {isInRepertoire(move) && (
              <span class="right" title="In the repertoire">
                {" "}
                ✓
              </span>
            )}
          </b>
          <span>{move.games}</span>
          <Bar value={move.score} most={move.finished} text={scoreOf(move)} />
          <span>{score(move.eval)}</span>
          {move.errors > 0 && (
            <small>
              An error in {plural(move.errors, "game")}. {move.reason}
            </small>
          )}
        </button>
      ))}
    </div>
  );
}

function Departures({
  position: { departures, ply },
  gameOf,
}: Pick<Properties, "gameOf"> & { position: OpeningPosition }) {
  return [
    departures.slice(0, MOST_DEPARTURES).map((departure) => {
      const text = [departure.text, <small class="faint">{departure.game}</small>];
      return gameOf ? (
        <Link to={gameOf(departure, ply)} class="remark">
          {text}
        </Link>
      ) : (
        <p class="remark">{text}</p>
      );
    }),
    departures.length > MOST_DEPARTURES && (
      <p class="faint">And {plural(departures.length - MOST_DEPARTURES, "more game")}.</p>
    ),
  ];
}

export function Openings({ positions, back, menu, gameOf, status }: Properties) {
  const color = SIDES.find((side) => side === place.color) ?? positions[0]?.color ?? "white";
  const tree = treeOf(positions, color);
  const line = tree.walk(place.line?.split("-") ?? []);
  const at = numberIn(place.at ?? String(line.length), 0, line.length);
  const moves = line.slice(0, at);
  const fen = moves.at(-1)?.fen ?? tree.start;
  const position = tree.at(fen);
  const show = (ply: number) => amend({ at: String(ply) });
  const open = (move: Move) => (isSame(move, line[at]) ? show(at + 1) : follow([...moves, move]));
  const next = line[at] ?? position?.moves[0];
  shortcut("Home", () => show(0));
  const note = [
    at > 0 && <LineOfMoves moves={line} current={at - 1} open={(ply) => show(ply + 1)} />,
    at === 0 &&
      tree.weakSpots.length > 0 && [
        <h2 class="label">Where it goes wrong</h2>,
        tree.weakSpots.map((spot) => (
          <button type="button" class="move remark" onclick={() => follow(spot.moves)}>
            {spot.text}
          </button>
        )),
      ],
    at > 0 && position?.weak_spot && <p class="mistake">{position.weak_spot.text}</p>,
    position?.moves.length ? (
      <Continuations position={position} open={open} />
    ) : (
      <p class="faint">
        {at === 0
          ? `No game has been played as ${capital(color)}.`
          : "The tree ends here: no two games share this position."}
      </p>
    ),
    position && <Departures position={position} gameOf={gameOf} />,
    status,
  ];
  return (
    <Stage
      title={position?.opening?.name ?? "Openings"}
      subtitle={listed(
        [
          `${positions[0]?.player ?? ""} as ${capital(color)}`,
          position && plural(position.games, "game"),
          position && `scores ${scoreOf(position)}`,
        ],
        " · ",
      )}
      back={back}
      menu={menu?.(tree.start, moves)}
      scene={{
        fen,
        chess960: isChess960(tree.start),
        orientation: color,
        last: moves.at(-1),
        arrows: position?.moves
          .slice(0, MOST_ARROWS)
          .flatMap((move) => arrowFor(move, move.errors > 0 ? "red" : "blue")),
        onMove: open,
      }}
      assessment={position?.eval ?? null}
      topic={fen}
      note={note}
      controls={[
        SIDES.map((side) => (
          <Button isPressed={side === color} act={() => amend({ color: side, line: undefined, at: undefined })}>
            {capital(side)}
          </Button>
        )),
        <Steps back={at > 0 && (() => show(at - 1))} forward={next && (() => open(next))} />,
      ]}
    />
  );
}
