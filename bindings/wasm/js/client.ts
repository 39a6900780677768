// The typed API, which is the same in a browser and in Node.

import { Channel, type Connect, type Watch } from "./channel.js";
import type {
  Analysis,
  BadGame,
  Drill,
  Feedback,
  OpeningPosition,
  Game,
  Insights,
  Progress,
  Puzzle,
  Review,
  ReviewedMove,
  Saved,
} from "./model.js";
import { checkOptions } from "./options.js";
import {
  type DrillChoice,
  type DrillQueue,
  type Filter,
  type Grade,
  isCurrentDigest,
  type TreeChoice,
} from "./practice.js";

export type { Watch };

/** PGN as text or as a file's bytes, or games that `read` or `review` has given. */
export type Games = string | Uint8Array | readonly (Saved | BadGame)[];

/** The same, where a reviewed game may also be given by its `digest` alone. */
export type PlayerGames = string | Uint8Array | readonly (Saved | BadGame | { digest: string })[];

export interface Limits {
  depth?: number;
  nodes?: number;
  /** In seconds. */
  time?: number;
}

/** A FEN, by default the start of a game, and moves to play from it in SAN or UCI. */
export interface Position {
  fen?: string;
  moves?: readonly string[];
}

/** What to assume about a text, such as `german` and `windows-1250`. By default both are worked out. */
export interface Reading {
  language?: string;
  /** It applies only to bytes. */
  encoding?: string;
}

/** The limit is for each position, and there may be only one. */
export type GameOptions = Limits & Reading & Watch<Progress>;

/** `player` is a name, or the names of one person's accounts. */
export type PlayerOptions = GameOptions & { player?: string | readonly string[] };

export type HistoryOptions = PlayerOptions & Filter;

/** With `player`, only that side gets remarks. `variations` reviews those of games with a result too. */
export type ReviewOptions = PlayerOptions & { variations?: boolean };

/**
 * With `elo` the engine errs as a player of that rating does. `why` is a move to judge, or two to compare.
 * With `plans` it also says what each side is playing for.
 */
export type AnalyseOptions = Position &
  Limits &
  Omit<Watch<Analysis>, "onWarning"> & {
    lines?: number;
    elo?: number;
    why?: string | readonly string[];
    plans?: boolean;
  };

const MOST_BYTES = 32 << 20;

function base64(text: string | Uint8Array): string {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  if (bytes.length > MOST_BYTES)
    throw new RangeError(`cannot read the text: it is longer than the limit of ${MOST_BYTES >> 20} MiB`);
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

function isListOfGames(games: unknown): boolean {
  const isGame = (game: unknown) => typeof game === "object" && game !== null && ("pgn" in game || "error" in game);
  return Array.isArray(games) && games.every(isGame);
}

function work(games: Games, { depth, nodes, time, player, language, encoding }: PlayerOptions): object {
  const common = { depth, nodes, time, player: [player ?? []].flat() };
  if (typeof games === "string") return { ...common, language, sources: [{ bytes: base64(games) }] };
  if (games instanceof Uint8Array) return { ...common, language, encoding, sources: [{ bytes: base64(games) }] };
  if (!isListOfGames(games))
    throw new TypeError("games must be PGN as a string or a Uint8Array, or a list of results of read or review");
  const source = (game: (Saved & { number?: number }) | BadGame) =>
    "error" in game ? [] : [{ bytes: base64(game.pgn), searches: game.searches, number: game.number }];
  return { ...common, sources: games.flatMap(source) };
}

/** A game with a digest is not sent itself, unless a limit asks for another review. */
function history(games: PlayerGames, options: HistoryOptions): object {
  const { since, until, speed, last, color, depth, nodes, time } = options;
  const filter = { since, until, speed: [speed ?? []].flat(), last, color };
  if (!Array.isArray(games)) return { ...work(games as Games, options), filter };
  const hasLimit = (depth ?? nodes ?? time ?? null) !== null;
  const isDigested = (game: Partial<Saved> | null) =>
    typeof game?.digest === "string" && (!game.pgn || (!hasLimit && isCurrentDigest(game.digest)));
  const list = games as Saved[];
  const others = list.filter((game) => !isDigested(game));
  return { ...work(others, options), filter, digests: list.filter(isDigested).map(({ digest }) => digest) };
}

async function only<Item>(items: AsyncIterable<Item>): Promise<Item> {
  let last: Item | undefined;
  for await (const item of items) last = item;
  return last as Item;
}

/** An engine on a thread of its own. It does one thing at a time, in the order asked. */
export class Client {
  private readonly channel: Channel;

  protected constructor(connect: Connect) {
    this.channel = new Channel(connect);
  }

  /** Searches until a limit is reached, or with none until it is aborted. */
  async analyse(options: AnalyseOptions = {}): Promise<Analysis> {
    checkOptions("analyse", options);
    const { fen, moves, depth, nodes, time, lines, elo, why, plans } = options;
    const request = { analyse: { fen, moves, depth, nodes, time, lines, elo, why: [why ?? []].flat(), plans } };
    return only(this.channel.ask<Analysis, Analysis>(request, options));
  }

  /** Judges a move against the best, with a reason whenever they differ. */
  async why(move: string, options: Position & Limits & { signal?: AbortSignal } = {}): Promise<ReviewedMove> {
    if (typeof move !== "string") throw new TypeError("the move must be a string, in SAN or UCI");
    checkOptions("why", options);
    const { fen, moves, depth, nodes, time } = options;
    return only(this.channel.ask<ReviewedMove, never>({ why: { move, fen, moves, depth, nodes, time } }, options));
  }

  /** Reads games without reviewing them. */
  async *read(games: Games, options: Reading = {}): AsyncGenerator<(Game & Saved) | BadGame, void> {
    checkOptions("read", options);
    yield* this.channel.ask({ read: work(games, options) }, {});
  }

  /** Yields each game as it is finished. Its `pgn` has the review's notes. */
  async *review(games: Games, options: ReviewOptions = {}): AsyncGenerator<(Review & Saved) | BadGame, void> {
    checkOptions("review", options);
    yield* this.channel.ask({ review: { ...work(games, options), variations: options.variations } }, options);
  }

  /** Puzzles from one player's errors, or from everyone's. */
  async *puzzles(games: Games, options: PlayerOptions = {}): AsyncGenerator<Puzzle, void> {
    checkOptions("puzzles", options);
    yield* this.channel.ask({ puzzles: work(games, options) }, options);
  }

  /** What keeps going wrong for a player, by default the one who is in all the games. */
  async insights(games: PlayerGames, options: HistoryOptions = {}): Promise<Insights> {
    checkOptions("insights", options);
    return only(this.channel.ask<Insights, Progress>({ insights: history(games, options) }, options));
  }

  /** A player's opening tree: each position, with those nearest to the start first. */
  async openings(games: PlayerGames, options: HistoryOptions & TreeChoice = {}): Promise<OpeningPosition[]> {
    checkOptions("openings", options);
    const { repertoire, moves, trim } = options;
    const request = { openings: { work: history(games, options), repertoire, moves, trim } };
    const positions = [];
    for await (const position of this.channel.ask<OpeningPosition, Progress>(request, options))
      positions.push(position);
    return positions;
  }

  /** The drills to ask now, in their order. */
  async drills(games: PlayerGames, options: HistoryOptions & DrillChoice = {}): Promise<DrillQueue> {
    checkOptions("drills", options);
    const { habit, repertoire, progress, now, limit, complete } = options;
    const choice = { habit, repertoire, progress, now: now ?? Date.now(), limit: limit ?? 20, complete };
    return only(
      this.channel.ask<DrillQueue, Progress>({ drills: { work: history(games, options), ...choice } }, options),
    );
  }

  /**
   * Judges an answer to a drill: a move in SAN or UCI, `safe` or `unsafe`, or in a game against the engine all the
   * moves so far, with the player's last.
   */
  async answer(
    drill: Drill,
    answer: string | readonly string[],
    options: Limits & { signal?: AbortSignal } = {},
  ): Promise<Feedback> {
    const moves = [answer].flat();
    if (typeof (drill as Partial<Drill> | null)?.kind !== "string")
      throw new TypeError("the drill must be one that drills() has given");
    if (moves.some((move) => typeof move !== "string")) throw new TypeError("the answer must be a string or strings");
    checkOptions("answer", options);
    const { depth, nodes, time } = options;
    return only(this.channel.ask<Feedback, never>({ answer: { drill, moves, depth, nodes, time } }, options));
  }

  /** Adds how one asking of a drill went, and gives the new progress: the text of the command's file. */
  async record(
    progress: string | undefined,
    id: string,
    grade: Grade,
    options: { now?: number } = {},
  ): Promise<string> {
    checkOptions("record", options);
    return only(
      this.channel.ask<string, never>({ record: { progress, id, grade, now: options.now ?? Date.now() } }, {}),
    );
  }

  /** The answers of all these copies of the progress. */
  async mergeProgress(...copies: (string | undefined)[]): Promise<string> {
    return only(this.channel.ask<string, never>({ merge: copies }, {}));
  }

  /** Ends the thread. Calls that are under way are rejected. */
  close(): void {
    this.channel.close();
  }
}
