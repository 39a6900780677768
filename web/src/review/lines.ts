// A game as lines that branch from each other, and the paths that name a spot in them.
//
// "12" is the game after twelve half-moves, "12.best.2" is two into the best line given there,
// "12.v0.1" one into the author's first variation, and "12.e2e4-e7e5.2" two into the reader's own.

import type { Game, Move, Review, ReviewedMove, WrittenMove } from "../model";
import { isSame, playAll } from "../rules";

export type Kind = "game" | "variation" | "then" | "best" | "own";

export interface Line {
  kind: Kind;
  /** The path to the line, ready for a depth to be added. */
  prefix: string;
  /** The spot from which it is entered. */
  parent?: Spot;
  /** The position before its first move. */
  start: string;
  moves: WrittenMove[];
  foreword?: string[];
  afterword?: string[];
}

export interface Spot {
  line: Line;
  depth: number;
}

export const isReviewed = (game: Game): game is Review => "moves" in game;
export const isError = (move?: ReviewedMove) => move !== undefined && !["sound", "only_move"].includes(move.judgement);
export const pathOf = ({ line, depth }: Spot) => `${line.prefix}${depth}`;
export const moveAt = ({ line, depth }: Spot) => line.moves[depth - 1];
export const fenAt = (spot: Spot) => moveAt(spot)?.fen ?? spot.line.start;
export const mainLine = (game: Game): Line => ({ kind: "game", prefix: "", start: game.fen, ...game.written });
export const inGame = (spot: Spot): Spot => (spot.line.parent ? inGame(spot.line.parent) : spot);

export function verdictAt(game: Game, spot: Spot): ReviewedMove | undefined {
  return isReviewed(game) && spot.line.kind === "game" ? game.moves[spot.depth - 1] : undefined;
}

/** Every move from the start of the game to a spot. */
export function movesTo({ line, depth }: Spot): Move[] {
  const before = line.parent ? movesTo(line.parent) : [];
  return [...(line.kind === "own" ? before : before.slice(0, -1)), ...line.moves.slice(0, depth)];
}

/** The reader's moves go on from a spot. All other lines replace its last move. */
export function branch(game: Game, parent: Spot, key: string): Line | undefined {
  const common = { prefix: `${pathOf(parent)}.${key}.`, parent, start: fenAt({ ...parent, depth: parent.depth - 1 }) };
  const verdict = verdictAt(game, parent);
  if (key === "then" || key === "best") {
    const moves = key === "best" ? verdict?.reason?.better : (verdict?.reason ?? verdict?.praise)?.line;
    return moves && { ...common, kind: key, moves };
  }
  if (key.startsWith("v")) {
    const variation = moveAt(parent)?.variations?.[Number(key.slice(1))];
    return variation && { ...common, kind: "variation", ...variation };
  }
  return { ...common, kind: "own", start: fenAt(parent), moves: playAll(fenAt(parent), key.split("-")) };
}

/** The spot that a path names, or the last on its way that exists. */
export function find(game: Game, path = "0"): Spot {
  const within = (line: Line, least: number, text?: string) => ({
    line,
    depth: Math.max(least, Math.min(Math.trunc(Number(text)) || 0, line.moves.length)),
  });
  const [first, ...rest] = path.split(".");
  let spot = within(mainLine(game), 0, first);
  for (let key = rest.shift(); key; key = rest.shift()) {
    const line = branch(game, spot, key);
    if (!line?.moves.length) break;
    spot = within(line, 1, rest.shift());
  }
  return spot;
}

/** Stepping back from a line's first move leads out of it. */
export function step(spot: Spot, by: number): Spot {
  const { line } = spot;
  const depth = Math.min(spot.depth + by, line.moves.length);
  return depth < 1 && line.parent ? line.parent : { line, depth: Math.max(depth, 0) };
}

/** The path to the spot after a move of the reader's. */
export function pathAfter(spot: Spot, move: Move): string {
  const { line, depth } = spot;
  const [next, nextSpot] = [line.moves[depth], { line, depth: depth + 1 }];
  if (isSame(move, next)) return pathOf(nextSpot);
  const variation = next?.variations?.findIndex((it) => isSame(move, it.moves[0])) ?? -1;
  if (variation >= 0) return `${pathOf(nextSpot)}.v${variation}.1`;
  const [from, earlier] = line.kind === "own" && line.parent ? [line.parent, line.moves.slice(0, depth)] : [spot, []];
  return `${pathOf(from)}.${[...earlier, move].map((it) => it.uci).join("-")}.${earlier.length + 1}`;
}
