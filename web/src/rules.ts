// What a page with no engine needs of the rules, from Lichess's chessops.

import type { Key } from "@lichess-org/chessground/types";
import { Chess, normalizeMove } from "chessops/chess";
import { chessgroundDests } from "chessops/compat";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import { makeUci, parseUci } from "chessops/util";

import type { Color, Move } from "./model";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

function positionOf(fen: string): Chess | undefined {
  const setup = parseFen(fen);
  const position = setup.isOk ? Chess.fromSetup(setup.value) : undefined;
  return position?.isOk ? position.value : undefined;
}

export const SIDES = ["white", "black"] as const;

export const turnOf = (fen: string): Color => (fen.split(" ")[1] === "b" ? "black" : "white");
export const opposite = (side: Color): Color => (side === "white" ? "black" : "white");
export const moverOf = (move: Move): Color => opposite(turnOf(move.fen));
export const isLegal = (fen: string) => positionOf(fen) !== undefined;
export const isInCheck = (fen: string) => positionOf(fen)?.isCheck() ?? false;
export const canStillMate = (fen: string, side: Color) => !positionOf(fen)?.hasInsufficientMaterial(side);
export const isMate = (move: Move) => move.san.endsWith("#");

/** Whether two moves from one position are the same, however castling is spelt. */
export const isSame = (a: Move, b: Move | null | undefined) => a.fen.split(" ")[0] === b?.fen.split(" ")[0];

export function destinations(fen: string, chess960: boolean): Map<Key, Key[]> {
  const position = positionOf(fen);
  return position ? chessgroundDests(position, { chess960 }) : new Map<Key, Key[]>();
}

/** Whether a side may castle with a king or a rook that is not on its usual square. */
export function isChess960(fen: string): boolean {
  const position = positionOf(fen);
  if (!position) return false;
  return [...position.castles.castlingRights].some((rook) => {
    const king = position.board.kingOf(rook < 8 ? "white" : "black") ?? 0;
    return king % 8 !== 4 || (rook % 8 !== 0 && rook % 8 !== 7);
  });
}

/** One of the 960 starts, each as likely as any other. */
export function randomChess960(): string {
  for (;;) {
    const pieces = "rnbqkbnr".split("");
    const rank = Array.from({ length: 8 }, () => pieces.splice(Math.random() * pieces.length, 1)).join("");
    if (/r.*k.*r/.test(rank) && /b(..)*b/.test(rank))
      return `${rank}/pppppppp/8/8/8/8/PPPPPPPP/${rank.toUpperCase()} w KQkq - 0 1`;
  }
}

/** The move that `text` names in either notation, if it is legal. */
export function play(fen: string, text: string): Move | undefined {
  const position = positionOf(fen);
  const move = position && (parseUci(text) ?? parseSan(position, text.replaceAll("0", "O")));
  if (!position || !move || !position.isLegal(move)) return undefined;
  const uci = makeUci(normalizeMove(position, move));
  return { uci, san: makeSanAndPlay(position, move), fen: makeFen(position.toSetup()) };
}

/** The moves that `texts` name, as far as they are legal. */
export function playAll(fen: string, texts: string[]): Move[] {
  const moves: Move[] = [];
  for (const text of texts) {
    const move = play(moves.at(-1)?.fen ?? fen, text);
    if (!move) break;
    moves.push(move);
  }
  return moves;
}

/** Where a move starts and ends. Castling may be spelt as taking the rook, but the king does not go there. */
export function squaresOf({ uci, san }: Move): [Key, Key] | undefined {
  if (uci === "0000") return undefined;
  const [from, to, rank] = [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key, uci.charAt(1)];
  if (!san.startsWith("O-O")) return [from, to];
  const [king, rook] = san.startsWith("O-O-O") ? ["c", "d"] : ["g", "f"];
  return from === king + rank ? [to, (rook + rank) as Key] : [from, (king + rank) as Key];
}
