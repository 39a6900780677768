// The lines and arrows that go with a verdict.

import { type Arrow, arrowFor, arrowsFrom } from "../board/arrows";
import type { Move, Reason, ReviewedMove } from "../model";
import { isSame, moverOf } from "../rules";

export interface ReasonLine {
  /** What stands for it in a path. */
  key: string;
  name: string;
  /** From the position before the move that was judged. */
  moves: Move[];
  /** Whether it starts with that move. If not, it gives away a better one. */
  isAfterMove: boolean;
}

const ROLES: Partial<Record<string, string>> = { defence: "Defence", comparison: "Compare" };

const startsWith = (line: Move[], start: Move[]) => start.every((move, ply) => isSame(move, line[ply]));

/** What follows the move, what was best, and then any other line that proves a claim. */
export function linesOf(verdict: ReviewedMove | undefined): ReasonLine[] {
  if (!verdict) return [];
  const lines = [
    { key: "then", name: "Then", moves: (verdict.reason ?? verdict.praise)?.line ?? [] },
    { key: "best", name: "Best", moves: verdict.reason?.better ?? [] },
  ];
  // A review that was stored by the first release has no claims.
  const { claims = [] }: Partial<Reason> = verdict.reason ?? {};
  for (const [index, { role, moves }] of claims.flatMap((claim) => claim.lines).entries()) {
    if (!lines.some((line) => startsWith(line.moves, moves)))
      lines.push({ key: `claim${index}`, name: ROLES[role] ?? "Also", moves });
  }
  return lines
    .map((line) => ({ ...line, isAfterMove: isSame(verdict, line.moves[0]) }))
    .filter(({ moves, isAfterMove }) => moves.length > Number(isAfterMove));
}

/** Blue arrows show the motifs that arise with one move of a line. */
function motifArrows(verdict: ReviewedMove, moves: Move[], index: number): Arrow[] {
  const facts = [...(verdict.reason?.facts ?? []), ...(verdict.praise?.facts ?? [])];
  const here = facts.filter(
    (fact) => fact.ply === index && moves.slice(0, index + 1).every(({ uci }, ply) => uci === fact.moves[ply]),
  );
  return arrowsFrom(
    here.flatMap((fact) => fact.arrows),
    "blue",
  );
}

/** For the position after a move: what the opponent does about an error is red. */
export const consequenceArrows = (verdict: ReviewedMove): Arrow[] => [
  ...arrowFor(verdict.judgement === "sound" ? undefined : verdict.reason?.line[1], "red"),
  ...motifArrows(verdict, [verdict], 0),
];

/** For a position in a line: the next move is green if it is by the side that was judged, and otherwise red. */
export function lineArrows(verdict: ReviewedMove, { moves }: ReasonLine, index: number): Arrow[] {
  const next = moves[index + 1];
  return [
    ...arrowFor(next, next && moverOf(next) === moverOf(verdict) ? "green" : "red"),
    ...motifArrows(verdict, moves, index),
  ];
}
