// Generated from crates/lucena-coach/src/model. Do not edit.

/** A game's tags by name. */
export type Tags = Record<string, string>;

/** A game with all its moves judged. */
export interface GameReview {
  /** Its place in its file, from 1. */
  number: number;
  /** Its identity, which is the same in every copy of the game, reviewed or not. */
  id: string;
  /** Its tags by name. */
  tags: Record<string, string>;
  /** Who played it. */
  player_ids: PlayerIds;
  /** Such as `1-0`, or `*` if there is none. */
  result: string;
  /** When it was played: `2024-09-05`, or `2024-09` or `2024` if no more is known. */
  date: string | null;
  /** `bullet`, `blitz`, `rapid`, `classical` or `correspondence`, if its time control is known. */
  speed: string | null;
  /** Whether it is played by the rules of Chess960. */
  chess960: boolean;
  /** That of its last named position. */
  opening: Opening | null;
  /** What the reader had to guess or leave out. */
  warnings: string[];
  /** The position before the first move. */
  fen: string;
  /** How it stood at the start. */
  eval: Assessment;
  /** What its author wrote before the first move. */
  comments: string[];
  /** How well each side played. */
  accuracy: Accuracy;
  /** The indexes in `moves` of the few errors that did most to decide it. */
  turning_points: number[];
  /** Its main line. */
  moves: ReviewedMove[];
  /** How many of its variations were not reviewed. */
  variations_left_out: number;
}

/** The players' names, made the same whatever their letter case, accents or order of words. */
export interface PlayerIds {
  /** It is null if the game does not name White. */
  white: string | null;
  /** It is null if the game does not name Black. */
  black: string | null;
}

/** A named opening. */
export interface Opening {
  /** Its code in the Encyclopaedia of Chess Openings, such as `B90`. */
  eco: string;
  /** Such as `Sicilian Defense: Najdorf Variation`. */
  name: string;
}

/** How a position stands, from White's side. It has either `cp` or `mate`. */
export interface Assessment {
  /** White's lead in centipawns. */
  cp?: number;
  /** The moves to mate: negative if Black gives it, and 0 after checkmate. */
  mate?: number;
  /** White's winning chances in percent. */
  chances: number;
}

/** Each side's accuracy from 0 to 100, by Lichess's formula. */
export interface Accuracy {
  /** It is null if White made no move. */
  white: number | null;
  /** It is null if Black made no move. */
  black: number | null;
}

/** A move with its verdict. */
export interface ReviewedMove {
  /** It is `0000` for a null move. Castling is king-takes-rook only in Chess960. */
  uci: string;
  /** In Standard Algebraic Notation. */
  san: string;
  /** The position after it. */
  fen: string;
  /** `opening`, `middlegame` or `endgame`: the part of the game that it was played in. */
  phase: string;
  /** How the position stands after it. */
  eval: Assessment;
  /** The percentage points of winning chances that it gave up. */
  loss: number;
  /** The verdict. */
  judgement: Judgement;
  /** Whether it is an error that left a won position unclear, or let a short mate go. */
  missed_win: boolean;
  /** The engine's choice. */
  best: Move | null;
  /** Why the best move is better. */
  reason: Reason | null;
  /** What the move achieves. */
  praise: Praise | null;
  /** The named opening that it reaches. */
  book: Opening | null;
  /** The lines that the game gives instead of it, if they were reviewed. */
  variations?: ReviewedMove[][];
  /** What the game's author wrote after it. */
  comments: string[];
  /** The seconds left after it. */
  clock: number | null;
  /** The verdict and its explanation in words. Only a move that was asked about has it. */
  summary?: string;
  /** What is wrong with it, without naming a better move. Only an error that was asked about has it. */
  fault?: string;
}

/** How good a move was. */
export type Judgement = "only_move" | "sound" | "inaccuracy" | "mistake" | "blunder";

/** A move, with the position after it. */
export interface Move {
  /** It is `0000` for a null move. Castling is king-takes-rook only in Chess960. */
  uci: string;
  /** In Standard Algebraic Notation. */
  san: string;
  /** The position after it. */
  fen: string;
}

/** Why a move is worse than the best. */
export interface Reason {
  /** A few sentences, which name the better move. */
  text: string;
  /** The kind of fault, such as `allows_mate`. New kinds may be added. */
  cause: string;
  /** The tactic behind it, such as `fork`. */
  tactic: string | null;
  /** Whether the opponent was already threatening what the move allows. */
  ignores_threat: boolean;
  /** The move, and the play that follows it. */
  line: Move[];
  /** The best move, and the play that follows that. */
  better: Move[];
  /** The motifs of `facts`, each once. */
  motifs: string[];
  /** What the text is made from, with the deciding fact first. */
  facts: Fact[];
  /** What the text claims, with the main claim first. It is empty if nothing was proved. */
  claims: Claim[];
  /** The habit that it points to, such as `hanging_pieces`. It is null if nothing was proved. */
  habit: string | null;
}

/** A motif on the board. */
export interface Fact {
  /** Spelt as Lichess spells its puzzle themes, such as `backRankMate`. */
  motif: string;
  /** The line that it arises in, in UCI, from the position before the move that is judged. */
  moves: string[];
  /** The index in `moves` of the move that brings it about. */
  ply: number;
  /** Such as `c7a8`, for the position after that move. `e4e4` marks a square. */
  arrows: string[];
}

/** One thing that a reason says, and its proof. */
export interface Claim {
  /** `allows` if it is about the move played, and `misses` if it is about the better move. */
  kind: string;
  /** The part of the move's loss that it was shown to account for, from 0 to 1. */
  share: number;
  /** The lines that show it. */
  lines: ClaimLine[];
}

/** A line that shows a claim. */
export interface ClaimLine {
  /** `main`, `defence` (the natural defence, and why it fails) or `comparison` (the same reply after the better move). */
  role: string;
  /** From the position before the move that is judged. */
  moves: Move[];
}

/** What a good move achieves. */
export interface Praise {
  /** A sentence or two. */
  text: string;
  /** The move, and the play that follows it. */
  line: Move[];
  /** The motifs of `facts`, each once. */
  motifs: string[];
  /** What the text is made from, with the deciding fact first. */
  facts: Fact[];
}

/** A game that cannot be read. */
export interface BadGame {
  /** Its place in its file, from 1. */
  number: number;
  /** Its tags by name. */
  tags: Record<string, string>;
  /** What is wrong, and on which line. */
  error: string;
}

/** What keeps going wrong for one player. */
export interface Insights {
  /** The player's name, or their names with a slash between them. */
  player: string;
  /** How many games were counted. */
  games: number;
  /** All the player's moves. */
  total: Tally;
  /** Every kind of error that was made, the costliest first. */
  habits: Habit[];
  /** The moves made with seconds left. Their errors count towards no habit. */
  time_trouble: Tally;
  /** The motifs in the errors, the commonest first. */
  motifs: MotifCount[];
  /** The most played openings. */
  openings: OpeningTally[];
  /** The games that the player stood to win. */
  won_positions: WonPositions;
  /** The games that the player stood to lose. */
  lost_positions: LostPositions;
  /** Each game, the oldest first. */
  history: HistoryEntry[];
  /** The moves in the opening, the middlegame and the endgame. */
  by_phase: Tally[];
  /** The moves as White and as Black. */
  by_color: Tally[];
  /** The moves by the time left after them. */
  by_clock: Tally[];
}

/** Some of the player's moves. */
export interface Tally {
  /** Which ones. */
  name: string;
  /** How many. */
  moves: number;
  /** The inaccuracies, mistakes and blunders among them. */
  errors: number;
  /** The blunders among them. */
  blunders: number;
  /** The winning chances that the errors gave up, in whole games. */
  points: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
}

/** A kind of error. */
export interface Habit {
  /** Its name for programs, such as `hanging_pieces`. Its drills have the same. */
  id: string;
  /** Its name. */
  title: string;
  /** What to do about it at the board. */
  advice: string;
  /** How many errors are of this kind. */
  errors: number;
  /** The winning chances that they gave up, in whole games. An error that is too deep for the player's rating counts for little. */
  points: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
  /** Whether it is going away. */
  trend: Trend;
  /** The costliest of them. */
  examples: Example[];
}

/** How a habit has changed. */
export interface Trend {
  /** It is `unclear` if the change could be luck. */
  direction: Direction;
  /** All of this in a sentence or two. */
  text: string;
  /** What a chance is: `threats`, `chances` or `moves`. */
  unit: string;
  /** The games before the latest change, or if there is none, some earlier games. It is null if there are too few games to compare. */
  before: Period | null;
  /** The games since then. */
  after: Period;
  /** All the games, by month or else in equal groups, for a plot. */
  periods: Period[];
}

/** Which way a habit is going. */
export type Direction = "better" | "worse" | "unclear";

/** Some games in a row, and how often a habit showed in them. */
export interface Period {
  /** Such as `October 2024` or `games 1 to 40`. */
  label: string;
  /** The date of its first game, as `2024.10.05`. */
  first_date: string | null;
  /** How many games. */
  games: number;
  /** How often the player could have gone wrong in this way. */
  chances: number;
  /** How often they did. */
  failures: number;
}

/** One error, to be shown on a board. */
export interface Example {
  /** The game's players and date. */
  game: string;
  /** The game's `id`. */
  game_id: string;
  /** The half-moves of the game before the error. */
  ply: number;
  /** Whether the game is one of Chess960. */
  chess960: boolean;
  /** The position before the error. */
  fen: string;
  /** How that position stood. */
  eval: Assessment;
  /** The error. */
  move: ReviewedMove;
}

/** How often a motif was part of an error. */
export interface MotifCount {
  /** Spelt as Lichess spells its puzzle themes, such as `backRankMate`. */
  motif: string;
  /** In words, such as `back rank mate`. */
  name: string;
  /** The errors that allowed it. */
  made: number;
  /** The errors that missed it. */
  missed: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
}

/** The games in one family of openings with one colour. Its `too_few` goes by the games. */
export interface OpeningTally {
  /** Which ones. */
  name: string;
  /** How many. */
  moves: number;
  /** The inaccuracies, mistakes and blunders among them. */
  errors: number;
  /** The blunders among them. */
  blunders: number;
  /** The winning chances that the errors gave up, in whole games. */
  points: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
  /** The player's side. */
  color: Color;
  /** How many games. */
  games: number;
  /** How many of them have a result. */
  finished: number;
  /** The player's score in those. */
  score: number;
  /** The early move that was most often a game's first error. */
  first_error: FirstError | null;
}

/** White or Black. */
export type Color = "white" | "black";

/** A move that was the first error of some games. */
export interface FirstError {
  /** In how many games. */
  times: number;
  /** One of them. */
  example: Example;
}

/** The finished games in which the player's chances once reached 80%. */
export interface WonPositions {
  /** How many there are. */
  games: number;
  /** How many of them were won. */
  won: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
}

/** The finished games in which the player's chances once fell to 20%. */
export interface LostPositions {
  /** How many there are. */
  games: number;
  /** How many of them were drawn or won. */
  saved: number;
  /** Whether the count is too small to mean much. */
  too_few: boolean;
}

/** How the player did in one game. */
export interface HistoryEntry {
  /** As `2024.01.31 18:05:00`, or as much of it as the game gives. */
  date: string;
  /** From 0 to 100. */
  accuracy: number | null;
  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  score: number | null;
}

/** A position from a game, and the one way to win from it. */
export interface Puzzle {
  /** The same for the same position and moves. */
  id: string;
  /** The position before the opponent's move. */
  fen: string;
  /** Whether the game is one of Chess960. */
  chess960: boolean;
  /** The opponent's move, and then the solver's moves and the replies in turn. */
  moves: Move[];
  /** Spelt as Lichess spells them. */
  themes: string[];
  /** What the solution achieves, from the position after the opponent's move. */
  reason: Praise;
  /** The move that was played in the game instead, in SAN, if the solution was missed. */
  missed_with: string | null;
  /** Whether the solver has the side of the player's opponent, and punishes the player's error. */
  is_opponents_side: boolean;
  /** Which error led here, in a sentence. */
  error: string;
  /** The game on the web, at this position if the site allows. */
  url: string | null;
  /** The half-moves of the game before the solver's first. */
  ply: number;
  /** The game's tags. */
  tags: Record<string, string>;
  /** The game's opening. */
  opening: Opening | null;
}

/** A question about a position from the player's own games. */
export interface Drill {
  /** The same for the same question about the same position, with any game, engine or release. */
  id: string;
  /** What it asks. */
  kind: DrillKind;
  /** The `id` of a habit, or else `time_trouble`, `repertoire` or `other`. */
  habit: string;
  /** The same in words. */
  habit_title: string;
  /** The position. In a `threat` it has the opponent to move. */
  fen: string;
  /** The player's side. */
  color: Color;
  /** Whether the game is one of Chess960. */
  chess960: boolean;
  /** Right answers in UCI, the best first. Any other move is judged when it is tried. It is empty if the answer is not one move. */
  accepted: string[];
  /** The question. */
  prompt: string;
  /** Some help. */
  hint: string;
  /** The square of the piece that should move. */
  hint_square: string | null;
  /** The answer and its reason. */
  solution: string;
  /** The move that led to the position, in UCI. */
  last_move: string | null;
  /** The move whose `safety` is in question. */
  candidate: Move | null;
  /** Whether that move is safe. */
  is_safe: boolean | null;
  /** The error that was made in the game, from the position with the player to move. */
  mistake: ReviewedMove | null;
  /** The game's players and date. */
  game: string | null;
  /** The game's `id`. */
  game_id: string | null;
  /** The half-moves before the position. */
  ply: number;
  /** The game on the web, at this position if the site allows. */
  url: string | null;
  /** Whether to ask it now. */
  state: DrillState;
  /** When to ask it again, if it has been asked. */
  due: number | null;
}

/** What a drill asks: for a `better_move`, for the opponent's `threat`, about the `safety` of a move, to `convert` a won position or `hold` an ending against the engine, or for the move of the `repertoire`. */
export type DrillKind = "threat" | "safety" | "better_move" | "convert" | "hold" | "repertoire";

/** Whether a drill is `due` again, has never been asked, or is for `later`. */
export type DrillState = "due" | "new" | "later";

/** How many drills there are. */
export interface DrillCounts {
  /** Those that should be asked again now. */
  due: number;
  /** Those that have never been asked. */
  new: number;
  /** The rest. */
  later: number;
  /** When the first of the rest will be due. */
  next_due: number | null;
}

/** What comes of an answer to a drill. */
export interface Feedback {
  /** Whether it was right. */
  outcome: Outcome;
  /** The same in words. After a wrong move it has that move's own reason, and not the answer. */
  text: string;
  /** The move that was tried, if the engine was asked about it. */
  move: ReviewedMove | null;
  /** The engine's next move, in a game against it. */
  reply: Move | null;
}

/** Whether an answer is `right` or `wrong`, or a game against the engine is to `continue`. */
export type Outcome = "right" | "wrong" | "continue";

/** A position in a player's openings, by whichever order of moves it came. */
export interface OpeningPosition {
  /** The player's side. Each side has a tree of its own. */
  color: Color;
  /** The position. A move leads to the one whose first four fields are the same. */
  fen: string;
  /** How many games reached it. */
  games: number;
  /** How many of them have a result. */
  finished: number;
  /** The player's score in those: 1 for a win and 0.5 for a draw. */
  score: number;
  /** How it stands. */
  eval: Assessment;
  /** What was played here, the commonest first. */
  moves: OpeningMove[];
  /** The player's name. */
  player: string;
  /** One way to reach it, such as `1. e4 c5 2. c3`. */
  line: string;
  /** The half-moves of that line. */
  ply: number;
  /** The last named position on that line. */
  opening: Opening | null;
  /** What the player does badly here, if it is one of the worst places. */
  weak_spot: WeakSpot | null;
  /** The repertoire's moves here, in UCI. */
  repertoire: string[];
  /** The games that left the repertoire here. */
  departures: Departure[];
}

/** A move in a player's openings, by either side. */
export interface OpeningMove {
  /** It is `0000` for a null move. Castling is king-takes-rook only in Chess960. */
  uci: string;
  /** In Standard Algebraic Notation. */
  san: string;
  /** The position after it. */
  fen: string;
  /** In how many games it was played. */
  games: number;
  /** How many of them have a result. */
  finished: number;
  /** The player's score in those. */
  score: number;
  /** How the position stands after it. */
  eval: Assessment;
  /** In how many games it was an error of the player's. */
  errors: number;
  /** Why it is an error. */
  reason: string | null;
}

/** A place where the player scores badly, or keeps going wrong. */
export interface WeakSpot {
  /** From 1 for the one that has cost most. */
  rank: number;
  /** The line, and what goes wrong in it. */
  text: string;
}

/** The move with which a game left the repertoire. */
export interface Departure {
  /** The game's players and date. */
  game: string;
  /** The game's `id`. */
  game_id: string;
  /** Who left it. It is null if the game followed the repertoire to the end of a line. */
  by: Mover | null;
  /** The move, in SAN. It is null if the game ended here. */
  move: string | null;
  /** The same in a sentence. */
  text: string;
}

/** The `player`, or their `opponent`. */
export type Mover = "player" | "opponent";

/** A searched position. */
export interface Analysis {
  /** The position. */
  fen: string;
  /** The best first. There are none if there is no legal move. */
  lines: AnalysedLine[];
  /** The positions that the search visited. */
  nodes: number;
  /** How the game has ended, if it has. */
  ending: Ending | null;
  /** The mate or the material that the opponent would get if it were their move, in words. */
  threat: string | null;
  /** White's lead in each term of the classical evaluation, in centipawns. */
  terms: Record<string, number>;
  /** The verdict on the move that was asked about. */
  why: ReviewedMove | null;
  /** Why one of two moves that were asked about is better. */
  comparison: Comparison | null;
  /** What each side is playing for, if that was asked. */
  plans: Plans | null;
}

/** Best play as a search sees it. */
export interface AnalysedLine {
  /** In plies. */
  depth: number;
  /** How the position stands with this line. */
  eval: Assessment;
  /** At least one. */
  moves: Move[];
}

/** How a game has ended. */
export interface Ending {
  /** In words. */
  text: string;
  /** `1-0`, `0-1` or `1/2-1/2`. */
  result: string;
}

/** Two moves in one position. */
export interface Comparison {
  /** The one with the higher score, with its own verdict. */
  better: ReviewedMove;
  /** The other. */
  worse: ReviewedMove;
  /** Which is better and why, in words. */
  text: string;
  /** Why `worse` is worse than `better`. It is null if they are about equally good. */
  reason: Reason | null;
}

/** What each side is playing for. All of it is empty where tactics decide. */
export interface Plans {
  /** The pawn structure, if it has a name. */
  structure: Named | null;
  /** The textbook ending, with its method. */
  ending: Named | null;
  /** White's ideas, with the most important first. */
  white: Idea[];
  /** Black's ideas. */
  black: Idea[];
}

/** A position that the textbooks have a name for. */
export interface Named {
  /** Such as `Carlsbad structure` or `Lucena position`. */
  name: string;
  /** What marks it, or how it is played. */
  text: string;
}

/** One thing that a side is playing for. */
export interface Idea {
  /** `plan`, `pawn_break`, `pawn_advance`, `route` or `worst_piece`. New kinds may be added. */
  kind: string;
  /** A sentence. */
  text: string;
  /** Such as `c7c5`, for the position as it stands. */
  arrows: string[];
}

/** One line of an EPD file, searched. */
export interface SuitePosition {
  /** Its number in the file, from 1. */
  line: number;
  /** Its `id` operation. */
  id: string | null;
  /** The position. */
  fen: string;
  /** The best line. */
  lines: AnalysedLine[];
  /** Whether the search found what the line asks for. It is null if the line asks nothing. */
  solved: boolean | null;
}

/** A line of an EPD file that cannot be read. */
export interface BadPosition {
  /** Its number in the file, from 1. */
  line: number;
  /** What is wrong. */
  error: string;
}

/** A game that has been read, with every line that its author wrote. */
export interface Game {
  /** Its place in its file, from 1. */
  number: number;
  /** Its identity, which is the same in every copy of the game, reviewed or not. */
  id: string;
  /** Its tags by name. */
  tags: Record<string, string>;
  /** Who played it. */
  player_ids: PlayerIds;
  /** Such as `1-0`, or `*` if there is none. */
  result: string;
  /** When it was played: `2024-09-05`, or `2024-09` or `2024` if no more is known. */
  date: string | null;
  /** `bullet`, `blitz`, `rapid`, `classical` or `correspondence`, if its time control is known. */
  speed: string | null;
  /** Whether it is played by the rules of Chess960. */
  chess960: boolean;
  /** That of its last named position. */
  opening: Opening | null;
  /** What the reader had to guess or leave out. */
  warnings: string[];
  /** The position before the first move. */
  fen: string;
  /** Its moves, comments and variations. */
  written: Written;
}

/** A line as its author wrote it. */
export interface Written {
  /** The comments before its first move. */
  foreword: string[];
  /** Its moves. */
  moves: WrittenMove[];
  /** The comments after a variation's closing bracket. */
  afterword: string[];
}

/** A move with its author's notes. */
export interface WrittenMove {
  /** It is `0000` for a null move. Castling is king-takes-rook only in Chess960. */
  uci: string;
  /** In Standard Algebraic Notation. */
  san: string;
  /** The position after it. */
  fen: string;
  /** Its numeric annotation glyphs: 1 for `!`, 2 for `?` and so on. */
  glyphs?: number[];
  /** The comments after it. */
  comments?: string[];
  /** The seconds left after it. */
  clock?: number;
  /** Lines played instead of it. */
  variations?: Written[];
}

/** A reviewed game, with every line that its author wrote. */
export interface Review {
  /** Its place in its file, from 1. */
  number: number;
  /** Its identity, which is the same in every copy of the game, reviewed or not. */
  id: string;
  /** Its tags by name. */
  tags: Record<string, string>;
  /** Who played it. */
  player_ids: PlayerIds;
  /** Such as `1-0`, or `*` if there is none. */
  result: string;
  /** When it was played: `2024-09-05`, or `2024-09` or `2024` if no more is known. */
  date: string | null;
  /** `bullet`, `blitz`, `rapid`, `classical` or `correspondence`, if its time control is known. */
  speed: string | null;
  /** Whether it is played by the rules of Chess960. */
  chess960: boolean;
  /** That of its last named position. */
  opening: Opening | null;
  /** What the reader had to guess or leave out. */
  warnings: string[];
  /** The position before the first move. */
  fen: string;
  /** How it stood at the start. */
  eval: Assessment;
  /** What its author wrote before the first move. */
  comments: string[];
  /** How well each side played. */
  accuracy: Accuracy;
  /** The indexes in `moves` of the few errors that did most to decide it. */
  turning_points: number[];
  /** Its main line. */
  moves: ReviewedMove[];
  /** How many of its variations were not reviewed. */
  variations_left_out: number;
  /** Its moves, comments and variations. */
  written: Written;
}

/** What a program keeps of a game in order to work on it later. */
export interface Saved {
  /** The game, with the notes of its review if it has had one. */
  pgn: string;
  /** The searches of its review, in Base64. With them, later work takes almost no time. */
  searches?: string;
  /** All that insights, drills and openings need of it, in Base64. */
  digest?: string;
}

/** How far the work on some games has come. */
export interface Progress {
  /** The games that are finished. */
  done: number;
  /** All the games. */
  games: number;
  /** How much of the next game is finished, from 0 to 1. */
  share: number;
  /** The half-moves before the position that a review has just searched. It starts at the end. */
  ply?: number;
  /** How that position stands. A harder search may still change it. */
  eval?: Assessment;
  /** The move that a review has just judged. These come in their order, after all the positions. */
  move?: ReviewedMove;
}
