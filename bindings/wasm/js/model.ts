// The JSON that Lucena writes, as docs/review.md and docs/coach.md describe it.

export type Color = "white" | "black";

/** White's lead in centipawns or mate in moves, and White's winning chances in percent. */
export interface Assessment {
  cp?: number;
  mate?: number;
  chances: number;
}

/** A move, with the position after it. */
export interface Move {
  uci: string;
  san: string;
  fen: string;
}

export type Judgement = "only_move" | "sound" | "inaccuracy" | "mistake" | "blunder";

/** A motif on the board. `moves[ply]` brings it about. */
export interface Fact {
  motif: string;
  moves: string[];
  ply: number;
  arrows: string[];
}

export interface Praise {
  text: string;
  line: Move[];
  motifs: string[];
  facts: Fact[];
}

/** `line` starts with the move that was played, and `better` with the best one. */
export interface Reason extends Praise {
  cause: string;
  tactic: string | null;
  ignores_threat: boolean;
  better: Move[];
}

export interface ReviewedMove extends Move {
  eval: Assessment;
  /** The points of winning chances that the move gave up. */
  loss: number;
  judgement: Judgement;
  missed_win: boolean;
  best: Move | null;
  reason: Reason | null;
  praise: Praise | null;
  comments?: string[];
  /** The seconds left after the move. */
  clock?: number | null;
}

/** A line as its author wrote it. */
export interface Written {
  foreword: string[];
  moves: WrittenMove[];
  afterword: string[];
}

export interface WrittenMove extends Move {
  glyphs?: number[];
  comments?: string[];
  clock?: number;
  variations?: Written[];
}

export interface Opening {
  eco: string;
  name: string;
}

export type Tags = Record<string, string>;

/** A game that has been read. */
export interface Game {
  number: number;
  tags: Tags;
  result: string;
  chess960: boolean;
  opening: Opening | null;
  warnings: string[];
  fen: string;
  written: Written;
}

export interface Review extends Game {
  eval: Assessment;
  comments: string[];
  accuracy: Record<Color, number | null>;
  /** Indices into `moves`. */
  turning_points: number[];
  moves: ReviewedMove[];
}

export interface BadGame {
  number: number;
  tags: Tags;
  error: string;
}

export interface Puzzle {
  id: string;
  /** The position before the opponent's move, which is the first of `moves`. */
  fen: string;
  chess960: boolean;
  moves: Move[];
  themes: string[];
  reason: Praise;
  missed_with: string | null;
  ply: number;
  tags: Tags;
  opening: Opening | null;
}

export interface Example {
  game: string;
  chess960: boolean;
  fen: string;
  eval: Assessment;
  move: ReviewedMove;
}

export interface Tally {
  name: string;
  moves: number;
  errors: number;
  blunders: number;
  /** The winning chances that the errors gave up, in whole games. */
  points: number;
  too_few: boolean;
}

export interface OpeningTally extends Tally {
  color: Color;
  games: number;
  finished: number;
  score: number;
  first_error: { times: number; example: Example } | null;
}

export interface Insights {
  player: string;
  games: number;
  total: Tally;
  habits: { title: string; errors: number; points: number; too_few: boolean; examples: Example[] }[];
  motifs: { motif: string; name: string; made: number; missed: number; too_few: boolean }[];
  by_phase: Tally[];
  by_color: Tally[];
  by_clock: Tally[];
  openings: OpeningTally[];
  won_positions: { games: number; won: number; too_few: boolean };
  lost_positions: { games: number; saved: number; too_few: boolean };
  history: { date: string; accuracy: number | null; score: number | null }[];
}

export interface AnalysedLine {
  depth: number;
  eval: Assessment;
  moves: Move[];
}

export interface Analysis {
  fen: string;
  /** The best first. There are none if there is no legal move. */
  lines: AnalysedLine[];
  nodes: number;
  /** How the game has ended, if it has. */
  ending: { text: string; result: string } | null;
}

/** A game as PGN. With `searches` from its review, later work on it needs next to no time. */
export interface Saved {
  pgn: string;
  searches?: string;
}
