// Arrows and marked squares.

import type { Key } from "@lichess-org/chessground/types";
import { parseComment } from "chessops/pgn";
import { makeSquare } from "chessops/util";

import type { Move } from "../model";
import { squaresOf } from "../rules";

export type Brush = "green" | "red" | "blue" | "yellow";

/** One that ends where it starts marks a square. */
export interface Arrow {
  from: Key;
  to: Key;
  brush: Brush;
}

export function arrowFor(move: Move | null | undefined, brush: Brush): Arrow[] {
  const squares = move && squaresOf(move);
  return squares ? [{ from: squares[0], to: squares[1], brush }] : [];
}

/** From the engine's spelling, such as `c7a8`. */
export const arrowsFrom = (texts: readonly string[], brush: Brush): Arrow[] =>
  texts.map((text) => ({ from: text.slice(0, 2) as Key, to: text.slice(2, 4) as Key, brush }));

/** Those that comments hold as `[%cal]` and `[%csl]`. */
export const arrowsIn = (comments: string[]): Arrow[] =>
  comments
    .flatMap((comment) => parseComment(comment).shapes)
    .map(({ from, to, color }) => ({ from: makeSquare(from), to: makeSquare(to), brush: color }));
